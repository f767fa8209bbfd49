// Package widget holds the chat that a store puts on its pages, and a demo store
// that shows it. Its files are served as written.
package widget

import "embed"

// Files holds loader.js, which runs on the store's page; chat, the page in the
// iframe; and demo.
//
//go:embed loader.js chat demo
var Files embed.FS
