package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/oauth2"
)

// bridge carries messages between a client and a gateway, without reading them.
type bridge struct {
	client  sdk.Connection
	gateway *link
	// open holds the ids of the client's unanswered requests, and waiting counts them.
	open    sync.Map
	waiting sync.WaitGroup
}

// Bridge lets a client that speaks only stdio use the gateway at an endpoint. It
// returns once the input has ended and its requests are answered.
func Bridge(ctx context.Context, in io.ReadCloser, out io.WriteCloser, endpoint, key string) (err error) {
	authorized := &http.Client{
		Transport:     &oauth2.Transport{Source: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: key})},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	var b bridge
	if b.client, err = (&sdk.IOTransport{Reader: in, Writer: out}).Connect(ctx); err != nil {
		return err
	}
	defer b.client.Close()
	if b.gateway, err = newLink(ctx, &sdk.StreamableClientTransport{Endpoint: endpoint, HTTPClient: authorized}); err != nil {
		return err
	}
	defer b.gateway.Close()

	ended := make(chan error, 2)
	go func() { ended <- b.carryUp(ctx) }()
	go func() { ended <- b.carryDown(ctx) }()
	if err = <-ended; ctx.Err() != nil {
		err = nil
	}
	return err
}

func (b *bridge) carryUp(ctx context.Context) error {
	for {
		message, err := b.client.Read(ctx)
		if errors.Is(err, io.EOF) {
			b.waiting.Wait()
			return nil
		}
		if err != nil {
			return err
		}
		request, _ := message.(*jsonrpc.Request)
		switch {
		case request == nil || !request.IsCall():
			if b.gateway.current().SessionID() != "" { // without a session, there is nothing that it could be about
				_ = b.gateway.Write(ctx, message) // a broken connection also ends carryDown
			}
		case request.Method == "initialize":
			b.expect(request)
			b.send(ctx, request)
		default:
			b.expect(request)
			go b.send(ctx, request)
		}
	}
}

// expect leaves out a subscription, which is never answered.
func (b *bridge) expect(request *jsonrpc.Request) {
	if request.Method == "subscriptions/listen" {
		return
	}
	b.waiting.Add(1)
	if _, repeated := b.open.LoadOrStore(request.ID, true); repeated {
		b.waiting.Done()
	}
}

func (b *bridge) send(ctx context.Context, request *jsonrpc.Request) {
	if err := b.gateway.Write(ctx, request); err != nil {
		refusal, ok := errors.AsType[*jsonrpc.Error](err)
		if !ok || refusal.Data == nil {
			refusal = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "the gateway did not answer: " + err.Error()}
		}
		_ = b.deliver(ctx, &jsonrpc.Response{ID: request.ID, Error: refusal})
	}
}

func (b *bridge) carryDown(ctx context.Context) error {
	for {
		message, err := b.gateway.Read(ctx)
		if err != nil {
			return fmt.Errorf("the gateway: %w", err)
		}
		if err := b.deliver(ctx, message); err != nil {
			return err
		}
	}
}

func (b *bridge) deliver(ctx context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		if _, expected := b.open.LoadAndDelete(response.ID); expected {
			defer b.waiting.Done()
		}
	}
	return b.client.Write(ctx, message)
}
