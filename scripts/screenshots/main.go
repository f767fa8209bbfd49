// Screenshots fills a throw-away server with fictional traffic and photographs
// it in Chromium: the README's pictures or, with -all, every page in both themes
// at desktop and phone width. Run it from the repository's root.
package main

import (
	"context"
	"flag"
	"log"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"

	"sahayak/internal/app"
	"sahayak/internal/app/browser"
)

func main() {
	all := flag.String("all", "", "write every page to this `folder`, in place of the README's pictures")
	only := flag.String("only", "", "with -all, only the pages whose names match this `pattern`")
	flag.Parse()
	log.SetFlags(0)
	s := &script{}
	defer s.exit()

	site := serve(s)
	site.populate()
	site.addGate() // first, so that the local planner makes its plan
	site.addModels()
	studio := enter(site, browser.Start(s))
	if *all != "" {
		pattern, err := regexp.Compile(*only)
		s.check(err)
		studio.everyPage(*all, pattern)
	} else {
		studio.readme("docs/images")
	}
}

// site is the installation that is photographed.
type site struct {
	*script
	*app.App
	url string
}

func serve(s *script) *site {
	dir, err := os.MkdirTemp("", "sahayak-screenshots")
	s.check(err)
	s.Cleanup(func() { _ = os.RemoveAll(dir) })
	running, err := app.Open(context.Background(), app.Config{DataDir: dir, AdminKey: adminKey, AllowHosts: []string{"127.0.0.1"}})
	s.check(err)
	server := httptest.NewServer(running)
	s.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
		_ = running.Close()
	})
	return &site{s, running, server.URL}
}

// script stands in for a test: a failure cleans up, and ends the program.
type script struct {
	cleanups []func()
	status   int
}

func (s *script) Helper()                          {}
func (s *script) Cleanup(undo func())              { s.cleanups = append(s.cleanups, undo) }
func (s *script) Skipf(format string, args ...any) { s.Fatalf(format, args...) }

func (s *script) Errorf(format string, args ...any) {
	log.Printf(format, args...)
	s.status = 1
}

func (s *script) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	s.exit()
}

func (s *script) check(err error) {
	if err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *script) exit() {
	for _, undo := range slices.Backward(s.cleanups) {
		undo()
	}
	os.Exit(s.status)
}
