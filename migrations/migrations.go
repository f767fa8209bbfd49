// Package migrations embeds the schema, as ordered SQL files for each database.
//
// The two folders have the same versions, tables, columns and indexes, and the
// comments in sqlite/ explain both. In postgres/, text is COLLATE "C" so that it
// sorts as in SQLite, and an index that is read in order of id names the id,
// which SQLite appends to every index unasked.
package migrations

import "embed"

// Files holds one folder for each database.
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
