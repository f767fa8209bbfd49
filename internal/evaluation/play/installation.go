package play

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"sync/atomic"
	"time"

	"sahayak/internal/app"
	"sahayak/internal/client"
)

// Installation is the whole product on loopback, cut off from every other server.
type Installation struct {
	// Client holds the admin key.
	Client *client.Client

	product *app.App
	// ahead is how far its clock is from the real one.
	ahead atomic.Int64
}

// Install runs an installation while use works with it. Without a DataDir it
// gets a folder that is deleted afterwards.
func Install(ctx context.Context, config app.Config, use func(*Installation) error) (err error) {
	if config.DataDir == "" {
		if config.DataDir, err = os.MkdirTemp("", "sahayak-eval"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(config.DataDir)) }()
	}
	in := &Installation{}
	config.AdminKey, config.Offline = rand.Text()+rand.Text(), true
	config.Now = func() time.Time { return time.Now().Add(time.Duration(in.ahead.Load())) }
	if in.product, err = app.Open(ctx, config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, in.product.Close()) }()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	if in.Client, err = client.New("http://"+listener.Addr().String(), config.AdminKey); err != nil {
		return errors.Join(err, listener.Close())
	}

	serving, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() { served <- in.product.Serve(serving, listener) }()
	err = use(in)
	in.Client.Close()
	stop()
	return errors.Join(err, <-served)
}
