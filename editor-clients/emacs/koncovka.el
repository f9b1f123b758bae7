;;; koncovka.el --- Check Czech endings and accents through Eglot  -*- lexical-binding: t -*-

;; Load this from your init file, then run M-x eglot in a buffer of Czech.

(with-eval-after-load 'eglot
  ;; Eglot runs one server for a mode, so drop a mode here to keep its usual server.
  (dolist (mode '(markdown-mode tex-mode html-mode))
    (add-to-list 'eglot-server-programs (list mode "koncovka" "serve")))
  ;; Last in the list, because modes such as yaml-mode derive from text-mode.
  (add-to-list 'eglot-server-programs '(text-mode "koncovka" "serve") t))

;;; koncovka.el ends here
