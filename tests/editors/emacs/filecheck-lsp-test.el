;;; filecheck-lsp-test.el --- The package in a real Emacs  -*- lexical-binding: t -*-

;;; Commentary:

;; FILECHECK_CLIENT names the client to test: eglot or lsp-mode.

;;; Code:

(require 'ert)
(require 'filecheck-lsp)
(require 'harness)
(require 'json)

(ert-deftest diagnostic-comes-and-goes-while-typing ()
  (with-test "twice.c"
    (replace-at 11 "mul" "add")
    (wait-for-lighter " FileCheck:fail")
    (wait-for (memq 11 (error-lines)))
    (replace-at 11 "add" "mul")
    (wait-for-lighter " FileCheck:pass")
    (wait-for (null (error-lines)))))

(ert-deftest hover-shows-a-bound-value ()
  (with-test "twice.c"
    (go-to 9 "SLOT")
    (wait-for-hover "%value.addr")))

(ert-deftest use-goes-to-its-definition ()
  (with-test "twice.c"
    (go-to 12 "NEW")
    (find-definition)
    (should (= (line-number-at-pos) 11))
    (should (looking-at "NEW:"))))

(ert-deftest rename-crosses-prefixes ()
  (with-test "twice.c"
    (let ((expected (string-replace "SLOT" "HOME" (buffer-string))))
      (go-to 9 "SLOT")
      (rename-to "HOME")
      (should (equal (buffer-string) expected)))))

(ert-deftest clangd-still-answers-in-code ()
  (with-test "twice.c"
    (when (eq filecheck-lsp-client 'lsp-mode)
      (go-to 13 "twice")
      (wait-for-hover "long twice(long value)"))
    (let ((test (current-buffer)))
      (find-file "plain.c")
      (should-not filecheck-lsp-mode)
      (start-own-server)
      (go-to 2 "negate")
      (wait-for-hover "int negate(int number)")
      (switch-to-buffer test))
    (go-to 9 "SLOT")
    (wait-for-hover "%value.addr")))

(ert-deftest test-without-a-major-mode-is-checked-and-coloured ()
  (with-test "fold.ll"
    (go-to 6 "SHIFT")
    (wait-for-hover "%product")
    (font-lock-ensure)
    (should (eq (get-text-property (point) 'face) 'font-lock-variable-name-face))))

(ert-deftest output-opens-at-the-match ()
  (with-test "twice.c"
    (go-to 8 "alloca")
    (filecheck-lsp-show-output)
    (with-selected-window (next-window)
      (should (looking-at " *%value.addr = alloca i32")))
    (cl-letf (((symbol-function 'completing-read) (lambda (_ choices &rest _) (caar choices))))
      (filecheck-lsp-show-output (filecheck-lsp--read-call)))
    (with-selected-window (next-window)
      (should (string-search "x86_64" (buffer-string))))))

(ert-deftest repair-updates-a-check ()
  (with-test "twice.c"
    (replace-at 13 "2" "7")
    (wait-for-lighter " FileCheck:fail")
    (filecheck-lsp-repair)
    (wait-for-lighter " FileCheck:pass")
    (should (string-search "[[OLD]], 7" (buffer-string)))))

(ert-deftest repair-and-output-say-why-there-is-none ()
  (with-test "fold.ll"
    (filecheck-lsp-repair)
    (wait-for-message "every check passes")
    (filecheck-lsp-show-output 5)
    (wait-for-message "no such FileCheck call")))

(ert-deftest checks-are-written-for-a-line-of-the-output ()
  (with-test "fold.ll"
    (filecheck-lsp-show-output)
    (with-selected-window (next-window)
      (re-search-forward "^}")
      (call-interactively #'filecheck-lsp-write-checks))
    (should (string-match-p "CHECK-NEXT: *}" (buffer-string)))))

(ert-deftest test-is-told-by-what-it-holds ()
  (let ((cases (json-read-file (expand-file-name "../detection.json" fixtures))))
    (pcase-dolist (`(,kind . ,files) cases)
      (pcase-dolist (`(,name . ,text) files)
        (with-temp-buffer
          (insert text)
          (let ((buffer-file-name (symbol-name name)))
            (should (equal (list name (if (filecheck-lsp--holds-test-p) 'tests 'others))
                           (list name kind)))))))))

(ert-deftest new-test-of-any-name-is-checked-once-it-is-saved ()
  (with-test "fold.ll"
    (dolist (name '("new.txt" "new.unheard-of"))
      (find-file name)
      (should-not filecheck-lsp-mode)
      (insert "# RUN: echo hello | FileCheck %s\n# CHECK: hello\n")
      (save-buffer)
      (wait-for-lighter " FileCheck:pass"))))

(ert-deftest command-is-copied ()
  (with-test "fold.ll"
    (go-to 2 "opt")
    (let (kill-ring)
      (filecheck-lsp-copy-command)
      (wait-for kill-ring)
      (should (string-search "/FileCheck " (car kill-ring)))
      (filecheck-lsp-copy-command t)
      (wait-for (cdr kill-ring))
      (should (string-match-p "\\`/.*/opt -passes[^|]*\\'" (car kill-ring))))))

(ert-deftest review-counts-findings-and-compares-builds ()
  (with-test "weak.ll"
    (should (equal (filecheck-lsp-review) "The review has 1 finding"))
    (filecheck-lsp-review "older")
    (with-selected-window (next-window)
      (should (string-search "\n+  ret i32 12" (buffer-string))))))

(ert-deftest doctor-reports ()
  (with-test "twice.c"
    (filecheck-lsp-doctor)
    (with-current-buffer "*FileCheck doctor*"
      (should (string-search "-triple i686" (buffer-string))))))

(ert-deftest edited-run-line-waits-for-a-manual-save ()
  (with-test "marker.test"
    (replace-at 2 "first" "second")
    (let ((this-command nil))           ; as in the timer of `auto-save-visited-mode'
      (save-buffer))
    (goto-char (point-max))
    (insert "\n")
    (wait-until-idle)
    (should (string-search "save to run" (filecheck-lsp--lighter)))
    (should-not (file-exists-p "second.marker"))
    (let ((this-command 'save-buffer))
      (save-buffer))
    (wait-for-lighter " FileCheck:pass")
    (should (file-exists-p "second.marker"))))

(ert-deftest only-the-user-grants-trust ()
  (let ((project (expand-file-name "untrusted/" scratch))
        (answer "Not"))
    (copy-fixtures project)
    (with-temp-file (expand-file-name ".dir-locals.el" project)
      (prin1 `((nil (eglot-workspace-configuration :filecheck (:trustedFolders [,project]))))
             (current-buffer)))
    (cl-letf (((symbol-function 'completing-read)
               (lambda (_ choices &rest _) (car (all-completions answer choices)))))
      (with-project project
        (find-file (expand-file-name "marker.test" project))
        (wait-for-lighter " FileCheck:not-run(untrusted)")
        (insert "\n")
        (wait-until-idle)
        (should-not (file-exists-p "first.marker"))
        (setq answer "Trust")
        (filecheck-lsp-trust)
        (wait-for-lighter " FileCheck:pass")
        (should (file-exists-p "first.marker"))))))

;;; filecheck-lsp-test.el ends here
