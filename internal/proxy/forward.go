package proxy

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
)

const maxIdempotencyKey = 200

var useCaseName = regexp.MustCompile(`^[\w .:/-]{1,64}$`)

// forward answers a request for a completion or for embeddings.
func (p *Proxy) forward(c *gin.Context, caller *auth.Principal, endpoint wire.Endpoint) error {
	ctx := c.Request.Context()
	call := p.Models.Begin(caller.ID, caller.ModelLimits, endpoint)
	request, err := p.readCall(c, call, endpoint)
	if err != nil {
		describe(c, call)
		return call.Refuse(ctx, shaped(err))
	}
	if request.Stream {
		events := &eventWriter{c: c, call: call}
		call.Sink = events
		if _, err = call.Do(ctx, request); events.started {
			events.end(err)
			return nil
		}
		describe(c, call)
		return err
	}
	reply, err := call.Do(ctx, request)
	if describe(c, call); err == nil {
		c.Header("Content-Length", strconv.Itoa(len(reply)))
		c.Data(http.StatusOK, "application/json", reply)
	}
	return err
}

func (p *Proxy) readCall(c *gin.Context, call *llm.Call, endpoint wire.Endpoint) (request wire.Request, err error) {
	header := c.Request.Header
	if call.Steering, err = steering(header); err != nil {
		return request, err
	}
	if useCase := header.Get("X-Sahayak-Use-Case"); useCase != "" {
		if !useCaseName.MatchString(useCase) {
			return request, wire.Invalid("X-Sahayak-Use-Case", "must have at most 64 letters, digits, spaces and . : / _ -")
		}
		call.Detail.UseCase = useCase
	}
	if call.IdempotencyKey = header.Get("Idempotency-Key"); len(call.IdempotencyKey) > maxIdempotencyKey {
		return request, wire.Invalid("Idempotency-Key", "must have at most %d characters", maxIdempotencyKey)
	}
	call.NoCache = slices.ContainsFunc(list(header, "Cache-Control"), func(directive string) bool {
		return strings.EqualFold(directive, "no-cache") || strings.EqualFold(directive, "no-store")
	})

	body, err := readBody(c)
	if err != nil {
		return request, err
	}
	if request, err = wire.Parse(endpoint, body); err != nil || !request.Prompt.IsObject() {
		return request, err
	}
	return p.withPrompt(c.Request.Context(), call, request)
}

func steering(header http.Header) (llm.Steering, error) {
	s := llm.Steering{
		Providers: list(header, "X-Sahayak-Provider"),
		Residency: list(header, "X-Sahayak-Residency"),
		Strategy:  llm.Strategy(strings.ToLower(header.Get("X-Sahayak-Strategy"))),
	}
	if s.Strategy != "" && !slices.Contains(llm.Strategies, s.Strategy) {
		return s, wire.Invalid("X-Sahayak-Strategy", "must be one of %v", llm.Strategies)
	}
	return s, nil
}

// list reads a header of values separated by commas.
func list(header http.Header, name string) (values []string) {
	for _, line := range header[name] {
		for value := range strings.SplitSeq(line, ",") {
			if value = strings.TrimSpace(value); value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

// describe tells the client how its call was served.
func describe(c *gin.Context, call *llm.Call) {
	header, d := c.Writer.Header(), &call.Detail
	values := []string{call.Run.ID.String(), string(d.Cache), d.Provider, d.Region}
	for i, name := range [...]string{"X-Sahayak-Run-Id", "X-Sahayak-Cache", "X-Sahayak-Provider", "X-Sahayak-Region"} {
		if values[i] != "" {
			header[name] = values[i : i+1 : i+1]
		}
	}
	if d.Replayed {
		header.Set("Idempotent-Replayed", "true")
	}
}
