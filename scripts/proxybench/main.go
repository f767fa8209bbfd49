// Command proxybench measures /v1/chat/completions beside a direct call, a bare
// reverse proxy, Portkey and Bifrost core, all in front of one stand-in provider.
//
// Portkey listens on every interface, so the whole run takes place in a network
// namespace that has only loopback. It needs Linux, unshare, ip and npm.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"text/tabwriter"
	"time"

	"sahayak/scripts/internal/load"
)

var (
	connections = flag.Int("connections", 16, "open connections")
	duration    = flag.Duration("duration", 2*time.Second, "length of each round")
	rounds      = flag.Int("rounds", 3, "rounds for each gateway; the median counts")

	// The command runs itself again in these roles.
	peers    = flag.String("isolated-with", "", "internal: measure, with the peers built in this `folder`")
	serve    = flag.String("serve", "", "internal: only serve at this `address`")
	upstream = flag.String("upstream", "", "internal: serve as a reverse proxy to this `address`, not as the provider")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	run := isolate
	if *serve != "" {
		run = serveRole
	} else if *peers != "" {
		run = benchmark
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func benchmark() (err error) {
	if *rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	var lineup lineup
	defer func() { err = errors.Join(err, lineup.stop()) }()
	if err := lineup.start(); err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "reply\tgateway\trequests/s\tshare of direct\tSahayak is\tmedian\t99th\tpeak MB")
	sent := 0
	for _, kind := range []string{"plain", "streamed"} {
		results, err := measure(lineup.gateways, kind == "streamed")
		if err != nil {
			return err
		}
		direct, ours := results[0], results[len(results)-1]
		for _, r := range ours {
			sent += r.Requests
		}
		for i, g := range lineup.gateways {
			memory, err := g.PeakMemory()
			if err != nil {
				return err
			}
			r := load.Middle(results[i][1:])
			fmt.Fprintf(table, "%s\t%s\t%.0f\t%.3f\t%.2f×\t%v\t%v\t%.0f\n", kind, g.name, r.PerSecond,
				r.PerSecond/load.Middle(direct[1:]).PerSecond, load.Middle(ours[1:]).PerSecond/r.PerSecond,
				r.Median.Round(10*time.Microsecond), r.P99.Round(10*time.Microsecond), memory)
		}
	}
	return errors.Join(table.Flush(), lineup.checkLog(sent))
}

// measure returns each gateway's rounds, of which the first is a warm-up. The
// gateways take turns, so that a busy moment does not fall on one alone.
func measure(gateways []gateway, stream bool) ([][]load.Result, error) {
	body := fmt.Appendf(nil, `{"model":%q,"stream":%t,"messages":[{"role":"system","content":"You answer for a shop."},`+
		`{"role":"user","content":"How long does delivery to Pune take?"}]}`, model, stream)
	results := make([][]load.Result, len(gateways))
	for round := range 1 + *rounds {
		log.Printf("stream: %t, round %d of %d", stream, round, *rounds)
		for i, g := range gateways {
			request := load.Post("/v1/chat/completions", body, g.headers...)
			result, err := load.Run(g.Address, *connections, *duration, func(c *load.Conn, _ int) error {
				reply, err := c.Send(request)
				if err == nil && (!bytes.Contains(reply, []byte(lastWord)) || stream && !bytes.Contains(reply, []byte("[DONE]"))) {
					err = fmt.Errorf("the answer is not whole: %.300s", reply)
				}
				return err
			})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", g.name, err)
			}
			results[i] = append(results[i], result)
		}
	}
	return results, nil
}
