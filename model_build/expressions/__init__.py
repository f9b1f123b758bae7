"""Discovery of frozen and foreign expressions, such as "chtě nechtě" and "faux pas"."""
