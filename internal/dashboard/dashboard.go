// Package dashboard is the door for people: it serves the dashboard's files. The
// pages hold no data, and fetch all they show from the API.
package dashboard

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/web"
)

// contentPolicy allows our own files and nothing inline. With no Trusted Types
// policy allowed, the browser refuses to parse any string as HTML.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Mount serves web.Files under /assets, and the shell at / and under the name of
// each folder in web/dashboard/pages.
func Mount(router gin.IRoutes) error {
	assets, err := loadAssets(web.Files)
	if err != nil {
		return fmt.Errorf("dashboard assets: %w", err)
	}
	pages, err := fs.ReadDir(web.Files, "dashboard/pages")
	if err != nil {
		return fmt.Errorf("dashboard pages: %w", err)
	}
	serve := func(path string, file *asset) {
		router.Match([]string{"GET", "HEAD"}, path, secure, file.serve)
	}
	for name, file := range assets {
		if strings.HasPrefix(name, "client/") {
			router.Match([]string{"GET", "HEAD"}, "/assets/"+name, secure, allowImport, file.serve)
		} else {
			serve("/assets/"+name, file)
		}
	}
	shell := assets["dashboard/index.html"]
	serve("/", shell)
	for _, page := range pages {
		serve("/"+page.Name(), shell)
		serve("/"+page.Name()+"/*rest", shell)
	}
	return nil
}

func secure(c *gin.Context) {
	c.Header("Content-Security-Policy", contentPolicy)
	c.Header("Cross-Origin-Opener-Policy", "same-origin")
	c.Header("Referrer-Policy", "same-origin")
}

// allowImport lets a page of any site import a module. The API still decides
// which sites may call it.
func allowImport(c *gin.Context) { c.Header("Access-Control-Allow-Origin", "*") }
