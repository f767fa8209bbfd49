package auth

import (
	"context"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"sahayak/internal/customer"
	"sahayak/internal/fault"
	"sahayak/internal/secret"
)

// IdentityStore keeps each agent's identity secret, encrypted.
type IdentityStore interface {
	// IdentitySecret returns "" for an agent that has none.
	IdentitySecret(ctx context.Context, agentID string) (string, error)
	SetIdentitySecret(ctx context.Context, agentID, value string) error
}

// Identities lets a store's own server vouch for the customer in a browser, by
// signing who they are as a JSON Web Token.
type Identities struct {
	Store IdentityStore
	Now   func() time.Time
}

type identityClaims struct {
	jwt.RegisteredClaims
	Phone string `json:"phone"`
	Email string `json:"email"`
}

// Rotate gives an agent a new secret, which ends every token signed with the old.
func (i Identities) Rotate(ctx context.Context, agentID string) (string, error) {
	value := "shi_" + secret.Token()
	return value, i.Store.SetIdentitySecret(ctx, agentID, value)
}

// Verify returns the customer whom a token names.
func (i Identities) Verify(ctx context.Context, agentID, token string) (customer.Contact, error) {
	key, err := i.Store.IdentitySecret(ctx, agentID)
	if err != nil {
		return customer.Contact{}, err
	}
	refuse := func(cause string) (customer.Contact, error) {
		return customer.Contact{}, &fault.Error{Code: fault.CodeUnauthorized, Field: "identity", Message: cause}
	}
	if key == "" {
		return refuse("the agent has no identity secret")
	}
	var claims identityClaims
	_, err = jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return []byte(key), nil },
		jwt.WithValidMethods([]string{"HS256"}), jwt.WithExpirationRequired(), jwt.WithTimeFunc(i.Now), jwt.WithLeeway(time.Minute))
	if err != nil {
		return refuse(err.Error())
	}
	contact := customer.Contact{ID: claims.Subject, Phone: claims.Phone, Email: claims.Email}
	if contact.IsZero() {
		return refuse("the token has no sub, phone or email")
	}
	return contact, nil
}
