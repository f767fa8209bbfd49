package llm

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/goccy/go-json"

	"sahayak/internal/conversation"
	"sahayak/internal/guard/pii"
	"sahayak/internal/llm/wire"
)

// maxLoggedBytes is the longest request or reply that the log keeps.
const maxLoggedBytes = 256 << 10

// Detail is what the log holds of a call: no content, unless its key asks for that.
type Detail struct {
	Endpoint       wire.Endpoint `json:"endpoint"`
	UseCase        string        `json:"useCase,omitempty"`
	RequestedModel string        `json:"requestedModel,omitempty"`
	Prompt         string        `json:"prompt,omitempty"`
	Strategy       Strategy      `json:"strategy,omitempty"`
	Stream         bool          `json:"stream,omitempty"`
	Masked         bool          `json:"masked,omitempty"`

	Served
	Cache CacheOutcome `json:"cache"`
	// Replayed marks the repeat of a request with an idempotency key.
	Replayed bool      `json:"replayed,omitempty"`
	Failures []Failure `json:"failedAttempts,omitempty"`
	Status   int       `json:"status"`
	Error    string    `json:"error,omitempty"`

	InputTokens  int64 `json:"inputTokens"`
	OutputTokens int64 `json:"outputTokens"`
	// Estimated is set if the provider gave no count.
	Estimated bool    `json:"estimated,omitempty"`
	Cost      float64 `json:"cost"`
	LatencyMS float64 `json:"latencyMs"`

	Request json.RawMessage `json:"request,omitempty"`
	Reply   json.RawMessage `json:"reply,omitempty"`
}

// Served says where an answer came from or, after a failure, where it was last sought.
type Served struct {
	Provider string `json:"provider,omitempty"`
	Region   string `json:"region,omitempty"`
	Model    string `json:"model,omitempty"`
}

func (t target) served() Served { return Served{t.Name, t.Region, t.model.ID} }

// Failure is an attempt that gave no whole answer.
type Failure struct {
	Provider  string  `json:"provider"`
	Region    string  `json:"region"`
	Model     string  `json:"model"`
	Error     string  `json:"error"`
	LatencyMS float64 `json:"latencyMs"`
}

func (c *Call) record(ctx context.Context, reply []byte, replay *conversation.Replay, failure error) (err error) {
	d := &c.Detail
	d.Status, d.LatencyMS = http.StatusOK, milliseconds(time.Since(c.started))
	usage := UsageRow{
		Dimensions: Dimensions{c.router.now().UTC().Truncate(time.Hour), c.Run.Principal, d.UseCase, d.Provider, d.Region, d.Model},
		Totals:     Totals{Calls: 1, InputTokens: d.InputTokens, OutputTokens: d.OutputTokens, Cost: d.Cost, LatencyMS: d.LatencyMS},
	}
	if d.Cache == Hit || d.Replayed {
		usage.CacheHits = 1
	}
	if failure != nil {
		usage.Failures, d.Status, d.Error = 1, http.StatusInternalServerError, "an internal error"
		if known, ok := errors.AsType[*wire.Error](failure); ok {
			d.Status, d.Error = known.Status, forLog(known)
		}
	}
	if c.router.observe != nil {
		c.router.observe(usage)
	}
	if c.limits.LogContent {
		c.keepContent(reply)
	}
	if c.Run.Detail, err = json.Marshal(d); err != nil {
		return err
	}
	return c.router.store.RecordCall(context.WithoutCancel(ctx), &c.Run, usage, replay)
}

// keepContent keeps a stream as its text, since a number that is spread over
// several events could not be masked.
func (c *Call) keepContent(reply []byte) {
	if len(c.request.Body) <= maxLoggedBytes {
		c.Detail.Request = wire.Masked(c.request.Body)
	}
	switch {
	case c.request.Endpoint != wire.Chat:
	case len(c.said) > 0 && len(c.said) <= maxLoggedBytes:
		c.Detail.Reply, _ = json.Marshal(pii.MaskText(string(c.said))) // a string always encodes
	case len(reply) <= maxLoggedBytes:
		c.Detail.Reply = wire.Masked(reply)
	}
}
