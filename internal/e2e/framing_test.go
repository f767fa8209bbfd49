package e2e_test

import (
	"testing"

	"sahayak/internal/app/apptest"
	"sahayak/internal/app/browser"
)

func TestOnlyAnAllowedSiteFramesTheWidget(t *testing.T) {
	chromium, server := browser.Start(t), apptest.Start(t)
	allowed, other := newStore(t), newStore(t)
	allow(t, server, allowed)

	openChat(chromium, allowed.paste(snippet(server, "demo"))).See("Demo Store")

	page := chromium.Open(other.paste(snippet(server, "demo")))
	page.ExpectError("frame-ancestors")
	page.Until(`document.querySelector("sahayak-chat").shadowRoot.querySelector("button").hidden`)
}
