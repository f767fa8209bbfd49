package api

import (
	"context"
	"net/http"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
)

type sessionView struct {
	User        *UserView `json:"user" doc:"Null if nobody is signed in."`
	CSRFToken   string    `json:"csrfToken" doc:"Send it as X-CSRF-Token with every request; without it the cookie is ignored."`
	SetupNeeded bool      `json:"setupNeeded" doc:"There is no user yet."`
}

func viewSession(session auth.Session) sessionView {
	return sessionView{User: new(viewUser(session.User)), CSRFToken: session.CSRFToken()}
}

type login struct {
	Email    string `json:"email" required:"true" maxLength:"1000"`
	Password string `json:"password" required:"true" maxLength:"1000"`
}

type firstAdmin struct {
	Token    string `json:"token" required:"true" doc:"From the link that the server printed."`
	Name     string `json:"name" required:"true"`
	Email    string `json:"email" required:"true"`
	Password string `json:"password" required:"true"`
}

type passwordChange struct {
	Current  string `json:"current" required:"true" maxLength:"1000"`
	Password string `json:"password" required:"true"`
}

// FromBrowser is a request with a body, for a handler that deals in cookies.
type FromBrowser[T any] struct {
	Browser
	Body T
}

type sessionStarted struct {
	Cookie http.Cookie `header:"Set-Cookie"`
	Body   sessionView
}

type sessionEnded struct {
	Cookie http.Cookie `header:"Set-Cookie"`
}

func (s *Server) sessionRoutes() {
	handle(s, route{"GET /api/session", "getSession", signingIn, "Say who is signed in"}, s.getSession)
	register(s, route{"POST /api/session", "signIn", signingIn, "Sign in"},
		func(ctx context.Context, in *FromBrowser[login]) (*sessionStarted, error) {
			session, err := s.Users.SignIn(ctx, in.Body.Email, in.Body.Password, in.address)
			return &sessionStarted{in.cookie(session.Token), viewSession(session)}, err
		})
	register(s, route{"POST /api/setup", "setUp", signingIn, "Create the first admin, and sign in"}, s.setUp)
	register(s, route{"DELETE /api/session", "signOut", anyUser, "Sign out"},
		func(ctx context.Context, in *Browser) (*sessionEnded, error) {
			return &sessionEnded{in.cookie("")}, s.Users.SignOut(ctx, in.token)
		}, changesNothing)
	handleEmpty(s, route{"PUT /api/session/password", "changePassword", anyUser, "Change your password, which ends your other sessions"},
		func(ctx context.Context, in *FromBrowser[passwordChange]) error {
			session, err := s.Users.Resume(ctx, in.token)
			if err != nil {
				return err
			}
			changeOf(ctx).Summary = "Changed their password"
			return s.Users.ChangePassword(ctx, session, in.Body.Current, in.Body.Password, in.address)
		})
}

func (s *Server) getSession(ctx context.Context, in *Browser) (view sessionView, err error) {
	switch session, err := s.Users.Resume(ctx, in.token); {
	case err == nil:
		return viewSession(session), nil
	case !fault.Is(err, fault.CodeUnauthorized):
		return view, err
	}
	view.SetupNeeded, err = s.Users.SetupNeeded(ctx)
	return view, err
}

func (s *Server) setUp(ctx context.Context, in *FromBrowser[firstAdmin]) (*sessionStarted, error) {
	session, err := s.Users.Setup(ctx, in.Body.Token, auth.Profile{Name: in.Body.Name, Email: in.Body.Email, Password: in.Body.Password})
	change := changeOf(ctx)
	change.ActorID, change.Actor, change.Summary = session.User.ID, session.User.Name, "Became the first admin"
	return &sessionStarted{in.cookie(session.Token), viewSession(session)}, err
}
