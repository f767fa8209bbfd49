package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"sahayak/internal/api"
	"sahayak/internal/capacity"
)

// shutdownGrace is how long requests in flight get to finish.
const shutdownGrace = 20 * time.Second

// Serve answers on the listener until ctx ends. It then drains, and lets requests
// in flight finish. It does not close the App.
func (a *App) Serve(ctx context.Context, listener net.Listener) error {
	listener = capacity.Listen(listener, capacity.Limits{Connections: a.config.MaxConnections, Refusal: api.Refusal(), Tick: time.Second})
	server := &http.Server{
		Handler:           a.Handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(a.stop)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	a.ready.draining.Store(true)
	if a.config.Drain > 0 {
		// Clients must come back through the load balancer, which is about to look away.
		server.SetKeepAlivesEnabled(false)
		time.Sleep(a.config.Drain)
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return errors.Join(err, server.Close())
	}
	return nil
}
