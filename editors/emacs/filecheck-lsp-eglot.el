;;; filecheck-lsp-eglot.el --- The FileCheck server for Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Eglot runs one server for each project and major mode.  It is told that tests form a project
;; of their own, so that the C files beside them keep clangd.

;;; Code:

(require 'eglot)
(require 'filecheck-lsp-base)

(defvar eglot-lsp-context)

(defclass filecheck-lsp-eglot-server (eglot-lsp-server) ()
  :documentation "The FileCheck server.")

(defun filecheck-lsp-eglot--project (folder)
  "Return the project of the test in FOLDER, if Eglot is asking about one."
  (when (and eglot-lsp-context (filecheck-lsp--test-p))
    (let* ((eglot-lsp-context nil)
           (project (project-current nil folder)))
      (cons 'filecheck-lsp (expand-file-name (if project (project-root project) folder))))))

(cl-defmethod project-root ((project (head filecheck-lsp)))
  "Return the folder of PROJECT."
  (cdr project))

(add-hook 'project-find-functions #'filecheck-lsp-eglot--project -50)

(cl-defmethod eglot-initialization-options ((_server filecheck-lsp-eglot-server))
  "Return `filecheck-lsp-settings'."
  (or filecheck-lsp-settings (make-hash-table)))

(cl-defmethod eglot-handle-notification
  ((_server filecheck-lsp-eglot-server) (_method (eql filecheck/status)) &rest status)
  "Keep the STATUS of a test."
  (filecheck-lsp--update-status status))

(cl-defmethod eglot-client-capabilities ((_server filecheck-lsp-eglot-server))
  "Add `filecheck-lsp--capabilities'."
  (plist-put (cl-call-next-method) :experimental filecheck-lsp--capabilities))

(cl-defmethod eglot-handle-notification
  ((_server filecheck-lsp-eglot-server) (_method (eql filecheck/copy)) &rest params)
  "Copy the command in PARAMS."
  (filecheck-lsp--copy params))

(cl-defmethod eglot-handle-request
  ((server filecheck-lsp-eglot-server) (method (eql window/showMessageRequest)) &rest question)
  "Ask the QUESTION that SERVER sent by METHOD, with the refusal first.
Eglot fills in the first answer, and a stray RET must not grant trust."
  (apply #'cl-call-next-method server method
         (plist-put question :actions (reverse (plist-get question :actions)))))

(cl-defmethod jsonrpc-connection-send :around
  ((server filecheck-lsp-eglot-server) &rest message &key method params &allow-other-keys)
  "Send MESSAGE to SERVER, mending the PARAMS that its METHOD needs for consent."
  (pcase method
    (:textDocument/willSave (plist-put message :params (filecheck-lsp--with-save-reason params)))
    ;; Eglot passes on a repository's .dir-locals.el unasked, so the server takes no trust from
    ;; its workspace configuration.  Older versions do not say who they are.
    ((and :initialize (guard (not (plist-get params :clientInfo))))
     (plist-put message :params `(:clientInfo (:name "Eglot") ,@params))))
  (apply #'cl-call-next-method server message))

(cl-defmethod filecheck-lsp--start ((_client (eql eglot)))
  "Connect this buffer through Eglot."
  (setq-local eglot-server-programs
              `((,major-mode filecheck-lsp-eglot-server ,filecheck-lsp-program "--stdio")))
  ;; Eglot may have taken the first test for a plain C file, before this file was loaded.
  (unless (cl-typep (eglot-current-server) '(or null filecheck-lsp-eglot-server))
    (eglot--managed-mode-off))
  (eglot-ensure))

(cl-defmethod filecheck-lsp--request ((_client (eql eglot)) method params)
  "Send METHOD with PARAMS through Eglot."
  (eglot--signal-textDocument/didChange)
  (jsonrpc-request (eglot-current-server) (intern (concat ":" method)) params
                   :timeout filecheck-lsp--patience))

(cl-defmethod filecheck-lsp--apply-action ((_client (eql eglot)) action)
  "Apply the code ACTION through Eglot."
  (eglot--read-execute-code-action (list action) (eglot-current-server) (plist-get action :kind)))

(provide 'filecheck-lsp-eglot)
;;; filecheck-lsp-eglot.el ends here
