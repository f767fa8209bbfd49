package proxy

import (
	"net/http"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/guard/pii"
	"sahayak/internal/ident"
	"sahayak/internal/llm/wire"
	"sahayak/internal/run"
)

const maxCommentLength = 1000

type feedback struct {
	RunID   string `json:"runId"`
	Helpful *bool  `json:"helpful"`
	Comment string `json:"comment"`
}

// takeFeedback rates one of the caller's own calls. Another's is as good as none.
func (p *Proxy) takeFeedback(c *gin.Context, caller *auth.Principal) error {
	in, err := readJSON[feedback](c)
	switch {
	case err != nil:
		return err
	case in.Helpful == nil:
		return wire.Invalid("helpful", "is required")
	case utf8.RuneCountInString(in.Comment) > maxCommentLength:
		return wire.Invalid("comment", "must have at most %d characters", maxCommentLength)
	}
	id, err := ident.Parse(in.RunID)
	if err != nil {
		return fault.NotFound("run", in.RunID)
	}
	rated, err := p.Store.Run(c.Request.Context(), id)
	if err != nil {
		return err
	}
	if rated.Kind != run.Model || rated.Principal != caller.ID {
		return fault.NotFound("run", in.RunID)
	}
	if err = p.Store.Rate(c.Request.Context(), id, run.Rating{Helpful: *in.Helpful, Comment: pii.MaskText(in.Comment)}); err == nil {
		c.Status(http.StatusNoContent)
	}
	return err
}
