;;; filecheck-lsp-lsp-mode.el --- The FileCheck server for lsp-mode  -*- lexical-binding: t -*-

;;; Commentary:

;; Registers the server as an add-on, which shares a buffer with that of its language.

;;; Code:

(require 'filecheck-lsp-base)
(require 'lsp-mode)

(lsp-register-client
 (make-lsp-client
  :server-id 'filecheck
  :add-on? t
  :new-connection (lsp-stdio-connection (lambda () (list filecheck-lsp-program "--stdio")))
  :activation-fn (lambda (&rest _) (bound-and-true-p filecheck-lsp-mode))
  :initialization-options (lambda () (or filecheck-lsp-settings (make-hash-table)))
  :custom-capabilities `((experimental . ,filecheck-lsp--capabilities))
  :notification-handlers
  (lsp-ht ("filecheck/copy" (lambda (_workspace params) (filecheck-lsp--copy params)))
          ("filecheck/status" (lambda (_workspace status) (filecheck-lsp--update-status status))))))

(define-advice lsp--will-save-text-document-params (:filter-return (params) filecheck-lsp)
  "Give the true reason in the PARAMS of a test's willSave."
  (if filecheck-lsp--status (filecheck-lsp--with-save-reason params) params))

(cl-defmethod filecheck-lsp--start ((_client (eql lsp-mode)))
  "Connect this buffer through `lsp-mode'."
  ;; A test may be in a major mode that lsp-mode has no name for.
  (setq-local lsp-language-id-configuration
              (append lsp-language-id-configuration `((,major-mode . "filecheck"))))
  (lsp-deferred))

(cl-defmethod filecheck-lsp--request ((_client (eql lsp-mode)) method params)
  "Send METHOD with PARAMS through `lsp-mode'."
  (with-lsp-workspace (lsp-find-workspace 'filecheck buffer-file-name)
    (let ((lsp-response-timeout filecheck-lsp--patience))
      (lsp-request method params))))

(cl-defmethod filecheck-lsp--apply-action ((_client (eql lsp-mode)) action)
  "Apply the code ACTION through `lsp-mode'."
  (with-lsp-workspace (lsp-find-workspace 'filecheck buffer-file-name)
    (lsp-execute-code-action action)))

(provide 'filecheck-lsp-lsp-mode)
;;; filecheck-lsp-lsp-mode.el ends here
