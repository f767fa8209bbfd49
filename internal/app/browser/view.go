package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

//go:embed finders.js
var finders string

// View is a document: a Tab's page, or its iframe.
type View struct {
	tab    *Tab
	framed bool
}

// See waits until the text is shown.
func (v View) See(text string) {
	v.tab.t.Helper()
	v.find("text", text)
}

// Miss waits until the text is not shown.
func (v View) Miss(text string) {
	v.tab.t.Helper()
	v.find("noText", text)
}

// Until waits until a JavaScript expression is truthy.
func (v View) Until(expression string) {
	v.tab.t.Helper()
	v.tab.await(expression, func(ctx context.Context) error {
		_, err := v.evaluate(ctx, fmt.Sprintf(`if (!(%s)) throw "it is not so"`, expression))
		return err
	})
}

// Click clicks the button, link or label with this name or, if there is none,
// the first whose name holds it.
func (v View) Click(name string) {
	v.tab.t.Helper()
	var box dom.Quad
	v.tab.await("a click on "+name, func(ctx context.Context) error {
		element, err := v.evaluate(ctx, finder("control", name))
		if err != nil {
			return err
		}
		found, err := chromedp.Call(ctx, dom.GetContentQuads, dom.GetContentQuadsParams{ObjectID: element.ObjectID})
		if err != nil || len(found.Quads) == 0 {
			return errors.Join(errors.New("it has left the page"), err)
		}
		box = found.Quads[0]
		return nil
	})
	run(v.tab, "click "+name, chromedp.MouseClickXY((box[0]+box[4])/2, (box[1]+box[5])/2))
}

// Fill types over what is in the field with this label.
func (v View) Fill(label, text string) {
	v.tab.t.Helper()
	v.find("focusedField", label)
	call(v.tab, input.InsertText, input.InsertTextParams{Text: text})
}

// Submit fills a field and presses Enter.
func (v View) Submit(label, text string) {
	v.tab.t.Helper()
	v.Fill(label, text)
	// chromedp.KeyEvent would type the line break even where the page prevents it.
	enter := input.DispatchKeyEventParams{Type: "keyDown", Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13, Text: "\r"}
	call(v.tab, input.DispatchKeyEvent, enter)
	enter.Type = "keyUp"
	call(v.tab, input.DispatchKeyEvent, enter)
}

// Choose picks an option of the select with this label.
func (v View) Choose(label, option string) {
	v.tab.t.Helper()
	v.find("chosenOption", label, option)
}

// SeeValue waits until the field with this label holds the value.
func (v View) SeeValue(label, value string) {
	v.tab.t.Helper()
	v.find("value", label, value)
}

// Upload gives a file to the file picker that is on the page.
func (v View) Upload(path string) {
	v.tab.t.Helper()
	call(v.tab, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: v.find("filePicker").ObjectID})
}

// Read waits until a JavaScript expression is truthy, and returns it as text.
func (v View) Read(expression string) (text string) {
	v.tab.t.Helper()
	v.tab.await(expression, func(ctx context.Context) error {
		result, err := v.evaluate(ctx, fmt.Sprintf(`String((%s) || (() => { throw "it is blank" })())`, expression))
		if err != nil {
			return err
		}
		return json.Unmarshal(result.Value, &text)
	})
	return text
}

// find calls a function of finders.js until it stops throwing.
func (v View) find(name string, args ...string) (result *runtime.RemoteObject) {
	v.tab.t.Helper()
	v.tab.await(fmt.Sprintf("%s %q", name, args), func(ctx context.Context) (err error) {
		result, err = v.evaluate(ctx, finder(name, args...))
		return err
	})
	return result
}

func finder(name string, args ...string) string {
	encoded, _ := json.Marshal(append([]string{}, args...)) // strings always encode
	return fmt.Sprintf("{%s\n%s(...%s)}", finders, name, encoded)
}

func (v View) evaluate(ctx context.Context, script string) (_ *runtime.RemoteObject, err error) {
	params := runtime.EvaluateParams{Expression: script}
	if v.framed {
		if params.UniqueContextID, err = v.tab.events.frameWorld(); err != nil {
			return nil, err
		}
	}
	outcome, err := chromedp.Call(ctx, runtime.Evaluate, params)
	if err == nil && outcome.ExceptionDetails != nil {
		err = errors.New(describe(outcome.ExceptionDetails.Exception))
	}
	return outcome.Result, err
}

// await repeats an attempt until it succeeds. Any error may pass, since the page may be between documents.
func (tab *Tab) await(what string, attempt func(context.Context) error) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	var cause error
	for tick := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-tick {
		err := attempt(ctx)
		if err == nil {
			return
		}
		if cause == nil || ctx.Err() == nil {
			cause = err
		}
	}
	tab.t.Fatalf("gave up waiting for %s: %v", what, cause)
}
