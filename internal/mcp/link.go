package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// link is a connection to the gateway that opens a new session when its own has
// been idle too long, or the server has restarted. A stdio client knows of no
// sessions, so it cannot do that itself.
type link struct {
	transport sdk.Transport

	mu         sync.Mutex
	connection sdk.Connection
	initialize *jsonrpc.Request
}

func newLink(ctx context.Context, transport sdk.Transport) (*link, error) {
	connection, err := transport.Connect(ctx)
	return &link{transport: transport, connection: connection}, err
}

func (l *link) current() sdk.Connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.connection
}

func (l *link) Close() error { return l.current().Close() }

func (l *link) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		connection := l.current()
		message, err := connection.Read(ctx)
		if err == nil || !l.renew(ctx, connection, err) {
			return message, err
		}
	}
}

// Write may send a message twice: one that met no session was not acted on.
func (l *link) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.Method == "initialize" {
		l.mu.Lock()
		l.initialize = request
		l.mu.Unlock()
	}
	connection := l.current()
	err := connection.Write(ctx, message)
	if errors.Is(err, sdk.ErrSessionMissing) && l.renew(ctx, connection, err) {
		return l.current().Write(ctx, message)
	}
	return err
}

// renew reports whether a connection that has failed has a successor.
func (l *link) renew(ctx context.Context, failed sdk.Connection, cause error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.connection != failed {
		return true
	}
	if !errors.Is(cause, sdk.ErrSessionMissing) || failed.SessionID() == "" {
		return false
	}
	next, err := l.transport.Connect(ctx)
	if err != nil {
		return false
	}
	if l.greet(ctx, next) != nil {
		_ = next.Close()
		return false
	}
	l.connection = next
	_ = failed.Close()
	return true
}

// greet repeats the client's handshake, whose answer the client has had.
func (l *link) greet(ctx context.Context, connection sdk.Connection) error {
	if err := connection.Write(ctx, l.initialize); err != nil {
		return err
	}
	if _, err := connection.Read(ctx); err != nil {
		return err
	}
	return connection.Write(ctx, &jsonrpc.Request{Method: "notifications/initialized", Params: json.RawMessage(`{}`)})
}
