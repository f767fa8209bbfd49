package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"sahayak/internal/app/browser"
)

// scene is a page, and what is done on it before it is photographed.
type scene struct {
	name, path string
	stage      func(*browser.Tab)
}

var (
	console = scene{"console", "/console", func(tab *browser.Tab) {
		for _, turn := range [][2]string{
			{"What is your return policy?", "within 30 days"},
			{"डिलीवरी में कितने दिन लगते हैं?", "महानगरों"},
			{"Mera order ORD-12345 kahan hai?", "DX112345"},
		} {
			tab.Submit("Message", turn[0])
			tab.See(turn[1])
		}
	}}
	inbox = scene{"inbox", "/inbox", func(tab *browser.Tab) {
		tab.Click("aaj ghar pe")
		tab.See("Jute rug · ")
	}}
	figures = scene{name: "overview", path: "/overview?period=month"}
	widget  = scene{"widget", "/demo", func(tab *browser.Tab) {
		tab.Until("localStorage.clear() ?? sessionStorage.clear() ?? true")
		tab.Reload()
		tab.Click("Chat with us")
		tab.Frame().Submit("Your message", "Mera order ORD-1042 kahan hai?")
		tab.Frame().See("DX101042")
		tab.Frame().Submit("Your message", "क्या कैश ऑन डिलीवरी मिलती है?")
		tab.Frame().See("₹5,000")
	}}
)

var scenes = []scene{
	figures, inbox, console,
	{name: "inbox-list", path: "/inbox"},
	{name: "logs", path: "/logs"},
	{"logs-trace", "/logs", clicks("ORD-1042")},
	{name: "agents", path: "/agents"},
	{name: "agent", path: "/agents/demo"},
	{name: "knowledge", path: "/knowledge"},
	{name: "tools", path: "/tools"},
	{name: "improve", path: "/improve"},
	{"improve-teach", "/improve", func(tab *browser.Tab) {
		tab.Click("Teach")
		tab.Fill("Answer", "Every order earns one point for each ₹100 spent.")
		tab.Click("Preview changes")
		tab.See("Replay of")
		tab.Until(`document.querySelector("[data-unsaved]")?.removeAttribute("data-unsaved") ?? true`) // or leaving would ask
	}},
	{name: "users", path: "/settings/users"},
	{"user", "/settings/users", clicks("Add user")},
	{name: "keys", path: "/settings/keys"},
	{"key", "/settings/keys", clicks("Create key")},
	{name: "webhooks", path: "/settings/webhooks"},
	{"webhook", "/settings/webhooks", func(tab *browser.Tab) {
		clicks("Help desk", "Send a test")(tab)
		tab.See("webhook.test")
		tab.Miss("Pending")
	}},
	{name: "changes", path: "/settings/changes"},
	{name: "privacy", path: "/settings/privacy"},
	widget,
}

func clicks(names ...string) func(*browser.Tab) {
	return func(tab *browser.Tab) {
		for _, name := range names {
			tab.Click(name)
		}
	}
}

// studio is a signed-in tab on the site.
type studio struct {
	*site
	tab *browser.Tab
}

// enter creates the first admin, who then answers a waiting customer.
func enter(s *site, chromium *browser.Browser) studio {
	token, err := s.Users.SetupToken(context.Background())
	s.check(err)
	tab := chromium.Open(s.url + "/setup#" + token)
	tab.Fill("Your name", "Support lead")
	tab.Fill("Email", "lead@demo-store.example")
	tab.Submit("Password", adminKey)
	clicks("Inbox", "aaj ghar pe")(tab)
	tab.Fill("Message", "Koi baat nahi! Maine courier se keh diya hai, parcel kal subah aayega.")
	tab.Click("Send")
	tab.See("The bot is silent")
	return studio{s, tab}
}

func (s studio) readme(folder string) {
	for _, scene := range []scene{console, inbox, figures, widget} {
		s.set(scene, browser.Screen{Width: 1280, Height: 840, Scale: 1.25})
		picture, err := shrink(s.tab.Screenshot())
		s.check(err)
		s.save(folder, scene.name, picture)
	}
}

func (s studio) everyPage(folder string, only *regexp.Regexp) {
	for device, screen := range map[string]browser.Screen{"desktop": browser.Desktop, "phone": browser.Phone} {
		for _, scene := range slices.Concat(scenes, modelScenes, gateScenes) {
			if !only.MatchString(scene.name) {
				continue
			}
			s.set(scene, screen)
			whole := screen
			if scene.stage == nil {
				height, err := strconv.ParseInt(s.tab.Read("document.documentElement.scrollHeight"), 10, 64)
				s.check(err)
				whole.Height = min(height, 3*screen.Height)
			}
			for theme, dark := range map[string]bool{"light": false, "dark": true} {
				whole.Dark = dark
				s.tab.Show(whole)
				s.save(folder, fmt.Sprintf("%s-%s-%s", scene.name, device, theme), s.tab.Screenshot())
			}
		}
	}
}

func (s studio) set(scene scene, screen browser.Screen) {
	const settled = `document.querySelector("h1") && !document.querySelector(".loading, [aria-busy], .live:not([data-tone=good])")`
	s.tab.Show(screen)
	s.tab.Go(s.url + scene.path)
	s.tab.Until(settled)
	if scene.stage != nil {
		scene.stage(s.tab)
		s.tab.Until(settled)
	}
}

func (s studio) save(folder, name string, picture []byte) {
	s.check(os.MkdirAll(folder, 0o755))
	s.check(os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644))
}
