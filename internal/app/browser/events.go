package browser

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// events keeps what matters of a tab's events: its errors, and where its iframe's scripts run.
type events struct {
	mu       sync.Mutex
	problems []string
	excused  []string
	iframe   cdp.FrameID
	world    string
}

func (e *events) hear(event any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch event := event.(type) {
	case *log.EventEntryAdded: // failed requests, and breaches of the content policy
		if event.Entry.Level == "error" {
			e.problems = append(e.problems, event.Entry.Text+" "+event.Entry.URL)
		}
	case *runtime.EventExceptionThrown:
		e.problems = append(e.problems, describe(event.ExceptionDetails.Exception)+" "+event.ExceptionDetails.URL)
	case *runtime.EventConsoleAPICalled:
		if (event.Type == "error" || event.Type == "assert") && len(event.Args) > 0 {
			e.problems = append(e.problems, describe(event.Args[0]))
		}
	case *page.EventFrameAttached:
		e.iframe = event.FrameID
	case *runtime.EventExecutionContextCreated:
		var owner struct {
			FrameID   cdp.FrameID
			IsDefault bool
		}
		if json.Unmarshal(event.Context.AuxData, &owner) == nil && owner.IsDefault && owner.FrameID == e.iframe {
			e.world = event.Context.UniqueID
		}
	}
}

func describe(value *runtime.RemoteObject) string {
	if value == nil {
		return "an exception"
	}
	return cmp.Or(value.Description, string(value.Value))
}

func (e *events) frameWorld() (string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.world == "" {
		return "", errors.New("the page has no iframe")
	}
	return e.world, nil
}

func (e *events) excuse(text string) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !strings.Contains(strings.Join(e.problems, "\n"), text) {
		return errors.New("there is none")
	}
	e.excused = append(e.excused, text)
	return nil
}

func (e *events) unexpected() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(e.problems), func(problem string) bool {
		return slices.ContainsFunc(e.excused, func(text string) bool { return strings.Contains(problem, text) })
	})
}
