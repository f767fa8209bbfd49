// Package migrations embeds the schema, as ordered SQL files for each database.
package migrations

import "embed"

// Files holds one folder for each database.
//
//go:embed sqlite/*.sql
var Files embed.FS
