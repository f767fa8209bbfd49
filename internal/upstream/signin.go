package upstream

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"golang.org/x/oauth2"

	"sahayak/internal/fault"
)

const (
	signInLifetime = 10 * time.Minute
	// finishLimit is how long a browser waits for the server on which its sign-in began.
	finishLimit = 30 * time.Second
	signInPoll  = 100 * time.Millisecond
)

// A sign-in runs on the server where it began, but the browser may come back to
// any. The two talk through the store, under these names followed by the state.
const (
	underWay = "sign-in under way "
	answered = "sign-in answered "
	ended    = "sign-in ended "
)

// BeginSignIn returns the address at which an operator authorizes the gateway.
// The browser then comes to redirectURL, whose handler calls FinishSignIn.
func (p *Pool) BeginSignIn(name, redirectURL string) (string, error) {
	s, err := p.server(name)
	if err != nil {
		return "", err
	}
	if s.OAuth == nil {
		return "", fault.Invalid("oauth", "is not set for this upstream")
	}
	page, done := make(chan string, 1), make(chan error, 1)
	var answer auth.AuthorizationResult
	visit := func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		address, err := url.Parse(args.URL)
		if err != nil || address.Scheme != "https" && address.Scheme != "http" {
			return nil, errors.New("its authorization endpoint is not a web address")
		}
		state := address.Query().Get("state")
		if err := p.store.Leave(ctx, underWay+state, true, signInLifetime); err != nil {
			return nil, err
		}
		page <- args.URL
		return &answer, p.await(ctx, answered+state, &answer)
	}
	ctx, cancel := context.WithTimeout(context.Background(), signInLifetime)
	go func() {
		defer cancel()
		failure := s.explainSignIn(p.authorize(ctx, s, redirectURL, visit))
		if answer.State == "" {
			done <- signInError(failure)
		} else if err := p.store.Leave(ctx, ended+answer.State, failure, finishLimit); err != nil {
			slog.Warn("the end of a sign-in was not recorded", "upstream", name, "error", err)
		}
	}()
	select {
	case address := <-page:
		return address, nil
	case err := <-done:
		return "", cmp.Or[error](err, fault.New(fault.CodeConflict, "the upstream asked for no sign-in"))
	}
}

// FinishSignIn takes the query with which the browser came back. It works once.
func (p *Pool) FinishSignIn(ctx context.Context, query url.Values) error {
	answer := auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}
	if answer.Code == "" {
		return fault.Invalid("code", "is missing: the sign-in was refused (%.40q)", query.Get("error"))
	}
	if found, err := p.store.Take(ctx, underWay+answer.State, new(bool)); !found {
		return cmp.Or[error](err, fault.Invalid("state", "belongs to no sign-in that is under way"))
	}
	if err := p.store.Leave(ctx, answered+answer.State, answer, finishLimit); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, finishLimit)
	defer cancel()
	var failure string
	if p.await(ctx, ended+answer.State, &failure) != nil {
		failure = "the server on which the sign-in began did not finish it: sign in again"
	}
	return signInError(failure)
}

func (p *Pool) await(ctx context.Context, name string, into any) error {
	for poll := time.Tick(signInPoll); ; {
		if found, err := p.store.Take(ctx, name, into); found || err != nil {
			return err
		}
		select {
		case <-poll:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// explainSignIn words a failure for the operator. It is empty if there was none.
func (s *server) explainSignIn(err error) string {
	if err == nil {
		return ""
	}
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		err = errors.New("the token endpoint refused: " + refusal.ErrorCode) // its body may quote secrets
	}
	return s.explain(err)
}

func signInError(failure string) error {
	if failure == "" {
		return nil
	}
	return fault.New(fault.CodeUnavailable, "%.500s", failure)
}
