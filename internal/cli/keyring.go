package cli

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/auth"
	"sahayak/internal/client"
	"sahayak/internal/store"
)

// keyring is an installation's keys, reached through its database or its server.
type keyring interface {
	Create(ctx context.Context, holder auth.Principal) (key auth.Key, token string, err error)
	List(ctx context.Context) ([]auth.Key, error)
	Limit(ctx context.Context, id string, limits auth.ModelLimits) error
	Revoke(ctx context.Context, id string) error
	// String says where the keys are.
	String() string
}

type issuedKey struct {
	auth.Key
	Token string `json:"key"`
}

// withKeys runs a command on the database if --data names one or nothing names a
// server, and otherwise on the server.
func withKeys(config *app.Config, do func(*cobra.Command, []string, keyring) error) func(*cobra.Command, []string) error {
	onServer := withClient(func(cmd *cobra.Command, args []string, c *client.Client) error { return do(cmd, args, servedKeys{c}) })
	onDatabase := withStore(config, func(cmd *cobra.Command, args []string, db *store.Store) error {
		keys, err := auth.NewKeys(db, "", config.Now)
		if err != nil {
			return err
		}
		return do(cmd, args, storedKeys{keys, config.DataDir})
	})
	return func(cmd *cobra.Command, args []string) error {
		switch serverTyped := typed(cmd, "url") || typed(cmd, "profile") || typed(cmd, "key-file"); {
		case serverTyped && typed(cmd, "data"):
			return misuse(errors.New("name a database with --data, or a server, but not both"))
		case !serverTyped && cmd.Flag("data").Changed:
			return onDatabase(cmd, args)
		}
		if target, err := findServer(cmd); err == nil && target == (profile{}) {
			return onDatabase(cmd, args)
		}
		return onServer(cmd, args)
	}
}

type storedKeys struct {
	*auth.Keys
	folder string
}

func (k storedKeys) String() string { return "the database in " + k.folder }

func (k storedKeys) Limit(ctx context.Context, id string, limits auth.ModelLimits) error {
	err := k.Keys.Limit(ctx, id, limits)
	if err == nil {
		time.Sleep(auth.RevocationDelay) // by then a running server has them
	}
	return err
}

type servedKeys struct{ c *client.Client }

func (k servedKeys) String() string { return "the server at " + k.c.URL }

func (k servedKeys) Create(ctx context.Context, holder auth.Principal) (auth.Key, string, error) {
	issued, err := client.Send[issuedKey](ctx, k.c, http.MethodPost, "/api/keys", struct {
		auth.Principal
		ID string `json:"id,omitempty"` // the server's to choose
	}{Principal: holder})
	return issued.Key, issued.Token, err
}

func (k servedKeys) List(ctx context.Context) ([]auth.Key, error) {
	return client.All[auth.Key](ctx, k.c, "/api/keys")
}

func (k servedKeys) Limit(ctx context.Context, id string, limits auth.ModelLimits) error {
	_, err := client.Send[client.Nothing](ctx, k.c, http.MethodPut, client.Path("/api/keys/%s/model-limits", id), limits)
	return err
}

func (k servedKeys) Revoke(ctx context.Context, id string) error {
	_, err := client.Send[client.Nothing](ctx, k.c, http.MethodDelete, client.Path("/api/keys/%s", id), nil)
	return err
}
