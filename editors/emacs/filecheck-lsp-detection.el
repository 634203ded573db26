;;; filecheck-lsp-detection.el --- Tells a test by what it holds  -*- lexical-binding: t -*-

;;; Commentary:

;; tests/editors/detection.json has the cases that every editor's copy of this rule must agree on.

;;; Code:

(defcustom filecheck-lsp-file-regexp ""
  "The names of files that may be tests.  By default, any name will do."
  :type 'regexp
  :group 'filecheck-lsp)

(defconst filecheck-lsp--lines-to-search 10000
  "Past this, a large file that is no test would be slow to open.")

(rx-define filecheck-lsp--suffixed
  (seq alpha (* (any alnum "_-"))
       "-" (or "NEXT" "SAME" "EMPTY" "NOT" "DAG" "LABEL" (seq "COUNT-" (+ digit)))))

(defconst filecheck-lsp--directive
  (rx-let ((unquoted (* (not (any "\"'`"))))
           (colon (seq (? "{LITERAL}") ":")))
    (rx bos
        (or (seq unquoted (or "//" "/*" "--" (any ";#!@")) (* blank)
                 (or (seq (or "RUN" (seq "CHECK" (* (any alnum "_-"))) filecheck-lsp--suffixed)
                          colon)
                     (seq (group (any "A-Z") (* (any "A-Z0-9_-"))) ": " (* nonl) (or "[[" "{{"))))
            ;; Outside a comment, such a word may as well be a label or a key.
            (seq (* (any blank "*"))
                 (or (seq "CHECK" (? "-" (+ (any alnum "_-")))) filecheck-lsp--suffixed)
                 colon (* blank) graph)
            (seq (? unquoted (not (any alnum "_\"'`"))) "RUN:" (* nonl)
                 (or (seq "%" (any alpha "{")) "FileCheck"))))))

(defconst filecheck-lsp--quotation
  (rx (or (seq bos (or (seq "@@ -" digit) "```"))
          (seq "RUN: at line " digit)
          (seq (any "=(,") (* blank) (? alnum) (or "\"\"\"" "'''") (? "\\") eos)
          (seq word-start "R\"" (* alnum) "(" eos)))
  "The start of quoted text: a patch, lit's log, a code block, or a long string.")

(defun filecheck-lsp--directive-p (line)
  "Return non-nil if LINE has a directive."
  (and (string-search ":" line)
       (string-match filecheck-lsp--directive line)
       (not (member (match-string 1 line) '("TODO" "FIXME" "NOTE" "XXX")))))

(defun filecheck-lsp--holds-test-p ()
  "Return non-nil if this file has a directive before any quotation."
  (let ((case-fold-search nil)
        (lines filecheck-lsp--lines-to-search)
        found)
    (when (and buffer-file-name
               (not (file-remote-p buffer-file-name))
               (string-match-p filecheck-lsp-file-regexp buffer-file-name)
               (not (string-match-p (rx "." (or "md" "rst" "filecheck-output") eos)
                                    buffer-file-name)))
      (save-match-data
        (save-excursion
          (goto-char (point-min))
          (while (and (not found) (not (eobp)) (> lines 0))
            (let ((line (buffer-substring-no-properties
                         (point) (min (line-end-position) (+ (point) 500)))))
              (if (string-match-p filecheck-lsp--quotation line)
                  (setq lines 0)
                (setq found (filecheck-lsp--directive-p line)
                      lines (1- lines))))
            (forward-line)))))
    found))

(provide 'filecheck-lsp-detection)
;;; filecheck-lsp-detection.el ends here
