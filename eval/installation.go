package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net"

	"sahayak/eval/client"
	"sahayak/eval/measure"
	"sahayak/internal/app"
	"sahayak/internal/demo"
)

// serve runs the product on loopback while use talks to its demo agent. Opening
// the same folder as another variant trains only the models that differ.
func (e *evaluation) serve(ctx context.Context, dir string, variant measure.Variant, use func(measure.Bot) error) (err error) {
	key := rand.Text() + rand.Text()
	end := e.progress.Begin("Starting: "+variant.Name, 0)
	product, err := app.Open(ctx, app.Config{DataDir: dir, AdminKey: key, Ablation: variant.Off})
	end()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, product.Close()) }()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}

	serving, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() { served <- product.Serve(serving, listener) }()
	c := client.New("http://"+listener.Addr().String(), key)
	err = use(measure.Bot{Client: c, AgentID: demo.AgentID, Progress: e.progress})
	c.Close()
	stop()
	return errors.Join(err, <-served)
}
