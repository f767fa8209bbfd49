package dashboard

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"path"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/agent"
	"sahayak/internal/demo"
	"sahayak/web/widget"
)

// widgetPolicy ends with the sites that may frame the page.
const widgetPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'; frame-ancestors 'self'"

// chatPage is what the page in the iframe is told of its agent.
type chatPage struct {
	AgentID, Name string
	// Origins are the allowed sites, with spaces between.
	Origins string
}

// MountWidget serves the script that a store embeds, the chat that it frames,
// and the demo store. The pages use the shared files that Mount serves.
func MountWidget(router gin.IRoutes, agents *agent.Registry) error {
	assets, err := loadAssets(widget.Files)
	chat, parseErr := template.ParseFS(widget.Files, "chat/index.html")
	if err := errors.Join(err, parseErr); err != nil {
		return fmt.Errorf("widget assets: %w", err)
	}
	get := []string{http.MethodGet, http.MethodHead}
	for name, file := range assets {
		if path.Dir(name) != "." && path.Ext(name) != ".html" {
			router.Match(get, "/assets/widget/"+name, file.serve)
		}
	}
	router.Match(get, "/widget.js", assets["loader.js"].serve)
	router.Match(get, "/demo", func(c *gin.Context) {
		if _, ok := publicAgent(c, agents, demo.AgentID); ok {
			c.Header("Content-Security-Policy", widgetPolicy)
			assets["demo/index.html"].serve(c)
		}
	})
	router.Match(get, "/widget", func(c *gin.Context) {
		a, ok := publicAgent(c, agents, c.Query("agentId"))
		if !ok {
			return
		}
		page := chatPage{AgentID: a.ID, Name: a.Settings.Name}
		for _, origin := range a.Settings.AllowedOrigins {
			page.Origins += " " + strings.TrimSuffix(origin, "/")
		}
		c.Header("Content-Security-Policy", widgetPolicy+page.Origins)
		c.Header("Content-Type", "text/html; charset=utf-8")
		c.Header("Cache-Control", "no-cache")
		c.Header("Referrer-Policy", "no-referrer")
		_ = chat.Execute(c.Writer, page) // fails only if the browser has gone
	})
	return nil
}

// publicAgent answers 404 unless the agent exists and takes messages without a key.
func publicAgent(c *gin.Context, agents *agent.Registry, id string) (*agent.Snapshot, bool) {
	a, err := agents.Get(id)
	if err != nil || !a.Settings.Public {
		c.String(http.StatusNotFound, "There is no public agent with this id. The chat needs an agent that is marked public.\n")
		return nil, false
	}
	return a, true
}
