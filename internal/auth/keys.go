package auth

import (
	"context"
	"crypto/subtle"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/secret"
)

const (
	// DefaultRatePerMinute limits a key that was made without a rate.
	DefaultRatePerMinute = 12_000
	// RevocationDelay is how long a server may still remember a revoked key.
	RevocationDelay = 500 * time.Millisecond

	keyPrefix         = "shk_"
	minAdminKeyLength = 32
)

// Key is an API key. Only a digest of its secret is stored.
type Key struct {
	Principal
	Hint      string     `json:"hint" doc:"The start of the secret, to recognise it by."`
	CreatedAt time.Time  `json:"createdAt"`
	RevokedAt *time.Time `json:"revokedAt,omitempty"`
}

// KeyStore keeps keys.
type KeyStore interface {
	AddKey(ctx context.Context, key Key, digest []byte) error
	// KeyByDigest fails with not found for an unknown or revoked key.
	KeyByDigest(ctx context.Context, digest []byte) (Key, error)
	Keys(ctx context.Context) ([]Key, error)
	LimitKey(ctx context.Context, id string, limits ModelLimits) error
	RevokeKey(ctx context.Context, id string, at time.Time) error
}

// Keys makes, checks and revokes API keys.
type Keys struct {
	store  KeyStore
	now    func() time.Time
	admin  []byte
	recent *otter.Cache[string, Principal]
}

// NewKeys returns Keys that also accept adminKey, unless it is empty.
func NewKeys(store KeyStore, adminKey string, now func() time.Time) (*Keys, error) {
	keys := &Keys{store: store, now: now, recent: otter.Must(&otter.Options[string, Principal]{
		MaximumSize:      10_000,
		ExpiryCalculator: otter.ExpiryWriting[string, Principal](RevocationDelay * 4 / 5),
	})}
	if adminKey != "" {
		if len(adminKey) < minAdminKeyLength {
			return nil, fmt.Errorf("SAHAYAK_ADMIN_KEY must have at least %d characters", minAdminKeyLength)
		}
		keys.admin = secret.Digest(adminKey)
	}
	return keys, nil
}

// IsKey reports whether the principal is a key, and not a person who signed in.
func (p Principal) IsKey() bool { return p.ID == adminKeyHolder.ID || strings.HasPrefix(p.ID, "key_") }

var adminKeyHolder = Principal{ID: "admin_key", Name: "the admin key", Scopes: []Scope{Admin}}

// Authenticate returns the holder of a secret.
func (k *Keys) Authenticate(ctx context.Context, token string) (Principal, error) {
	digest := secret.Digest(token)
	if subtle.ConstantTimeCompare(digest, k.admin) == 1 {
		return adminKeyHolder, nil
	}
	if holder, ok := k.recent.GetIfPresent(string(digest)); ok {
		return holder, nil
	}
	key, err := k.store.KeyByDigest(ctx, digest)
	if fault.Is(err, fault.CodeNotFound) {
		return Principal{}, fault.New(fault.CodeUnauthorized, "the key is unknown or revoked")
	}
	if err == nil {
		k.recent.Set(string(digest), key.Principal)
	}
	return key.Principal, err
}

// Create makes a key for holder and returns its secret, which cannot be had again.
// A key without scopes can only run messages.
func (k *Keys) Create(ctx context.Context, holder Principal) (key Key, token string, err error) {
	if holder.Name = strings.TrimSpace(holder.Name); holder.Name == "" || len(holder.Name) > 100 {
		return Key{}, "", fault.Invalid("name", "must have 1 to 100 characters")
	}
	for _, scope := range holder.Scopes {
		if !slices.Contains(Scopes, scope) {
			return Key{}, "", fault.Invalid("scopes", "%.40q is not one of %v", scope, Scopes)
		}
	}
	if len(holder.Agents) > 0 && slices.Contains(holder.Scopes, Admin) {
		return Key{}, "", fault.Invalid("agents", "an admin key can make other keys, so it cannot be tied to agents")
	}
	if len(holder.Agents) > 0 && slices.Contains(holder.Scopes, Metrics) {
		return Key{}, "", fault.Invalid("agents", "metrics cover every agent, so their key cannot be tied to some")
	}
	if len(holder.Purpose) > 100 {
		return Key{}, "", fault.Invalid("purpose", "must have at most 100 characters")
	}
	if holder.RatePerMinute < 0 {
		return Key{}, "", fault.Invalid("ratePerMinute", "must not be negative")
	}
	if err := holder.ModelLimits.validate(); err != nil {
		return Key{}, "", err
	}
	if len(holder.Scopes) == 0 {
		holder.Scopes = []Scope{Run}
	}
	if holder.RatePerMinute == 0 {
		holder.RatePerMinute = DefaultRatePerMinute
	}
	holder.ID, token = ident.Random("key"), keyPrefix+secret.Token()
	key = Key{Principal: holder, Hint: token[:len(keyPrefix)+4], CreatedAt: k.now().UTC()}
	return key, token, k.store.AddKey(ctx, key, secret.Digest(token))
}

// List returns every key, oldest first.
func (k *Keys) List(ctx context.Context) ([]Key, error) { return k.store.Keys(ctx) }

// Revoke ends a key, and returns once every server has forgotten it.
func (k *Keys) Revoke(ctx context.Context, id string) error {
	if err := k.store.RevokeKey(ctx, id, k.now().UTC()); err != nil {
		return err
	}
	k.recent.InvalidateAll()
	time.Sleep(RevocationDelay)
	return nil
}
