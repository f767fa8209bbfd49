// Command bifrostpeer puts Bifrost's core library behind a plain HTTP handler.
// Its arguments are the address to serve at and the provider's address.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"

	bifrost "github.com/maximhq/bifrost/core"
	"github.com/maximhq/bifrost/core/providers/openai"
	"github.com/maximhq/bifrost/core/schemas"
)

// account has one OpenAI provider, with Bifrost's default settings.
type account struct{ baseURL string }

func (account) GetConfiguredProviders() ([]schemas.ModelProvider, error) {
	return []schemas.ModelProvider{schemas.OpenAI}, nil
}

var keys = []schemas.Key{{ID: "key", Value: *schemas.NewSecretVar("none"), Models: schemas.WhiteList{"*"}, Weight: 1}}

func (account) GetKeysForProvider(context.Context, schemas.ModelProvider) ([]schemas.Key, error) {
	return keys, nil
}

func (a account) GetConfigForProvider(schemas.ModelProvider) (*schemas.ProviderConfig, error) {
	network := schemas.DefaultNetworkConfig
	network.BaseURL = a.baseURL
	return &schemas.ProviderConfig{NetworkConfig: network, ConcurrencyAndBufferSize: schemas.DefaultConcurrencyAndBufferSize}, nil
}

func main() {
	core, err := bifrost.Init(context.Background(), schemas.BifrostConfig{
		Account: account{"http://" + os.Args[2]}, Logger: bifrost.NewDefaultLogger(schemas.LogLevelError),
	})
	if err != nil {
		log.Fatal(err)
	}
	log.Fatal(http.ListenAndServe(os.Args[1], http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := complete(core, w, r); err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
		}
	})))
}

func complete(core *bifrost.Bifrost, w http.ResponseWriter, r *http.Request) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	var in openai.OpenAIChatRequest
	if err := schemas.Unmarshal(body, &in); err != nil {
		return err
	}
	ctx, cancel := schemas.NewBifrostContextWithCancel(context.Background())
	defer cancel()
	request := in.ToBifrostChatRequest(ctx)
	request.Provider = schemas.OpenAI

	if !in.IsStreamingRequested() {
		reply, failure := core.ChatCompletionRequest(ctx, request)
		if failure != nil {
			return fmt.Errorf("%+v", failure.Error)
		}
		w.Header().Set("Content-Type", "application/json")
		return write(w, "%s", reply)
	}
	chunks, failure := core.ChatCompletionStreamRequest(ctx, request)
	if failure != nil {
		return fmt.Errorf("%+v", failure.Error)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for chunk := range chunks {
		if err := write(w, "data: %s\n\n", chunk.BifrostChatResponse); err != nil {
			return err
		}
		// Chunks that are ready together leave together, as they do from Sahayak.
		if len(chunks) == 0 {
			w.(http.Flusher).Flush()
		}
	}
	_, err = io.WriteString(w, "data: [DONE]\n\n")
	return err
}

func write(w io.Writer, format string, reply *schemas.BifrostChatResponse) error {
	encoded, err := schemas.Marshal(reply)
	if err == nil {
		_, err = fmt.Fprintf(w, format, encoded)
	}
	return err
}
