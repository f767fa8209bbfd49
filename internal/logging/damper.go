package logging

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// A place in the code may write linesPerWindow warnings or errors in each window.
const (
	linesPerWindow = 5
	window         = time.Minute
)

// damper keeps a failure that repeats from flooding the log. What it holds back
// comes out at the end of the window, as the last such line and a count.
type damper struct {
	slog.Handler
	*bursts
}

// bursts are told apart by where they are logged, since a library's messages
// may differ each time.
type bursts struct {
	mu      sync.Mutex
	byPlace map[uintptr]*burst
}

type burst struct {
	lines int
	last  slog.Record
}

func newDamper(next slog.Handler) damper { return damper{next, &bursts{byPlace: map[uintptr]*burst{}}} }

func (d damper) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelWarn && d.holdBack(record) {
		return nil
	}
	return d.Handler.Handle(ctx, record)
}

func (d damper) holdBack(record slog.Record) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	b := d.byPlace[record.PC]
	if b == nil {
		b = &burst{}
		d.byPlace[record.PC] = b
		time.AfterFunc(window, func() { d.endBurst(record.PC) })
	}
	b.lines, b.last = b.lines+1, record.Clone()
	return b.lines > linesPerWindow
}

func (d damper) endBurst(place uintptr) {
	d.mu.Lock()
	b := d.byPlace[place]
	delete(d.byPlace, place)
	d.mu.Unlock()
	if b.lines > linesPerWindow {
		b.last.AddAttrs(slog.Int("repeats", b.lines-linesPerWindow))
		_ = d.Handler.Handle(context.Background(), b.last) // there is nowhere else to say so
	}
}

func (d damper) WithAttrs(attrs []slog.Attr) slog.Handler {
	return damper{d.Handler.WithAttrs(attrs), d.bursts}
}

func (d damper) WithGroup(name string) slog.Handler {
	return damper{d.Handler.WithGroup(name), d.bursts}
}
