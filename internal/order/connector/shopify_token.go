package connector

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"sahayak/internal/httpcall"
	"sahayak/internal/keylock"
	"sahayak/internal/outbound"
)

// renewEarly keeps a token from expiring on its way to the store.
const renewEarly = time.Minute

// shopifyTokens supplies an app's fixed token, or else those that its client
// credentials are granted.
type shopifyTokens struct {
	endpoint    string
	credentials httpcall.Credentials

	turns   keylock.Map // guards the rest, and lets a waiting lookup give up
	token   string
	expires time.Time // zero if Shopify did not say
}

// use calls send with a token, and once more with a new one if that is refused.
func (t *shopifyTokens) use(ctx context.Context, l *lookup, send func(token string) (outbound.Response, error)) (outbound.Response, error) {
	if fixed := t.credentials[AccessToken]; fixed != "" {
		return send(string(fixed))
	}
	for refused := ""; ; {
		token, err := t.current(ctx, l, refused)
		if err != nil {
			return outbound.Response{}, err
		}
		response, err := send(token)
		if response.Status != http.StatusUnauthorized || refused != "" {
			return response, err
		}
		refused = token
	}
}

// current renews the token if need be. Lookups that meet the same dead token
// share one renewal.
func (t *shopifyTokens) current(ctx context.Context, l *lookup, refused string) (string, error) {
	unlock, err := t.turns.Lock(ctx, "")
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	defer unlock()
	if t.token == "" || t.token == refused || !t.expires.IsZero() && time.Until(t.expires) < renewEarly {
		err = t.renew(ctx, l)
	}
	return t.token, err
}

func (t *shopifyTokens) renew(ctx context.Context, l *lookup) error {
	form := url.Values{
		"grant_type":    {"client_credentials"},
		"client_id":     {string(t.credentials[ClientID])},
		"client_secret": {string(t.credentials[ClientSecret])},
	}
	response, err := l.send(ctx, outbound.Request{
		Method: http.MethodPost, URL: t.endpoint, Body: []byte(form.Encode()),
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Accept": {"application/json"}},
	})
	if err != nil {
		return err
	}
	if response.Status == http.StatusBadRequest {
		return failure(ErrCredentials, "Shopify granted no token; check %s and %s, and that the app is installed in this store", ClientID, ClientSecret)
	}
	var grant struct {
		AccessToken string `json:"access_token"`
		ExpiresIn   int32  `json:"expires_in"`
	}
	if err := decode(response, &grant); err != nil {
		return err
	}
	if grant.AccessToken == "" {
		return failure(ErrAddress, "its reply holds no access token")
	}
	t.token, t.expires = grant.AccessToken, time.Time{}
	if grant.ExpiresIn > 0 {
		t.expires = time.Now().Add(time.Duration(grant.ExpiresIn) * time.Second)
	}
	return nil
}
