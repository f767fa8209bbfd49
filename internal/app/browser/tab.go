package browser

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Screen is what a Tab is shown on. Scale is its pixels per CSS pixel.
type Screen struct {
	Width, Height int64
	Scale         float64
	Dark          bool
}

// The screens that the pages are designed for.
var (
	Desktop = Screen{Width: 1280, Height: 800, Scale: 1}
	Phone   = Screen{Width: 390, Height: 844, Scale: 1}
)

// Tab is one person's window, with cookies and storage of its own.
type Tab struct {
	View
	t      T
	ctx    context.Context
	events events
}

// Open shows a URL in a new Tab on a Desktop.
func (b *Browser) Open(url string) *Tab {
	b.t.Helper()
	tab := &Tab{t: b.t}
	tab.View = View{tab: tab}
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(tab.events.hear))
	tab.ctx = ctx
	b.t.Cleanup(func() {
		if problems := tab.events.unexpected(); len(problems) > 0 {
			b.t.Errorf("the console has errors:\n%s", strings.Join(problems, "\n"))
		}
		closeTab()
	})
	if err := chromedp.Do(ctx); err != nil {
		b.t.Fatalf("open a tab: %v", err)
	}
	// Otherwise only the newest tab has the focus, and the others stop drawing.
	call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.Show(Desktop)
	tab.Go(url)
	return tab
}

// Go loads a URL.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	run(tab, "load "+url, chromedp.Navigate(url))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	run(tab, "reload", chromedp.Reload())
}

// Show moves the tab to another screen. Animations are off, so nothing moves under the pointer.
func (tab *Tab) Show(screen Screen) {
	tab.t.Helper()
	scheme := "light"
	if screen.Dark {
		scheme = "dark"
	}
	run(tab, "resize", chromedp.EmulateViewport(screen.Width, screen.Height, chromedp.EmulateScale(screen.Scale)))
	call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
}

// Frame is the document in the page's iframe.
func (tab *Tab) Frame() View { return View{tab: tab, framed: true} }

// Screenshot returns what is on the screen, as a PNG.
func (tab *Tab) Screenshot() []byte {
	tab.t.Helper()
	return run(tab, "take a screenshot", chromedp.CaptureScreenshot())
}

// Download clicks a control, and returns the file that then appears at path.
func (tab *Tab) Download(control, path string) (content []byte) {
	tab.t.Helper()
	if _, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: filepath.Dir(path), BrowserContextID: chromedp.FromContext(tab.ctx).BrowserContextID,
	}); err != nil {
		tab.t.Fatalf("allow downloads: %v", err)
	}
	tab.Click(control)
	tab.await(path, func(context.Context) (err error) {
		if content, err = os.ReadFile(path); err == nil && len(content) == 0 {
			return errors.New("it is empty")
		}
		return err
	})
	return content
}

// ExpectError waits for a console error that holds the text, and excuses those that do.
func (tab *Tab) ExpectError(text string) {
	tab.t.Helper()
	tab.await("a console error with "+text, func(context.Context) error { return tab.events.excuse(text) })
}

func run[R any](tab *Tab, what string, action chromedp.Action[R]) R {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
	return result
}

func call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return run(tab, command.Method, func(ctx context.Context, target *chromedp.Target) (R, error) {
		return cdp.Call(ctx, target, command, params)
	})
}
