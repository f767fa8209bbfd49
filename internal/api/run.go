package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	fastjson "github.com/goccy/go-json"

	"sahayak/internal/fault"
	"sahayak/internal/guard/safety"
	"sahayak/internal/pipeline"
)

// maxPublicBody holds the longest message even if every character is escaped.
const maxPublicBody = 64 << 10

var jsonContentType = []string{"application/json; charset=utf-8"}

// forgiving takes a message that a browser has cut in the middle of an emoji.
var forgiving = strictjson.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), strictjson.MatchCaseInsensitiveNames(true))

// runRoutes serves /api/run from Gin alone: the pipeline validates, and this is
// the route whose every microsecond counts.
func (s *Server) runRoutes() {
	op := route{"POST /api/run", "run", public, "Answer a customer's message"}.operation()
	op.RequestBody = &huma.RequestBody{Required: true, Content: s.schemaOf(reflect.TypeFor[pipeline.Request]())}
	op.Responses = map[string]*huma.Response{
		"200":     {Description: "The reply, also for a blocked message.", Content: s.schemaOf(reflect.TypeFor[pipeline.Response]())},
		"default": {Description: "Error", Content: s.schemaOf(reflect.TypeFor[problem]())},
	}
	for _, header := range [][2]string{
		{"X-Session-ID", "In place of sessionId."},
		{"X-Safety-Mode", "strict, balanced or permissive. Without a key it can only be tightened."},
		{"Idempotency-Key", "A repeat of the same request gets the first reply."},
	} {
		op.Parameters = append(op.Parameters, &huma.Param{Name: header[0], In: "header", Description: header[1], Schema: &huma.Schema{Type: huma.TypeString}})
	}
	asTool(&op)
	s.spec.OpenAPI().AddOperation(&op)

	s.OPTIONS(op.Path, s.preflight)
	s.POST(op.Path, func(c *gin.Context) {
		if err := s.run(c); err != nil {
			fail(c, err)
		}
	})
}

func (s *Server) run(c *gin.Context) (err error) {
	var request pipeline.Request
	if request.Caller, err = s.admit(c, public); err != nil {
		return err
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, maxPublicBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return fault.New(fault.CodeTooLarge, "the body is over %d bytes: a message has at most %d characters", maxPublicBody, pipeline.MaxMessageLength)
	} else if errors.Is(err, errBusy) {
		return err
	} else if err != nil {
		return fault.Invalid("body", "could not be read to its end")
	}
	if err := strictjson.Unmarshal(body, &request, forgiving); err != nil {
		return badStrictJSON(err)
	}
	header := c.Request.Header
	request.SessionID = cmp.Or(request.SessionID, header.Get("X-Session-Id"))
	request.Mode = safety.Mode(strings.ToLower(header.Get("X-Safety-Mode")))
	request.Test = request.Test || request.Caller.IsUser()
	request.IdempotencyKey = header.Get("Idempotency-Key")

	if !s.room.turns.Take(1) {
		return errBusy
	}
	defer s.room.turns.Give(1)
	response, err := s.Pipeline.Run(c.Request.Context(), &request)
	if err != nil {
		return err
	}
	c.Writer.Header()["Content-Type"] = jsonContentType
	_ = fastjson.NewEncoder(c.Writer).Encode(response) // fails only if the caller has gone
	return nil
}
