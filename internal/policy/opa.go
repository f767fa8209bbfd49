package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sahayak/internal/auth"
	"sahayak/internal/guard/pii"
	"sahayak/internal/outbound"
	"sahayak/internal/tool"
)

// opaInput is the document that an OPA server decides on.
type opaInput struct {
	Principal struct {
		ID     string       `json:"id"`
		Scopes []auth.Scope `json:"scopes"`
	} `json:"principal"`
	Purpose  string `json:"purpose"`
	Upstream struct {
		ID   string `json:"id"`
		Type Door   `json:"type"`
	} `json:"upstream"`
	Action struct {
		Name      string         `json:"name"`
		Arguments tool.Arguments `json:"arguments"`
	} `json:"action"`
	Context Context `json:"context"`
}

// ForOPA returns the body of the request that asks an OPA server about the call.
func (in *Input) ForOPA() ([]byte, error) { return in.forOPA(nil) }

func (in *Input) forOPA(remote *tool.Remote) ([]byte, error) {
	var input opaInput
	input.Principal.ID, input.Principal.Scopes = in.Principal.ID, append([]auth.Scope{}, in.Principal.Scopes...)
	input.Purpose, input.Upstream.ID, input.Upstream.Type = in.Principal.Purpose, "sahayak", in.Door
	input.Action.Name, input.Action.Arguments = in.Tool, in.Arguments
	if remote != nil {
		input.Upstream.ID, input.Upstream.Type, input.Action.Name = remote.Upstream, MCP, remote.Tool
	}
	input.Context = in.given()
	return json.Marshal(map[string]opaInput{"input": input})
}

// consult lets OPA veto a decision. It cannot loosen one.
func (p *Policy) consult(ctx context.Context, in *Input, remote *tool.Remote, decision Decision) Decision {
	result, err := p.askOPA(ctx, in, remote)
	if err != nil {
		return decision.Refuse(Failure, "the policy server gave no decision: %v", err)
	}
	if result.Type == gjson.True || result.Get("allow").Type == gjson.True {
		return decision
	}
	policy := strings.TrimSuffix(fmt.Sprintf("opa:%.100s", result.Get("policyId").Str), ":")
	return decision.Refuse(policy, "%.500s", cmp.Or(pii.MaskText(result.Get("reason").Str), "the policy server did not allow it"))
}

func (p *Policy) askOPA(ctx context.Context, in *Input, remote *tool.Remote) (result gjson.Result, err error) {
	body, err := in.forOPA(remote)
	if err != nil {
		return result, err
	}
	response, err := p.client.Do(ctx, outbound.Request{
		Method: http.MethodPost,
		// Otherwise a built-in that fails only makes its rule undefined, deny rules too.
		URL:     p.opa.URL + "?strict-builtin-errors=true",
		Header:  http.Header{"Content-Type": {"application/json"}},
		Body:    body,
		Timeout: time.Duration(cmp.Or(p.opa.TimeoutMs, 1000)) * time.Millisecond,
	})
	switch {
	case err != nil:
		return result, err
	case response.Status != http.StatusOK:
		return result, fmt.Errorf("it answered with status %d", response.Status)
	case !json.Valid(response.Body):
		return result, errors.New("its answer is not JSON")
	}
	if result = gjson.GetBytes(response.Body, "result"); !result.Exists() {
		return result, errors.New("nothing is defined at the path of opa.url for this call")
	}
	return result, nil
}
