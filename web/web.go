// Package web holds the pages, styles and scripts, which are served as written.
package web

import "embed"

// Files holds the dashboard, and the design tokens and logo that it shares with
// the widget.
//
//go:embed dashboard shared
var Files embed.FS
