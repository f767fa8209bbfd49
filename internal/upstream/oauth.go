package upstream

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

var errSignIn = errors.New("it needs an OAuth sign-in")

// Grant is what a sign-in leaves: the client as registered, and its tokens.
type Grant struct {
	// SignIn stays the same when the tokens are renewed.
	SignIn string
	Client oauth2.Config
	Token  oauth2.Token
}

func (g *Grant) signIn() string {
	if g == nil {
		return ""
	}
	return g.SignIn
}

func (g *Grant) usable(refused string) bool {
	return g != nil && g.Token.Valid() && g.Token.AccessToken != refused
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
			unlock, err := p.beginEdit(ctx, s.Name)
			if err != nil {
				return nil, err
			}
			defer unlock()
			defer p.disconnect(s) // its sessions may be another account's
			return oauth2.StaticTokenSource(token), p.keep(s, &Grant{rand.Text(), *client, *token})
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
	if grant := s.grant.Load(); grant.usable(refused) {
		return grant.Token.AccessToken, nil
	}
	unlock, err := p.beginEdit(context.Background(), s.Name)
	if err != nil {
		return "", err
	}
	defer unlock()
	grant := s.grant.Load()
	switch {
	case grant.usable(refused): // someone else has just renewed it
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
	return token.AccessToken, p.keep(s, &Grant{grant.SignIn, grant.Client, *token})
}
