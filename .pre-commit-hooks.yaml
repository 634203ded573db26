- id: filecheck-lint
  name: lint FileCheck tests
  description: Reports the check lines that a commit leaves dead, and what would fail on other builds.
  entry: filecheck-lsp lint
  args: [--changed, HEAD]
  language: system
  types: [text]
  require_serial: true
