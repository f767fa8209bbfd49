package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"

	"github.com/spf13/cobra"

	"sahayak/internal/app"
	"sahayak/internal/auth"
	"sahayak/internal/demo"
	"sahayak/internal/llm"
	"sahayak/internal/logging"
)

func serveCommand(config *app.Config) *cobra.Command {
	var listen, logFormat, logLevel string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server",
		Long: "Run the server. The first start creates the database and a demo store.\n\n" +
			"Two secrets are variables only: SAHAYAK_ADMIN_KEY and SAHAYAK_MASTER_KEY.\n" +
			"OPENROUTER_API_KEY and OPENROUTER_MODEL together add a model provider.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			log, err := logging.New(cmd.ErrOrStderr(), logFormat, logLevel)
			if err != nil {
				return err
			}
			slog.SetDefault(log)
			if config.PublicRatePerMinute < 1 {
				return errors.New("--public-rate must be at least 1")
			}
			if config.MaxConnections < 64 {
				return errors.New("--max-connections must be at least 64")
			}
			if err := config.Retention.Validate(); err != nil {
				return err
			}
			if config.Providers, err = llm.FromEnvironment(os.Getenv); err != nil {
				return err
			}
			if err = serve(cmd.Context(), *config, listen, cmd.OutOrStdout()); err == nil {
				slog.Info("stopped")
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&listen, "listen", "127.0.0.1:8080", "`host:port` to serve on")
	flags.StringSliceVar(&config.AllowHosts, "allow-hosts", nil, "private `hosts` or ranges that outbound calls may reach")
	flags.StringSliceVar(&config.TrustedProxies, "trusted-proxies", nil, "`addresses` or ranges of proxies whose X-Forwarded-For is believed")
	flags.StringSliceVar(&config.ContextFolders, "context-folders", nil, "`folders` whose files may be given to outside agents as context")
	flags.IntVar(&config.PublicRatePerMinute, "public-rate", app.DefaultPublicRate, "`requests` a minute from one address without a key")
	flags.IntVar(&config.MaxConnections, "max-connections", app.DefaultMaxConnections, "`number` of open connections, which also sizes the limits on requests in flight")
	flags.StringVar(&config.PlannerMode, "planner-mode", "auto", "`mode` of the planner: auto, model or local")
	flags.StringVar(&config.PlannerModel, "planner-model", llm.Auto, "`name` of the model that the planner asks")
	flags.StringVar(&config.MCPCommands, "mcp-commands", "", "JSON `file` of the MCP servers to run as commands")
	flags.StringVar(&logFormat, "log-format", "text", "`format` of the log on standard error: text or json")
	flags.StringVar(&logLevel, "log-level", "info", "least `level` to log: debug, info, warn or error")
	flags.DurationVar(&config.Drain, "drain", 0, "`time` to go on serving after SIGTERM, while /readyz turns a load balancer away")
	retentionFlags(flags, &config.Retention)
	return cmd
}

// serve runs the server until ctx ends, and returns once all is committed.
func serve(ctx context.Context, config app.Config, listen string, banner io.Writer) (err error) {
	go limitMemory(ctx)
	// Listening comes first, so that a port in use fails at once.
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen)", err)
	}
	defer listener.Close()
	a, err := app.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	setupToken, err := a.Users.SetupToken(ctx)
	if err != nil {
		return err
	}
	slog.Info("started", "version", app.Version(), "listen", listener.Addr().String(), "pid", os.Getpid())
	defer context.AfterFunc(ctx, func() { slog.Info("stopping", "cause", context.Cause(ctx).Error()) })()
	welcome(banner, a, baseURL(listener), config.DataDir, setupToken)
	return a.Serve(ctx, listener)
}

func baseURL(listener net.Listener) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + address.String()
}

func welcome(w io.Writer, a *app.App, url, dataDir, setupToken string) {
	if a.Store.Shared() {
		dataDir = "PostgreSQL"
	}
	fmt.Fprintf(w, "Sahayak is serving on %s, with its data in %s\n", url, dataDir)
	if setupToken != "" {
		fmt.Fprintf(w, "\nCreate the first admin (the link works once, for %.0f hours):\n\n  %s/setup#%s\n", auth.SetupLifetime.Hours(), url, setupToken)
	}
	if store, err := a.Agents.Get(demo.AgentID); err == nil && store.Settings.Public {
		fmt.Fprintf(w, "\nChat with the demo store:\n\n  %s/demo\n", url)
		fmt.Fprintf(w, "\nOr ask it from here:\n\n  curl -s %s/api/run -H 'Content-Type: application/json' -d '%s'\n\n",
			url, `{"agentId":"demo","message":"Where is my order ORD-12345?"}`)
	}
}
