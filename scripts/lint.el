;;; lint.el --- Fails on any warning about the files named after it  -*- lexical-binding: t -*-

(require 'checkdoc)

(let* ((compiled (make-temp-file "filecheck-lint"))
       (byte-compile-dest-file-function (lambda (_) compiled))
       (byte-compile-error-on-warn t)
       (clean t))
  (dolist (file command-line-args-left)
    (unless (byte-compile-file file)
      (setq clean nil))
    (checkdoc-file file))
  (delete-file compiled)
  (kill-emacs (if (and clean (not (get-buffer "*Warnings*"))) 0 1)))
