package app

import (
	"cmp"
	"path/filepath"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/llm"
	"sahayak/internal/nlu/faq"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/privacy"
)

// DefaultPublicRate is how many requests a minute one address may make without a
// key. A mobile network puts many customers behind one address.
const DefaultPublicRate = 1800

// DefaultMaxConnections is sized for 200 MB of memory.
const DefaultMaxConnections = 1024

// Config is how an installation is set up. Only DataDir is required.
type Config struct {
	DataDir string
	// Database is the URL of a PostgreSQL database, to use in place of SQLite.
	Database  string
	AdminKey  string
	MasterKey string
	// AllowHosts are the private hosts and ranges that outbound calls may reach.
	AllowHosts          []string
	TrustedProxies      []string
	PublicRatePerMinute int
	MaxConnections      int
	// ContextFolders are the only folders whose files outside agents may be given.
	ContextFolders []string
	// Providers serve models beside those that are stored.
	Providers []llm.Provider
	// PlannerMode is auto, model or local; PlannerModel is the model that it asks.
	PlannerMode, PlannerModel string
	// MCPCommands is the file that lists the MCP servers to run as commands.
	MCPCommands string
	// NoMigrationBackup says that the operator takes their own before an upgrade.
	NoMigrationBackup bool
	// Drain is how long Serve goes on serving, while not ready, once it is told to stop.
	Drain     time.Duration
	Retention privacy.Retention
	// Offline makes every outbound call fail.
	Offline bool
	// ModelCache lets installations in one process share trained models.
	ModelCache *agent.ModelCache
	// Now is time.Now unless a test sets it.
	Now      func() time.Time
	Ablation Ablation
}

func (c Config) withDefaults() Config {
	if c.Now == nil {
		c.Now = time.Now
	}
	c.ModelCache = cmp.Or(c.ModelCache, new(agent.ModelCache))
	c.MaxConnections = cmp.Or(c.MaxConnections, DefaultMaxConnections)
	c.PublicRatePerMinute = cmp.Or(c.PublicRatePerMinute, DefaultPublicRate)
	return c
}

// DatabasePath is where the SQLite database is, or will be.
func (c Config) DatabasePath() string { return filepath.Join(c.DataDir, "sahayak.db") }

// Ablation switches parts off, so that an evaluation can measure what each adds.
type Ablation struct {
	Intent            intent.Options
	FAQ               faq.Options
	NoSafety, NoGuard bool
}
