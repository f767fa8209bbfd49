// Package proxy is the door for apps that speak OpenAI's API. It gives them the
// model router, under their key's limits.
package proxy

import (
	"bytes"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
	"sahayak/internal/store"
)

// maxBodyBytes has room for a few images.
const maxBodyBytes = 16 << 20

// Proxy serves /v1. Its fields must be set before use.
type Proxy struct {
	Models *llm.Router
	Store  *store.Store
	// Admit says who is calling, if they have the scope and are within their rate.
	Admit func(*gin.Context, auth.Scope) (auth.Principal, error)
}

// Mount takes every path under /v1, so that a wrong one too fails in OpenAI's shape.
func (p *Proxy) Mount(router gin.IRoutes) {
	router.Any("/v1/*path", func(c *gin.Context) {
		caller, err := p.Admit(c, auth.Models)
		if err == nil {
			err = p.serve(c, &caller)
		}
		if err != nil {
			fail(c, err)
		}
	})
}

func (p *Proxy) serve(c *gin.Context, caller *auth.Principal) error {
	method, path := c.Request.Method, c.Param("path")
	switch method + " " + path {
	case "POST /chat/completions":
		return p.forward(c, caller, wire.Chat)
	case "POST /embeddings":
		return p.forward(c, caller, wire.Embeddings)
	case "GET /models":
		return p.listModels(c, caller)
	case "GET /prompts":
		return p.listPrompts(c)
	case "POST /prompts/render":
		return p.renderPrompt(c)
	case "POST /feedback":
		return p.takeFeedback(c, caller)
	case "DELETE /cache":
		purged, err := p.Models.Purge(c.Request.Context(), caller.ID)
		if err == nil {
			c.JSON(http.StatusOK, gin.H{"purged": purged})
		}
		return err
	}
	if id, ok := strings.CutPrefix(path, "/models/"); ok && method == http.MethodGet {
		return p.getModel(c, caller, id)
	}
	return wire.Fail(http.StatusNotFound, "unknown_url", "nothing is served for this method and path")
}

// readBody reads it whole: it may go to several providers, and net/http cuts a
// reply short if the request is still being read.
func readBody(c *gin.Context) ([]byte, error) {
	var err error
	if length := c.Request.ContentLength; length <= maxBodyBytes {
		body := bytes.NewBuffer(make([]byte, 0, min(max(length, 0), 1<<20)+bytes.MinRead))
		if _, err = body.ReadFrom(http.MaxBytesReader(c.Writer, c.Request.Body, maxBodyBytes)); err == nil {
			return body.Bytes(), nil
		}
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || err == nil {
		return nil, wire.Fail(http.StatusRequestEntityTooLarge, "too_large", "body: must be at most 16 MB")
	}
	if fault.Is(err, fault.CodeUnavailable) {
		return nil, err
	}
	return nil, wire.Invalid("body", "did not arrive whole")
}

// shaped returns what a client is told of an error.
func shaped(err error) *wire.Error {
	if known, ok := errors.AsType[*wire.Error](err); ok {
		return known
	}
	if known, ok := errors.AsType[*fault.Error](err); ok {
		e := wire.Fail(fault.Statuses[known.Code], string(known.Code), "%v", known)
		e.Param = known.Field
		return e
	}
	slog.Error("a proxied call failed", "error", err)
	return wire.Fail(http.StatusInternalServerError, "internal", "something went wrong on the server; its log has the cause")
}

func fail(c *gin.Context, err error) {
	e := shaped(err)
	switch {
	case e.Code == wire.NoQuota, e.Status == http.StatusConflict:
		c.Header("X-Should-Retry", "false") // OpenAI's clients would, by the status
	case e.Status == http.StatusTooManyRequests, e.Status == http.StatusServiceUnavailable:
		c.Header("Retry-After", strconv.Itoa(max(1, int(math.Ceil(e.RetryAfter.Seconds())))))
	case e.Status == http.StatusUnauthorized:
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Data(e.Status, "application/json", e.JSON())
}
