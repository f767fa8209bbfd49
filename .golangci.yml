version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      rules:
        only-the-store-knows-gorm:
          files: ["!**/internal/store/**"]
          deny:
            - pkg: gorm.io
              desc: only internal/store may use GORM
        only-the-doors-know-gin:
          files: ["!**/internal/api/**", "!**/internal/dashboard/**", "!**/internal/proxy/**", "!**/scripts/**"]
          deny:
            - pkg: github.com/gin-gonic/gin
              desc: only the doors may serve HTTP
            - pkg: github.com/danielgtaylor/huma
              desc: only the doors may serve HTTP
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # The gateway still serves the MCP revision that has sampling and logging.
      - linters: [staticcheck]
        path: internal/(mcp|upstream)/
        text: SA1019.*deprecated as of protocol version 2026-07-28
      # Hinglish words look like misspelt English.
      - linters: [misspell]
        source: '["`]'

formatters:
  enable: [gofmt]
