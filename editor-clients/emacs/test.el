;;; test.el --- Run by .ci/editors, in an empty folder  -*- lexical-binding: t -*-

(require 'ert)
(load (expand-file-name "koncovka.el" (file-name-directory load-file-name)))
(require 'eglot)
(prefer-coding-system 'utf-8)

(defun koncovka-test-underlined ()
  "Wait for Flymake's findings, and return their words."
  (let ((deadline (+ (float-time) 60)))
    (while (and (not (flymake-diagnostics)) (< (float-time) deadline))
      ;; Batch mode is never idle, so Flymake does not start by itself.
      (flymake-start)
      (accept-process-output nil 0.1)))
  (mapcar (lambda (found)
            (buffer-substring-no-properties (flymake-diagnostic-beg found)
                                            (flymake-diagnostic-end found)))
          (flymake-diagnostics)))

(defun koncovka-test-fix (file skipped)
  "Check that Praha is fixed in FILE, whose markup SKIPPED holds no prose."
  (with-current-buffer (find-file-noselect file)
    (insert "Včera jsem byl v Praha.\n\n" skipped)
    (let ((eglot-sync-connect t)
          (eglot-connect-timeout 60)
          (last-nonmenu-event ?a) ; as after a key, or Eglot would open a mouse menu
          (completing-read-function
           (lambda (_prompt _choices _predicate _match _input _history default &rest _) default)))
      (call-interactively #'eglot)
      (unwind-protect
          (progn
            (should (equal (koncovka-test-underlined) '("Praha")))
            (goto-char (flymake-diagnostic-beg (car (flymake-diagnostics))))
            (call-interactively #'eglot-code-actions)
            (should (equal (buffer-string) (concat "Včera jsem byl v Praze.\n\n" skipped))))
        (eglot-shutdown (eglot-current-server) nil 60)))))

(ert-deftest koncovka-text () (koncovka-test-fix "a.txt" ""))
(ert-deftest koncovka-markdown () (koncovka-test-fix "a.md" "```\nByl jsem v Praha.\n```\n"))
(ert-deftest koncovka-latex () (koncovka-test-fix "a.tex" "% Byl jsem v Praha.\n"))
(ert-deftest koncovka-html () (koncovka-test-fix "a.html" "<pre>Byl jsem v Praha.</pre>\n"))

;;; test.el ends here
