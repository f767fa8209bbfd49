package secret_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sahayak/internal/secret"
)

func TestTextIsReadButNeverWritten(t *testing.T) {
	var settings struct{ Keys map[string]secret.Text }
	if err := json.Unmarshal([]byte(`{"keys":{"token":"hunter2"}}`), &settings); err != nil || settings.Keys["token"] != "hunter2" {
		t.Fatalf("the value was not read: %v", err)
	}
	var out bytes.Buffer
	_ = json.NewEncoder(&out).Encode(settings)
	for _, format := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
		fmt.Fprintf(&out, format+"\n", settings)
	}
	for _, handler := range []slog.Handler{slog.NewTextHandler(&out, nil), slog.NewJSONHandler(&out, nil)} {
		slog.New(handler).Info("saved", "all", settings, "one", settings.Keys["token"])
	}
	if strings.Contains(out.String(), "hunter2") {
		t.Errorf("the value was written:\n%s", &out)
	}
}

func TestVault(t *testing.T) {
	vault, other, plain := secret.NewVault([]byte("one")), secret.NewVault([]byte("two")), []byte("9876543210")
	sealed := vault.Seal(plain)
	if got, err := vault.Open(sealed); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("got %q, %v", got, err)
	}
	if bytes.Contains(sealed, plain) || bytes.Equal(sealed, vault.Seal(plain)) {
		t.Error("the ciphertext tells of the text")
	}
	damaged := [][]byte{other.Seal(plain)}
	for i := range sealed {
		changed := bytes.Clone(sealed)
		changed[i] ^= 1
		damaged = append(damaged, changed, sealed[:i])
	}
	for _, ciphertext := range damaged {
		if _, err := vault.Open(ciphertext); !errors.Is(err, secret.ErrWrongKey) {
			t.Errorf("%x: got %v", ciphertext, err)
		}
	}
	if hash := vault.Hash("a"); !bytes.Equal(hash, secret.NewVault([]byte("one")).Hash("a")) || bytes.Equal(hash, other.Hash("a")) {
		t.Error("a hash must depend on the key, and on nothing else but the value")
	}
}

type keyRow struct{ sealed []byte }

func (k *keyRow) DataKey(context.Context) ([]byte, error) { return k.sealed, nil }

func (k *keyRow) SwapDataKey(_ context.Context, previous, next []byte) error {
	if !bytes.Equal(previous, k.sealed) {
		return errors.New("changed meanwhile")
	}
	k.sealed = next
	return nil
}

func TestTheMasterKeyIsMadeOnceAndCanBeRotated(t *testing.T) {
	keys, file := &keyRow{}, filepath.Join(t.TempDir(), "master.key")
	vault, err := secret.Unlock(t.Context(), keys, "", file)
	if err != nil {
		t.Fatal(err)
	}
	sealed := vault.Seal([]byte("data"))
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the key file is %v, %v", info, err)
	}
	first, _ := os.ReadFile(file)
	second := secret.Token()
	for _, given := range []string{"", second + ", " + string(first), second} {
		if vault, err = secret.Unlock(t.Context(), keys, given, file); err == nil {
			_, err = vault.Open(sealed)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	_ = os.Remove(file)
	for given, want := range map[string]string{string(first): "does not open", "short": "at least 32", "": "is missing"} {
		if _, err := secret.Unlock(t.Context(), keys, given, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("a new key was made for a database that has one")
	}
}
