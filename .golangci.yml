version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - nilerr
    - unconvert
    - usestdlibvars
    - wastedassign

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
