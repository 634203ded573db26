;;; filecheck-lsp-base.el --- What both LSP clients share  -*- lexical-binding: t -*-

;;; Commentary:

;; The options, and the functions that each client implements.

;;; Code:

(require 'cl-lib)
(require 'filecheck-lsp-detection)
(require 'subr-x)
(require 'url-util)

(defgroup filecheck-lsp nil
  "Check LLVM FileCheck tests as you type."
  :group 'tools)

(defcustom filecheck-lsp-program
  (let ((built (expand-file-name "../../build/filecheck-lsp"
                                 (file-name-directory (or load-file-name default-directory)))))
    (if (file-executable-p built) built "filecheck-lsp"))
  "The server: that of this checkout if it is built, else the installed one."
  :type 'string
  :risky t)

(defcustom filecheck-lsp-settings nil
  "The server's settings, as a plist.
An example is (:buildDir \"/src/llvm/build\" :features [\"asserts\"])."
  :type 'plist
  :risky t)

(defun filecheck-lsp--test-p ()
  "Return non-nil if this buffer is a FileCheck test."
  (or (bound-and-true-p filecheck-lsp-mode) (filecheck-lsp--holds-test-p)))

(defun filecheck-lsp--get (object &rest keys)
  "Follow KEYS into the JSON OBJECT, be it a plist or a hash table."
  (dolist (key keys object)
    (setq object (if (hash-table-p object)
                     (gethash (substring (symbol-name key) 1) object)
                   (plist-get object key)))))

(defun filecheck-lsp--file (uri)
  "Return the name of the file at URI."
  (decode-coding-string (url-unhex-string (string-remove-prefix "file://" uri)) 'utf-8))

(defvar-local filecheck-lsp--status nil
  "The server's last filecheck/status for this buffer.")

(defun filecheck-lsp--uri ()
  "Return the URI by which the server knows this buffer."
  (filecheck-lsp--get filecheck-lsp--status :uri))

(defun filecheck-lsp--update-status (status)
  "Keep STATUS in the buffer that it is about."
  (let ((buffer (find-buffer-visiting (filecheck-lsp--file (filecheck-lsp--get status :uri)))))
    (when buffer
      (with-current-buffer buffer
        (setq filecheck-lsp--status status)
        (force-mode-line-update)))))

(defconst filecheck-lsp--capabilities '(:filecheck (:clipboard t))
  "The experimental capabilities of this package.")

(defun filecheck-lsp--copy (params)
  "Put the command in PARAMS on the kill ring."
  (kill-new (filecheck-lsp--get params :text))
  (message "Copied the command"))

(defun filecheck-lsp--with-save-reason (params)
  "Return the willSave PARAMS, corrected if no command of the user's is saving.
Both clients call every save manual, so `auto-save-visited-mode' would run
half-typed RUN lines."
  (if (and (symbolp this-command) (string-match-p "save\\|write" (symbol-name this-command)))
      params
    (plist-put (copy-sequence params) :reason 2)))

(defconst filecheck-lsp--patience 600
  "Seconds to wait for an answer.  A review runs a test many times.")

(cl-defgeneric filecheck-lsp--start (client)
  "Have CLIENT connect this buffer to the server.")

(cl-defgeneric filecheck-lsp--request (client method params)
  "Have CLIENT send the server METHOD with PARAMS, and return the answer.")

(cl-defgeneric filecheck-lsp--apply-action (client action)
  "Have CLIENT apply the code ACTION.")

(provide 'filecheck-lsp-base)
;;; filecheck-lsp-base.el ends here
