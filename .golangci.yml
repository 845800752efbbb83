version: "2"
linters:
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - modernize
    - revive
    - unconvert
    - unparam
  settings:
    # Imports run one way, as docs/architecture.md draws them.
    depguard:
      rules:
        spark:
          files: ["**/spark/*.go", "!$test"]
          allow: [$gostd]
        job:
          files: ["**/job/*.go", "!$test"]
          allow: [$gostd, github.com/sparkvet/sparkvet/spark]
        checks:
          files: ["**/checks/*.go", "!$test"]
          allow: [$gostd, github.com/sparkvet/sparkvet/spark, github.com/sparkvet/sparkvet/job, github.com/sparkvet/sparkvet/internal]
        parsers:
          files: ["**/parsers/**.go", "!**/parsers/internal/**", "!$test"]
          deny:
            - pkg: github.com/sparkvet/sparkvet/checks
            - pkg: github.com/sparkvet/sparkvet/lint
    gocognit:
      min-complexity: 35
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
    - goimports
