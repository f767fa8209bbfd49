package secret

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

const minMasterKeyLength = 32

// KeyStore holds the data key, sealed under the master key. Everything else is
// sealed under the data key, so a new master key rewrites one row.
type KeyStore interface {
	// DataKey returns nil if none is stored yet.
	DataKey(ctx context.Context) ([]byte, error)
	// SwapDataKey stores next if previous is still what is stored.
	SwapDataKey(ctx context.Context, previous, next []byte) error
}

// Unlock returns the Vault of the stored data key.
//
// The master key is given, or else read from file, which is created only for a
// database that has no data key yet. Either may list several keys, separated
// by commas: the first is the current one, and the rest are being rotated out.
func Unlock(ctx context.Context, keys KeyStore, given, file string) (*Vault, error) {
	sealed, err := keys.DataKey(ctx)
	if err != nil {
		return nil, err
	}
	masters, err := masterKeys(given, file, sealed == nil)
	if err != nil {
		return nil, err
	}
	if sealed == nil {
		dataKey := []byte(Token())
		return NewVault(dataKey), keys.SwapDataKey(ctx, nil, masters[0].Seal(dataKey))
	}
	for i, master := range masters {
		dataKey, err := master.Open(sealed)
		if err != nil {
			continue
		}
		if i > 0 {
			err = keys.SwapDataKey(ctx, sealed, masters[0].Seal(dataKey))
		}
		return NewVault(dataKey), err
	}
	return nil, fmt.Errorf("the master key does not open this database: restore the right %s or set SAHAYAK_MASTER_KEY to it", file)
}

func masterKeys(given, file string, mayCreate bool) ([]*Vault, error) {
	if given == "" {
		content, err := os.ReadFile(file)
		switch {
		case errors.Is(err, fs.ErrNotExist) && mayCreate:
			content = []byte(Token() + "\n")
			err = writeDurably(file, content)
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("the master key of this database is missing: restore %s or set SAHAYAK_MASTER_KEY", file)
		}
		if err != nil {
			return nil, fmt.Errorf("master key: %w", err)
		}
		given = string(content)
	}
	var masters []*Vault
	for key := range strings.SplitSeq(given, ",") {
		if key = strings.TrimSpace(key); len(key) < minMasterKeyLength {
			return nil, fmt.Errorf("a master key must have at least %d characters", minMasterKeyLength)
		}
		masters = append(masters, NewVault([]byte(key)))
	}
	return masters, nil
}

// writeDurably puts the key on disk before the database comes to depend on it.
func writeDurably(file string, content []byte) error {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	return errors.Join(err, f.Sync(), f.Close())
}

// Token returns 260 random bits as text.
func Token() string { return strings.ToLower(rand.Text() + rand.Text()) }
