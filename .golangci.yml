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
      # Hinglish words look like misspelt English.
      - linters: [misspell]
        source: '["`]'

formatters:
  enable: [gofmt]
