package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
)

const (
	progressTick = 250 * time.Millisecond
	eraseLine    = "\r\x1b[K"
)

// progress is a line on standard error that shows long work going on. It is an
// io.Writer that counts the bytes of that work.
type progress struct {
	doing string
	total int64 // 0 if it is not known
	bytes atomic.Int64
	// stop erases the line. It may be called more than once.
	stop func()
}

// startProgress shows nothing unless standard error is a terminal.
func startProgress(cmd *cobra.Command, doing string, total int64) *progress {
	p := &progress{doing: doing, total: total, stop: func() {}}
	if isTerminal(cmd.ErrOrStderr()) {
		p.drawOn(cmd.ErrOrStderr())
	}
	return p
}

func (p *progress) drawOn(terminal io.Writer) {
	finished, started := make(chan struct{}), time.Now()
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for erase := ""; ; erase = eraseLine {
			select {
			case <-finished:
				fmt.Fprint(terminal, erase)
				return
			case <-time.After(progressTick):
				fmt.Fprint(terminal, eraseLine, p.text(time.Since(started)))
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(finished)
		drawing.Wait()
	})
}

func (p *progress) text(elapsed time.Duration) string {
	text, bytes := p.doing, p.bytes.Load()
	switch {
	case p.total > 0 && bytes >= p.total:
		text += ": sent, and the server is finishing"
	case p.total > 0:
		text += fmt.Sprintf(": %d%% of %.1f MB", 100*bytes/p.total, float64(p.total)/1e6)
	case bytes > 0:
		text += fmt.Sprintf(": %.1f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%s (%s)", text, elapsed.Round(time.Second))
}

func (p *progress) Write(data []byte) (int, error) {
	p.bytes.Add(int64(len(data)))
	return len(data), nil
}
