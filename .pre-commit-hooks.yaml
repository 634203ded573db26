- id: filecheck-lint
  name: lint FileCheck tests
  description: Reports the check lines that a commit leaves dead, and what would fail on other builds.
  # A push, and `pre-commit run --from-ref`, name another base than HEAD.
  entry: sh -c 'filecheck-lsp lint --changed "${PRE_COMMIT_FROM_REF:-HEAD}" -- "$@"' sh
  language: system
  types: [text]
  require_serial: true
