// Package logging sets up the server's own log, which is about the server and
// never holds what customers wrote.
package logging

import (
	"context"
	"fmt"
	"io"
	"log/slog"
)

// New returns a logger whose format is text or json, and whose level is debug,
// info, warn or error.
func New(w io.Writer, format, level string) (*slog.Logger, error) {
	var least slog.Level
	if least.UnmarshalText([]byte(level)) != nil {
		return nil, fmt.Errorf("--log-level: %q is not debug, info, warn or error", level)
	}
	options := &slog.HandlerOptions{Level: least}
	switch format {
	case "text":
		return slog.New(newDamper(slog.NewTextHandler(w, options))), nil
	case "json":
		return slog.New(newDamper(slog.NewJSONHandler(w, options))), nil
	}
	return nil, fmt.Errorf("--log-format: %q is not text or json", format)
}

// Warnings returns the default logger without its lower levels, for a talkative library.
func Warnings() *slog.Logger { return slog.New(warnings{slog.Default().Handler()}) }

type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}

func (w warnings) WithAttrs(attrs []slog.Attr) slog.Handler {
	return warnings{w.Handler.WithAttrs(attrs)}
}

func (w warnings) WithGroup(name string) slog.Handler { return warnings{w.Handler.WithGroup(name)} }
