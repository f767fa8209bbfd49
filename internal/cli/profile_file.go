package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// profile is a server and the key for it.
type profile struct {
	URL string `json:"url"`
	Key string `json:"key,omitempty"`
}

// profileFile is the user's saved profiles.
type profileFile struct {
	Current  string             `json:"current,omitempty"`
	Profiles map[string]profile `json:"profiles"`
	path     string
}

// readProfiles returns no profiles if there is no file, or no home for one.
func readProfiles() (*profileFile, error) {
	file := &profileFile{path: os.Getenv("SAHAYAK_CONFIG")}
	if dir, err := os.UserConfigDir(); err == nil {
		file.path = cmp.Or(file.path, filepath.Join(dir, "sahayak", "profiles.json"))
	}
	info, err := os.Stat(file.path)
	if errors.Is(err, fs.ErrNotExist) {
		return file, nil
	} else if err != nil {
		return nil, err
	}
	if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
		return nil, fmt.Errorf("%s holds keys, and others can open it: run chmod 600 on it", file.path)
	}
	content, err := os.ReadFile(file.path)
	if err == nil {
		err = json.Unmarshal(content, file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.path, err)
	}
	return file, nil
}

func (f *profileFile) save() error {
	if f.path == "" {
		return errors.New("there is no home folder for the profiles: name a file in SAHAYAK_CONFIG")
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	return replaceFile(f.path, 0o600, func(w io.Writer) error { return writeJSON(w, f, "  ") })
}

func (f *profileFile) find(name string) (profile, error) {
	found, ok := f.Profiles[name]
	if !ok {
		return found, fmt.Errorf("there is no profile %q: see sahayak profiles list", name)
	}
	return found, nil
}

// chosenProfile returns the named profile, or else the current one, or else none.
func chosenProfile(name string) (profile, error) {
	file, err := readProfiles()
	if err != nil || name == "" && file.Current == "" {
		return profile{}, err
	}
	return file.find(cmp.Or(name, file.Current))
}
