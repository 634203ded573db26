;;; harness.el --- Drives either client in batch mode  -*- lexical-binding: t -*-

;;; Commentary:

;; Batch mode has no command loop and is never idle, so the hooks and timers that the clients
;; rely on are run by hand.

;;; Code:

(require 'filecheck-lsp)

(defconst fixtures (expand-file-name "../fixtures" (file-name-directory load-file-name)))
(defconst scratch (file-truename (make-temp-file "filecheck-emacs" t)))
(defconst trusted (expand-file-name "trusted" scratch))
(make-directory trusted)
(add-hook 'kill-emacs-hook (lambda () (delete-directory scratch t)) 100)
(setenv "XDG_CACHE_HOME" (expand-file-name "cache" scratch))
(setenv "XDG_CONFIG_HOME" (expand-file-name "config" scratch))

(setq filecheck-lsp-client (intern (getenv "FILECHECK_CLIENT"))
      filecheck-lsp-settings `(:trustedFolders [,trusted])
      trusted-content (list (file-name-as-directory (abbreviate-file-name trusted)))
      user-emacs-directory (expand-file-name "emacs/" scratch)
      make-backup-files nil
      eglot-sync-connect 60
      lsp-auto-guess-root t
      lsp-client-packages '(lsp-clangd)
      lsp-diagnostics-provider :none
      lsp-completion-provider :none
      lsp-enable-snippet nil
      lsp-keep-workspace-alive nil
      lsp-restart 'ignore)
(defconst using-eglot (eq filecheck-lsp-client 'eglot))
(require filecheck-lsp-client)
(global-filecheck-lsp-mode)

(defun idle-once ()
  "Do what Emacs would between two commands."
  (run-hooks 'post-command-hook)
  (dolist (timer (copy-sequence timer-idle-list))
    (unless (timer--repeat-delay timer)
      (cancel-timer timer)
      (apply (timer--function timer) (timer--args timer))))
  (accept-process-output nil 0.05))

(defmacro wait-for (condition)
  "Run Emacs until CONDITION holds."
  `(let ((deadline (+ (float-time) 30)))
     (while (not ,condition)
       (when (> (float-time) deadline)
         (ert-fail (list "Timed out" ',condition (filecheck-lsp--lighter))))
       (idle-once))))

(defun wait-until-idle ()
  "Wait until the server has nothing more to do for the current text."
  (wait-for (and (equal (filecheck-lsp--get filecheck-lsp--status :state) "idle")
                 (not (and using-eglot eglot--recent-changes))
                 (eql (filecheck-lsp--get filecheck-lsp--status :version)
                      (if using-eglot eglot--versioned-identifier lsp--cur-version)))))

(defun wait-for-lighter (text)
  "Wait until the mode line says TEXT."
  (wait-for (equal (filecheck-lsp--lighter) text)))

(defun wait-for-message (text)
  "Wait until a message has held TEXT."
  (wait-for (with-current-buffer (messages-buffer) (string-search text (buffer-string)))))

(defun copy-fixtures (folder)
  "Copy the fixtures to FOLDER."
  (copy-directory fixtures folder nil t t)
  (with-temp-file (expand-file-name "marker.test" folder)
    (insert-file-contents (expand-file-name "marker.test" fixtures))
    (search-forward "@FOLDER@")
    (replace-match folder t t)))

(defmacro with-project (folder &rest body)
  "Make FOLDER a project, run BODY, and close its files."
  (declare (indent 1))
  `(let ((eglot-autoshutdown t)
         (inhibit-message t))
     (call-process "git" nil nil nil "init" ,folder)
     (delete-other-windows)
     (unwind-protect (progn ,@body)
       (dolist (buffer (seq-filter #'buffer-file-name (buffer-list)))
         (with-current-buffer buffer (set-buffer-modified-p nil))
         (kill-buffer buffer)))))

(defmacro with-test (name &rest body)
  "Run BODY in the passing test NAME, in a new trusted copy of the fixtures."
  (declare (indent 1))
  `(let ((project (expand-file-name (make-temp-name "project ") trusted)))
     (copy-fixtures project)
     (with-project project
       (find-file (expand-file-name ,name project))
       (wait-for-lighter " FileCheck:pass")
       ,@body)))

(defun go-to (line text)
  "Move to the start of TEXT in LINE."
  (goto-char (point-min))
  (forward-line (1- line))
  (search-forward text (line-end-position))
  (goto-char (match-beginning 0)))

(defun replace-at (line old new)
  "In LINE, type NEW over OLD."
  (go-to line old)
  (delete-char (length old))
  (insert new))

(defun error-lines ()
  "Return the lines on which the client has an error."
  (if using-eglot
      (progn
        (flymake-start)
        (cl-loop for diagnostic in (flymake-diagnostics)
                 when (eq (flymake-diagnostic-type diagnostic) 'eglot-error)
                 collect (line-number-at-pos (flymake-diagnostic-beg diagnostic))))
    (cl-loop for diagnostic in (lsp--get-buffer-diagnostics)
             when (eql (filecheck-lsp--get diagnostic :severity) 1)
             collect (1+ (filecheck-lsp--get diagnostic :range :start :line)))))

(defun hover-text ()
  "Return what the client shows for the thing at point."
  (if using-eglot
      (let (shown)
        (eglot-hover-eldoc-function (lambda (text &rest _) (setq shown (or text ""))))
        (wait-for shown)
        shown)
    (save-window-excursion
      (lsp-describe-thing-at-point)
      (with-current-buffer (get-buffer-create "*lsp-help*") (buffer-string)))))

(defun wait-for-hover (text)
  "Wait until the hover holds TEXT; clangd may still be starting."
  (wait-for (string-search text (hover-text))))

(defun find-definition ()
  "Do what M-. does."
  (let ((this-command 'xref-find-definitions))
    (call-interactively #'xref-find-definitions)))

(defun rename-to (name)
  "Rename the thing at point to NAME."
  (if using-eglot (eglot-rename name) (lsp-rename name)))

(defun start-own-server ()
  "Start the usual server of this buffer's language, as a mode hook would."
  (if using-eglot (eglot-ensure) (lsp))
  (wait-for (if using-eglot (eglot-managed-p) (lsp-feature? "textDocument/hover"))))

(provide 'harness)
;;; harness.el ends here
