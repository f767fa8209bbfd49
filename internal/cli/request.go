package cli

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
)

// fetch makes a request, and shows that it is waiting if that takes long.
func fetch[T any](cmd *cobra.Command, c *client.Client, request client.Request) (verbatim[T], error) {
	defer startProgress(cmd, "Waiting for the server", 0).stop()
	return client.Do[verbatim[T]](cmd.Context(), c, request)
}

// call makes a request and shows its reply.
func call[T any](cmd *cobra.Command, c *client.Client, request client.Request, forPeople func(*page, T)) error {
	reply, err := fetch[T](cmd, c, request)
	if err != nil {
		return err
	}
	return show(cmd, reply, func(p *page) { forPeople(p, reply.is) })
}

// slow marks a request that may have to train an agent.
func slow(request client.Request) client.Request {
	request.Timeout = client.LongTimeout
	return request
}

func get(path string) client.Request { return client.Request{Path: path} }

func post(path string, body any) client.Request {
	return client.Request{Method: http.MethodPost, Path: path, Body: body}
}

// verbatim is a reply of which a command reads a part, and --json prints all.
type verbatim[T any] struct {
	is  T
	raw json.RawMessage
}

func (v *verbatim[T]) UnmarshalJSON(data []byte) error {
	v.raw = bytes.Clone(data)
	return json.Unmarshal(data, &v.is)
}

func (v verbatim[T]) MarshalJSON() ([]byte, error) { return v.raw.MarshalJSON() }
