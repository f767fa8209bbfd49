package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"sahayak/internal/fault"
	"sahayak/internal/guard/safety"
	"sahayak/internal/pipeline"
)

// maxPublicBody holds the longest message even if every character is escaped.
const maxPublicBody = 64 << 10

// forgiving takes a message that a browser has cut in the middle of an emoji.
var forgiving = strictjson.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), strictjson.MatchCaseInsensitiveNames(true))

// runRoutes leaves validation to the pipeline.
func (s *Server) runRoutes() {
	s.OPTIONS("/api/run", s.preflight)
	handleDirect[pipeline.Request, pipeline.Response](s, route{"POST /api/run", "run", public, "Answer a customer's message"},
		"The reply, also for a blocked message.", s.run, asTool,
		takesHeader("X-Session-ID", "In place of sessionId."),
		takesHeader("X-Safety-Mode", "strict, balanced or permissive. Without a key it can only be tightened."),
		takesHeader("Idempotency-Key", "A repeat of the same request gets the first reply."))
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
		return badJSON(err)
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
	writeJSON(c, response)
	return nil
}
