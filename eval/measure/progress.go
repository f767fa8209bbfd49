package measure

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const progressInterval = 2 * time.Second

// Progress tells of each step as it begins, and again for as long as it lasts.
// Steps do not overlap.
type Progress struct {
	// Out gets the lines. With none, Progress is silent.
	Out  io.Writer
	done atomic.Int64
}

// Begin starts a step of total items, or of unknown length if total is 0.
func (p *Progress) Begin(step string, total int) (end func()) {
	if p.Out == nil {
		return func() {}
	}
	fmt.Fprintf(p.Out, "%s…\n", step)
	p.done.Store(0)
	var ticking sync.WaitGroup
	ended := make(chan struct{})
	ticking.Go(func() {
		for began, tick := time.Now(), time.Tick(progressInterval); ; {
			select {
			case <-ended:
				return
			case <-tick:
			}
			if total > 0 {
				fmt.Fprintf(p.Out, "  %d of %d\n", p.done.Load(), total)
			} else {
				fmt.Fprintf(p.Out, "  %v\n", time.Since(began).Round(time.Second))
			}
		}
	})
	return func() {
		close(ended)
		ticking.Wait()
	}
}
