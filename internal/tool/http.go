package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"sahayak/internal/guard/pii"
	"sahayak/internal/httpcall"
	"sahayak/internal/outbound"
	"sahayak/internal/reply"
)

// httpTool is an operator's own tool: one HTTP request, and a reply worded from
// its JSON response.
type httpTool struct {
	Definition
	client *outbound.Client
}

func (h httpTool) run(ctx context.Context, call Call) Result {
	if call.Test && h.Category != ReadOnly {
		return Result{Error: Skipped}
	}
	request, values, err := h.request(call)
	if err != nil {
		return Result{Error: Unavailable, Cause: err}
	}
	response, err := h.client.Do(ctx, request)
	switch {
	case err != nil:
	case response.Status == http.StatusNotFound && h.Category == ReadOnly:
		return Result{Error: NotFound, Attempts: response.Attempts}
	case response.Status/100 != 2:
		err = fmt.Errorf("%s answered with status %d", h.Request.Host(), response.Status)
	default:
		err = h.addFields(values, response.Body)
	}
	if err != nil {
		uncertain := h.Category != ReadOnly && response.Status/100 != 4 && !outbound.NeverSent(err)
		return Result{Error: Unavailable, Attempts: response.Attempts, Cause: err, Uncertain: uncertain}
	}
	return Result{Success: true, Data: h.quoted(values), Facts: values, Attempts: response.Attempts}
}

// request also returns the arguments as text, by dotted name.
func (h httpTool) request(call Call) (outbound.Request, reply.Values, error) {
	body, err := json.Marshal(call.Arguments)
	if err != nil {
		return outbound.Request{}, nil, err
	}
	values, err := httpcall.Flatten(body)
	if err != nil {
		return outbound.Request{}, nil, err
	}
	request, err := h.Request.Request(values, h.Credentials)
	if err != nil {
		return outbound.Request{}, nil, err
	}
	request.Timeout, request.Retries = h.timeout(), h.Retries
	// Nothing says that the other side honours the key, so only reads are retried.
	request.Idempotent = h.Category == ReadOnly
	if !request.Idempotent {
		request.Retries = 0
		request.Header.Set("Idempotency-Key", call.Key)
	}
	if request.Method != http.MethodGet && request.Method != http.MethodDelete {
		request.Body = body
		request.Header.Set("Content-Type", "application/json")
	}
	return request, values, nil
}

func (h httpTool) addFields(values reply.Values, body []byte) error {
	fields, err := httpcall.Flatten(body)
	if err != nil && h.Category == ReadOnly {
		return fmt.Errorf("the response of %s: %w", h.Request.Host(), err)
	}
	// A write has happened whatever its response looks like.
	scrubber := h.Credentials.Scrubber()
	for name, value := range fields {
		values[name] = scrubber.Replace(value)
	}
	return nil
}

// quoted keeps only the fields that the reply quotes, masked: the rest of the
// response is the store's business, not the customer's or the log's.
func (d Definition) quoted(values reply.Values) reply.Values {
	quoted := reply.Values{}
	for _, wording := range d.Reply.Wordings() {
		for _, name := range reply.Placeholders(wording) {
			if value, ok := values[name]; ok {
				quoted[name] = pii.MaskText(value)
			}
		}
	}
	return quoted
}
