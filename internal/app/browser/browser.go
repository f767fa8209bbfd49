// Package browser drives Chromium as a person would, by the words on the page.
// Every step waits for its condition, and anything that a page writes to the
// console as an error, such as a breach of its content policy, is a failure.
package browser

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/chromedp/chromedp"
)

// patience bounds each step. It is long because the race detector slows the
// training of an agent many times over.
const patience = 2 * time.Minute

// T is the part of testing.TB that a Browser reports to.
type T interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Skipf(format string, args ...any)
}

// Browser is a running Chromium.
type Browser struct {
	t   T
	ctx context.Context
}

// Start runs a headless Chromium until the test ends. Without one on PATH the
// test is skipped or, if CI is true, fails.
func Start(t T) *Browser {
	t.Helper()
	program, found := find()
	if !found && os.Getenv("CI") == "true" {
		t.Fatalf("chromium is not on PATH, and CI must not skip the browser tests")
	} else if !found {
		t.Skipf("chromium is not on PATH: install it to run this (on Debian, apt-get install chromium)")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("hide-scrollbars", true),
		// A frame then shares its page's process, so one console holds the errors of both.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root it does not start otherwise
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		stop()
		release()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start %s: %v", program, err)
	}
	return &Browser{t, ctx}
}

func find() (program string, found bool) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if program, err := exec.LookPath(name); err == nil {
			return program, true
		}
	}
	return "", false
}
