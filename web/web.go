// Package web holds the pages, styles and scripts, which are served as written.
package web

import "embed"

// Files holds the dashboard, and what it shares with the widget: the design
// tokens, the logo and the client library.
//
//go:embed dashboard shared client/*.js
var Files embed.FS
