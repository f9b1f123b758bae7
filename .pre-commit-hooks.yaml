- id: koncovka
  name: Czech endings and accents
  entry: koncovka check --
  language: python
  files: (?i)\.(txt|md|markdown|tex|html?)$
  require_serial: true
- id: koncovka-commit-message
  name: Czech endings and accents in the commit message
  entry: koncovka check --input commit --
  language: python
  stages: [commit-msg]
