package llm

import (
	"context"
	"net/http"
	"time"

	"sahayak/internal/llm/wire"
)

// attempt is a call's turn at one target.
type attempt struct {
	*Call
	target
	began        time.Time
	firstContent time.Duration

	reply  []byte
	usage  wire.Usage
	stream wire.Stream
}

func (a *attempt) make(ctx context.Context) *wire.Error {
	path, body, err := a.dialect.Encode(&a.request, a.model.ID)
	if err != nil {
		return a.explain(err)
	}
	read := a.readWhole
	if a.request.Stream {
		read = a.readStream
	}
	return a.exchange(ctx, a.router.outbound, http.MethodPost, path, body, read)
}

func (a *attempt) readWhole(body *replyBody) error {
	all, err := body.all()
	if err != nil {
		return err
	}
	reply, err := wire.ReadReply(a.dialect, a.request.Endpoint, all)
	a.reply, a.usage = reply.Body, reply.Usage
	return err
}

func (a *attempt) readStream(body *replyBody) error {
	body.beforeWait = func() error { return hungUp(a.Sink.Flush()) }
	err := a.stream.Relay(&a.request, a.dialect.Events(), body, func(events []byte) error {
		if a.firstContent == 0 {
			a.firstContent, a.Detail.Served = time.Since(a.began), a.served()
		}
		if a.keep {
			a.reply = append(a.reply, events...)
		}
		return hungUp(a.Sink.Send(events))
	})
	if a.usage, a.said = a.stream.Usage, a.stream.Text; err == nil {
		body.finish()
	}
	return err
}

func hungUp(err error) error {
	if err != nil {
		return errHungUp
	}
	return nil
}

// charge puts the attempt's cost on the call. Where the provider did not count,
// it estimates.
func (a *attempt) charge() {
	if a.usage == (wire.Usage{}) {
		a.usage.Input, a.Detail.Estimated = estimateTokens(len(a.request.Body)), true
		if a.request.Stream {
			a.usage.Output = estimateTokens(len(a.said))
		} else {
			a.usage.Output = estimateTokens(len(wire.Reply{Body: a.reply}.Text()))
		}
	}
	a.Detail.Served = a.served()
	a.Detail.InputTokens, a.Detail.OutputTokens, a.Detail.Cost = a.usage.Input, a.usage.Output, a.model.cost(a.usage)
}

func estimateTokens(bytes int) int64 { return int64(bytes+3) / 4 }
