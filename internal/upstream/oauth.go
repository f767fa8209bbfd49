package upstream

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"sahayak/internal/fault"
)

const signInLifetime = 10 * time.Minute

var errSignIn = errors.New("it needs an OAuth sign-in")

// Grant is what a sign-in leaves: the client as registered, and its tokens.
type Grant struct {
	Client oauth2.Config
	Token  oauth2.Token
}

// signIn is an authorization that waits for the operator's browser to come back.
type signIn struct {
	answer chan auth.AuthorizationResult
	done   chan error
}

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
	flow, page := &signIn{make(chan auth.AuthorizationResult, 1), make(chan error, 1)}, make(chan string, 1)
	visit := func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
		address, err := url.Parse(args.URL)
		if err != nil || address.Scheme != "https" && address.Scheme != "http" {
			return nil, errors.New("its authorization endpoint is not a web address")
		}
		state := address.Query().Get("state")
		p.signIns.Store(state, flow)
		defer p.signIns.Delete(state)
		page <- args.URL
		select {
		case answer := <-flow.answer:
			return &answer, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), signInLifetime)
	go func() {
		defer cancel()
		err := p.authorize(ctx, s, redirectURL, visit)
		if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
			err = errors.New("the token endpoint refused: " + refusal.ErrorCode) // its body may quote secrets
		}
		if err != nil {
			err = fault.New(fault.CodeUnavailable, "%.500s", s.explain(err))
		}
		flow.done <- err
	}()
	select {
	case address := <-page:
		return address, nil
	case err := <-flow.done:
		return "", cmp.Or[error](err, fault.New(fault.CodeConflict, "the upstream asked for no sign-in"))
	}
}

// FinishSignIn takes the query with which the browser came back. It works once.
func (p *Pool) FinishSignIn(query url.Values) error {
	if query.Get("code") == "" {
		return fault.Invalid("code", "is missing: the sign-in was refused (%.40q)", query.Get("error"))
	}
	waiting, found := p.signIns.LoadAndDelete(query.Get("state"))
	if !found {
		return fault.Invalid("state", "belongs to no sign-in that is under way")
	}
	flow := waiting.(*signIn)
	flow.answer <- auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}
	return <-flow.done
}

func (p *Pool) oauthClient() *http.Client {
	client := *p.client
	client.Timeout = connectTimeout
	return &client
}

func (p *Pool) authorize(ctx context.Context, s *server, redirectURL string, visit auth.AuthorizationCodeFetcher) error {
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL: redirectURL, AuthorizationCodeFetcher: visit, RequestRefreshToken: true, AcceptUnadvertisedIss: true, Client: p.oauthClient(),
		NewTokenSource: func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			defer p.disconnect(s) // its sessions may be another account's
			return oauth2.StaticTokenSource(token), p.keep(s, &Grant{*client, *token})
		},
	}
	if s.OAuth.ClientID == "" {
		config.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName: "Sahayak", RedirectURIs: []string{redirectURL}, GrantTypes: []string{"authorization_code", "refresh_token"},
		}}
	} else {
		config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: s.OAuth.ClientID, Issuer: s.OAuth.Issuer}
		if s.secrets.ClientSecret != "" {
			config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: s.secrets.ClientSecret}
		}
	}
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	// The refusal of a request without a token says where to get one.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL, strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping"}`))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	challenge, err := config.Client.Do(request)
	if err != nil {
		return err
	}
	defer challenge.Body.Close()
	return handler.Authorize(ctx, request, challenge)
}

// keep stores a grant, unless the upstream has been changed or deleted meanwhile.
func (p *Pool) keep(s *server, grant *Grant) error {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if p.servers[s.Name] != s {
		return errors.New("its settings have just changed")
	}
	s.grant.Store(grant)
	return p.store.SaveUpstream(context.Background(), s.stored(grant))
}

// accessToken renews a token that has expired or was refused. No caller's context
// bounds that: a refresh token may work only once, so its successor must be stored.
func (p *Pool) accessToken(s *server, refused string) (string, error) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	grant := s.grant.Load()
	switch {
	case grant != nil && grant.Token.Valid() && grant.Token.AccessToken != refused:
		return grant.Token.AccessToken, nil
	case grant == nil || grant.Token.RefreshToken == "":
		return "", errSignIn
	}
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, p.oauthClient())
	token, err := grant.Client.TokenSource(ctx, &oauth2.Token{RefreshToken: grant.Token.RefreshToken}).Token()
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok && refusal.ErrorCode == "invalid_grant" {
		return "", cmp.Or(p.keep(s, nil), errSignIn)
	}
	if err != nil {
		return "", errors.New("its OAuth token could not be refreshed")
	}
	return token.AccessToken, p.keep(s, &Grant{grant.Client, *token})
}
