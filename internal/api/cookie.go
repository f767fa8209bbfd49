package api

import (
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

const (
	sessionCookie = "sahayak_session"
	csrfHeader    = "X-Csrf-Token"
)

var crossOrigin http.CrossOriginProtection

// requireSameOrigin refuses an unsafe request that another site's page has made.
func requireSameOrigin(r *http.Request) error {
	if crossOrigin.Check(r) != nil {
		return &fault.Error{Code: fault.CodeForbidden, Field: "Origin", Message: "only the dashboard's own pages may do this"}
	}
	return nil
}

// signedIn returns the user whose cookie the request carries. The cookie counts
// only beside the CSRF header, so the widget stays anonymous in a browser that
// is signed in.
func (s *Server) signedIn(c *gin.Context) (auth.Principal, error) {
	shown := c.Request.Header[csrfHeader]
	if len(shown) == 0 {
		return auth.Principal{}, nil
	}
	token, _ := c.Cookie(sessionCookie) // a missing cookie opens no session
	session, err := s.Users.Resume(c.Request.Context(), token)
	if err != nil {
		return auth.Principal{}, err
	}
	if c.Request.Method != http.MethodGet && !session.HasCSRFToken(shown[0]) {
		return auth.Principal{}, &fault.Error{Code: fault.CodeForbidden, Field: "X-CSRF-Token", Message: "is not this session's: reload the page"}
	}
	return session.User.Principal(), requireSameOrigin(c.Request)
}

// Browser is what a request tells of the browser that sent it.
type Browser struct {
	token, address string
	https          bool
}

// Resolve implements huma.Resolver.
func (b *Browser) Resolve(ctx huma.Context) []error {
	c := humagin.Unwrap(ctx)
	b.token, _ = c.Cookie(sessionCookie)
	b.address = clientNetwork(c)
	// Anyone may be believed here: a false claim only makes their own cookie stricter.
	b.https = c.Request.TLS != nil || strings.HasPrefix(c.GetHeader("X-Forwarded-Proto"), "https") || strings.HasPrefix(c.GetHeader("Origin"), "https:")
	return nil
}

// cookie holds a session's token, or with "" removes it.
func (b *Browser) cookie(token string) http.Cookie {
	cookie := http.Cookie{
		Name: sessionCookie, Value: token, Path: "/api", MaxAge: int(auth.SessionLifetime.Seconds()),
		HttpOnly: true, Secure: b.https, SameSite: http.SameSiteStrictMode,
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	return cookie
}
