package product

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	_ "github.com/mattn/go-sqlite3" // Count reads the database itself
)

// AdminKey is the key of the servers that benchmarks start.
const AdminKey = "benchmark-admin-key-0123456789abcdef"

// Authorization is the header line that carries AdminKey.
const Authorization = "Authorization: Bearer " + AdminKey

var client = &http.Client{Timeout: 10 * time.Minute}

// Sahayak is a fresh installation in a temporary folder.
type Sahayak struct {
	*Process
	binary Binary
	dir    string
	env    []string
}

// Start builds the binary and serves it with default settings, plus the given
// variables. The working directory must be inside the module.
func Start(env ...string) (*Sahayak, error) { return start(Build, env) }

// Start is the package's Start for a binary that is already built.
func (b Binary) Start(env ...string) (*Sahayak, error) {
	return start(func(string) (Binary, error) { return b, nil }, env)
}

func start(build func(dir string) (Binary, error), env []string) (*Sahayak, error) {
	dir, err := os.MkdirTemp("", "sahayak-benchmark")
	if err != nil {
		return nil, err
	}
	s := &Sahayak{dir: dir, env: env}
	if s.binary, err = build(dir); err == nil {
		err = s.launch()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return s, nil
}

func (s *Sahayak) launch() error {
	process, err := s.binary.Serve(s.dir, os.Stderr, s.env...)
	if err == nil {
		s.Process = process
	}
	return err
}

// Restart stops the server and starts it again on the same data.
func (s *Sahayak) Restart() error {
	if err := s.Stop(); err != nil {
		return err
	}
	return s.launch()
}

// WhileStopped stops the server, lets change at its SQLite database, and starts it again.
func (s *Sahayak) WhileStopped(change func(*sql.DB) error) error {
	if err := s.Stop(); err != nil {
		return err
	}
	db, err := s.open("")
	if err != nil {
		return err
	}
	if err := errors.Join(change(db), db.Close()); err != nil {
		return err
	}
	return s.launch()
}

func (s *Sahayak) open(options string) (*sql.DB, error) {
	return sql.Open("sqlite3", "file:"+filepath.Join(s.dir, "sahayak.db")+"?"+options)
}

// Close stops the server and removes its data.
func (s *Sahayak) Close() error { return errors.Join(s.Stop(), os.RemoveAll(s.dir)) }

// Call makes an API call as the admin, and decodes its reply into out unless that is nil.
func (s *Sahayak) Call(method, path, contentType string, body io.Reader, out any) error {
	request, err := http.NewRequest(method, "http://"+s.Address+path, body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+AdminKey)
	request.Header.Set("Content-Type", contentType)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return err
	case response.StatusCode/100 != 2:
		return fmt.Errorf("%s %s: status %d: %s", method, path, response.StatusCode, content)
	case out == nil:
		return nil
	}
	return json.Unmarshal(content, out)
}

// Count returns how many rows a table of the database has.
func (s *Sahayak) Count(table string) (rows int, err error) {
	db, err := s.open("_query_only=true")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	err = db.QueryRow("SELECT COUNT(*) FROM " + table).Scan(&rows)
	return rows, err
}
