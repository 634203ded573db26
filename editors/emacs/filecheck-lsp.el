;;; filecheck-lsp.el --- Check LLVM FileCheck tests as you type  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: languages, tools

;;; Commentary:

;; Connects FileCheck tests to the filecheck-lsp server:
;;
;;   (require 'filecheck-lsp)
;;   (global-filecheck-lsp-mode)
;;
;; With lsp-mode the server is an add-on, and shares a buffer with clangd.  Eglot has one
;; server for a buffer, so tests get this one and other files keep their own.

;;; Code:

(require 'diff)
(require 'filecheck-lsp-base)
(require 'seq)

(defcustom filecheck-lsp-client (if (locate-library "lsp-mode") 'lsp-mode 'eglot)
  "The LSP client that runs the server."
  :type '(choice (const eglot) (const lsp-mode))
  :group 'filecheck-lsp)

;;;; Commands

(defun filecheck-lsp--execute (command &rest argument)
  "Run the server's COMMAND on this test, with the plist ARGUMENT."
  (unless filecheck-lsp--status
    (user-error "The FileCheck server is not running in this buffer"))
  (filecheck-lsp--request
   filecheck-lsp-client "workspace/executeCommand"
   `(:command ,command :arguments [(:uri ,(filecheck-lsp--uri) ,@argument)])))

(defun filecheck-lsp-run ()
  "Run the RUN lines as they now stand."
  (interactive)
  (filecheck-lsp--execute "filecheck.run"))

(defun filecheck-lsp-trust ()
  "Ask whether the RUN lines in this project may run."
  (interactive)
  (filecheck-lsp--execute "filecheck.trust"))

(defun filecheck-lsp-doctor ()
  "Show what was found for this test, and what is missing."
  (interactive)
  (let ((report (filecheck-lsp--execute "filecheck.doctor")))
    (with-help-window "*FileCheck doctor*" (princ report))))

(defun filecheck-lsp--act (kind uri first end)
  "Apply the code action of this KIND for the lines from FIRST to END at URI.
If there is none, the server says why."
  (let* ((actions (filecheck-lsp--request
                   filecheck-lsp-client "textDocument/codeAction"
                   `(:textDocument (:uri ,uri)
                     :range (:start (:line ,first :character 0) :end (:line ,end :character 0))
                     :context (:diagnostics [] :only [,kind]))))
         (action (car (append actions nil)))
         (reason (filecheck-lsp--get action :disabled :reason)))
    (cond (reason (user-error "%s" reason))
          (action (filecheck-lsp--apply-action filecheck-lsp-client action)))))

(defun filecheck-lsp--line (&optional position)
  "Return the line of POSITION or of point, counted from 0."
  (1- (line-number-at-pos position t)))

(defun filecheck-lsp-repair ()
  "Update each failing check from the output."
  (interactive)
  (filecheck-lsp--act "source.fixAll.filecheck" (filecheck-lsp--uri) 0 0))

(defun filecheck-lsp-copy-command (&optional for-debugger)
  "Copy the command of this RUN line, expanded for a shell.
With the prefix argument FOR-DEBUGGER, copy only its first tool and arguments."
  (interactive "P")
  (filecheck-lsp--execute "filecheck.copyCommand"
                          :position `(:line ,(filecheck-lsp--line) :character 0)
                          :form (if for-debugger "debugger" "shell")))

(defun filecheck-lsp-review (&optional against)
  "Ask whether this test would notice a bug.  The findings become diagnostics.
With a prefix argument, ask for another build to compare the output AGAINST."
  (interactive (list (and current-prefix-arg (read-directory-name "Other build: " nil nil t))))
  (let* ((review (apply #'filecheck-lsp--execute "filecheck.review"
                        (and against (list :against (expand-file-name against)))))
         (findings (filecheck-lsp--get review :findings)))
    (seq-doseq (comparison (filecheck-lsp--get review :comparisons))
      (display-buffer
       (diff-no-select (filecheck-lsp--file (filecheck-lsp--get comparison :before))
                       (filecheck-lsp--file (filecheck-lsp--get comparison :after)) nil t
                       (get-buffer-create
                        (format "*FileCheck: %s*" (filecheck-lsp--get comparison :name))))))
    (message "The review has %d finding%s" findings (if (= findings 1) "" "s"))))

(defvar-local filecheck-lsp--output nil
  "In an output, its URI and the buffer of its test.")
(put 'filecheck-lsp--output 'permanent-local t)

(defun filecheck-lsp-write-checks (start end)
  "Give the test a check for each line of this output from START to END.
Interactively, these are the region, or else the current line."
  (interactive (if (use-region-p) (list (region-beginning) (region-end)) (list (point) (point))))
  (pcase-let ((`(,uri . ,test) (or filecheck-lsp--output
                                   (user-error "Use this in the output of a test")))
              (first (filecheck-lsp--line start))
              (last (filecheck-lsp--line (max start (1- end)))))
    (with-current-buffer test
      (filecheck-lsp--act "refactor.rewrite" uri first (1+ last)))))

(defun filecheck-lsp--read-call ()
  "Ask for a FileCheck call of this test, and return its number."
  (let* ((answer (filecheck-lsp--request filecheck-lsp-client "filecheck/calls"
                                         `(:textDocument (:uri ,(filecheck-lsp--uri)))))
         (choices (mapcar (lambda (call)
                            (cons (format "%s (%s): %s"
                                          (filecheck-lsp--get call :name)
                                          (mapconcat #'identity
                                                     (filecheck-lsp--get call :prefixes) ", ")
                                          (filecheck-lsp--get call :verdict))
                                  (filecheck-lsp--get call :call)))
                          (filecheck-lsp--get answer :calls))))
    (cdr (assoc (completing-read "Show the output of: " choices nil t) choices))))

(defun filecheck-lsp-show-output (&optional call)
  "Show the output in another window, at the text that this line matched.
With a prefix argument, ask for the CALL whose output to show."
  (interactive (list (and current-prefix-arg (filecheck-lsp--read-call))))
  (when-let* ((position `(:line ,(filecheck-lsp--line) :character 0))
              ;; If there is none, the server says why.
              (location (apply #'filecheck-lsp--execute "filecheck.showOutput"
                               :show :json-false :position position (and call (list :call call))))
              (uri (filecheck-lsp--get location :uri))
              (test (current-buffer))
              (output (let ((revert-without-query '("")))
                        (find-file-noselect (filecheck-lsp--file uri)))))
    (with-selected-window (display-buffer output)
      (auto-revert-mode)
      (setq filecheck-lsp--output (cons uri test))
      (goto-char (point-min))
      (forward-line (filecheck-lsp--get location :range :start :line))
      (pulse-momentary-highlight-one-line (point)))))

;;;; Modes

(defconst filecheck-lsp--keywords
  `((,(rx symbol-start
          (group (or "RUN" (seq "CHECK" (* (any alnum "_-")))
                     filecheck-lsp--suffixed
                     (seq (any "A-Z") (+ (any "A-Z0-9_-"))))
                 (? "{LITERAL}") ":")
          (or " " "\t" eol))
     (1 'font-lock-keyword-face t)
     (,(rx (or (group "{{" (*? nonl) "}}")
               (seq "[[" (? "#") (? (group (any alpha "_$@") (* (any alnum "_"))))
                    (group (*? nonl)) "]]")))
      nil nil
      (1 'font-lock-string-face t t)
      (2 'font-lock-variable-name-face t t)
      (3 'font-lock-string-face t t))))
  "Colours for directives.")

(defun filecheck-lsp--lighter ()
  "Return the test's verdict for the mode line."
  (let* ((status filecheck-lsp--status)
         (verdict (filecheck-lsp--get status :verdict))
         (note (pcase (filecheck-lsp--get status :blocked)
                 ("untrusted" "untrusted")
                 ("script-edited" "save to run")
                 ((guard (filecheck-lsp--get status :provisional)) "provisional")
                 ((guard (equal (filecheck-lsp--get status :state) "running")) "running")
                 ((guard (eq (filecheck-lsp--get status :stale) t)) "stale"))))
    (concat " FileCheck" (and verdict (concat ":" verdict)) (and note (format "(%s)" note)))))

(defvar filecheck-lsp-mode-map (make-sparse-keymap)
  "Keymap of `filecheck-lsp-mode', left empty for the user's own keys.")

(easy-menu-define nil filecheck-lsp-mode-map "Menu of `filecheck-lsp-mode'."
  '("FileCheck"
    ["Run Test" filecheck-lsp-run]
    ["Show Output" filecheck-lsp-show-output]
    ["Repair Failing Checks" filecheck-lsp-repair]
    ["Review Test" filecheck-lsp-review]
    ["Copy This Command" filecheck-lsp-copy-command]
    ["Trust This Folder" filecheck-lsp-trust]
    ["Run Doctor" filecheck-lsp-doctor]))

(define-derived-mode filecheck-lsp-test-mode prog-mode "Test"
  "Major mode for a FileCheck test in a language that has no mode.
Eglot takes no buffer in `fundamental-mode'."
  (save-excursion
    (goto-char (point-min))
    (setq-local comment-start
                (if (re-search-forward (rx bol (* blank) (group (or "//" ";" "#"))) nil t)
                    (match-string-no-properties 1)
                  "#")))
  (setq-local font-lock-defaults '(nil t)))

(defvar-local filecheck-lsp--seen nil
  "Whether the mode has been on here.  If it is off, that is the user's choice.")

;;;###autoload
(define-minor-mode filecheck-lsp-mode
  "Colour the FileCheck directives in this buffer, and start their server."
  :lighter (:eval (filecheck-lsp--lighter))
  (when (and filecheck-lsp-mode (eq major-mode 'fundamental-mode))
    (filecheck-lsp-test-mode)
    (setq filecheck-lsp-mode t))
  (font-lock-remove-keywords nil filecheck-lsp--keywords)
  (when filecheck-lsp-mode
    (setq filecheck-lsp--seen t)
    (font-lock-add-keywords nil filecheck-lsp--keywords t)
    (require (intern (format "filecheck-lsp-%s" filecheck-lsp-client)))
    (filecheck-lsp--start filecheck-lsp-client))
  (font-lock-flush))

(defun filecheck-lsp--adopt ()
  "Turn on `filecheck-lsp-mode' if this buffer has become a test."
  (when (and (not filecheck-lsp--seen) (filecheck-lsp--holds-test-p))
    (filecheck-lsp-mode)))

(defun filecheck-lsp--turn-on ()
  "Like `filecheck-lsp--adopt', but not before the major mode is chosen."
  (unless (eq major-mode 'fundamental-mode)
    (filecheck-lsp--adopt)))

;;;###autoload
(define-globalized-minor-mode global-filecheck-lsp-mode filecheck-lsp-mode filecheck-lsp--turn-on
  :group 'filecheck-lsp
  ;; These are for a file that got no major mode, and for a new one.
  (dolist (hook '(find-file-hook after-save-hook))
    (funcall (if global-filecheck-lsp-mode #'add-hook #'remove-hook) hook #'filecheck-lsp--adopt))
  (when global-filecheck-lsp-mode
    (dolist (buffer (buffer-list))
      (with-current-buffer buffer (filecheck-lsp--adopt)))))

(provide 'filecheck-lsp)
;;; filecheck-lsp.el ends here
