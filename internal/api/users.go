package api

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sahayak/internal/auth"
)

// UserView is a user, with what their role lets them do.
type UserView struct {
	auth.User
	Scopes []auth.Scope `json:"scopes"`
}

func viewUser(user auth.User) UserView { return UserView{user, user.Role.Scopes()} }

// UserPath names a user.
type UserPath struct {
	ID string `path:"id"`
}

type updateUser struct {
	UserPath
	Browser
	Body auth.Profile
}

func (s *Server) userRoutes() {
	handle(s, route{"GET /api/users", "listUsers", auth.Admin, "List users"}, s.listUsers)
	handle(s, route{"POST /api/users", "createUser", auth.Admin, "Add a user"},
		func(ctx context.Context, in *struct{ Body auth.Profile }) (UserView, error) {
			user, err := s.Users.Create(ctx, in.Body)
			describeUser(ctx, "Added", user)
			return viewUser(user), err
		}, created)
	handle(s, route{"GET /api/users/{id}", "getUser", auth.Admin, "Get a user"},
		func(ctx context.Context, in *UserPath) (UserView, error) {
			user, err := s.Users.Get(ctx, in.ID)
			return viewUser(user), err
		})
	for method, id := range map[string]string{"PUT": "updateUser", "PATCH": "patchUser"} {
		handle(s, route{method + " /api/users/{id}", id, auth.Admin, "Change the fields that are sent"}, s.updateUser)
	}
	handleEmpty(s, route{"DELETE /api/users/{id}", "deleteUser", auth.Admin, "Remove a user"},
		func(ctx context.Context, in *UserPath) error {
			user, err := s.Users.Get(ctx, in.ID)
			if err != nil {
				return err
			}
			describeUser(ctx, "Removed", user)
			return s.Users.Delete(ctx, in.ID)
		})
}

func (s *Server) listUsers(ctx context.Context, in *struct{ Paging }) (page[UserView], error) {
	users, err := s.Users.List(ctx)
	var views []UserView
	for _, user := range users {
		views = append(views, viewUser(user))
	}
	slices.SortFunc(views, func(a, b UserView) int { return strings.Compare(a.Email, b.Email) })
	return pageThrough(views, in.Paging, func(v UserView) string { return v.Email }), err
}

func (s *Server) updateUser(ctx context.Context, in *updateUser) (UserView, error) {
	user, err := s.Users.Update(ctx, in.ID, in.Body, in.token)
	verb := "Changed"
	if in.Body.Password != "" {
		verb = "Set a new password for"
	}
	describeUser(ctx, verb, user)
	return viewUser(user), err
}

func describeUser(ctx context.Context, verb string, user auth.User) {
	changeOf(ctx).Summary = fmt.Sprintf("%s the user %s (%s)", verb, user.Name, user.Role)
}
