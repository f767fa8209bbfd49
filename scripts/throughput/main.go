// Command throughput measures /api/run beside NLP.js and a bare Gin JSON handler,
// over loopback, and checks that every run was stored. Run it from the
// repository's root; it needs Node.js.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"time"

	"sahayak/scripts/internal/product"
)

var (
	connections = flag.Int("connections", 64, "open connections")
	duration    = flag.Duration("duration", 3*time.Second, "length of each round")
	rounds      = flag.Int("rounds", 3, "rounds of each workload; the median counts")
	faqs        = flag.Int("faqs", 0, "FAQs to add to the demo's")
	orders      = flag.Int("orders", 100_000, "orders to import")
	messages    = flag.String("messages", "", "JSON Lines `file` whose text fields are sent, in place of the corpus's examples")
	serveBare   = flag.String("serve-bare", "", "only serve the bare handler at this `address`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	run := benchmark
	if *serveBare != "" {
		run = func() error { return bareServer().Run(*serveBare) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func benchmark() (err error) {
	sahayak, err := product.Start()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sahayak.Close()) }()
	bare, err := launchBare()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bare.Stop()) }()

	nlpjs, err := launchNLPJS()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, nlpjs.Stop()) }()

	if err := fillStore(sahayak); err != nil {
		return err
	}
	questions, mix, err := chooseMessages()
	if err != nil {
		return err
	}
	answered, err := simplyAnswered(sahayak, questions)
	if err != nil {
		return err
	}
	log.Printf("%d different answered messages, %d in the mix", len(answered), len(mix))
	var (
		floor        = &workload{name: "bare Gin handler", address: bare.Address, step: cycle(answered)}
		peerAnswered = &workload{name: "NLP.js, answered messages", address: nlpjs.Address, step: cycle(answered)}
		peerMix      = &workload{name: "NLP.js, all intents", address: nlpjs.Address, step: cycle(mix)}
		ours         = []*workload{
			{name: "answered messages", address: sahayak.Address, step: cycle(answered), peer: peerAnswered},
			{name: "all intents", address: sahayak.Address, step: cycle(mix), peer: peerMix},
			{name: "six-turn conversations", address: sahayak.Address, step: conversation},
		}
	)
	if err := compare(append([]*workload{floor, peerAnswered, peerMix}, ours...)); err != nil {
		return err
	}
	sent := len(questions)
	for _, w := range ours {
		sent += w.sent()
	}
	return checkAftermath(sahayak, sent)
}

func checkAftermath(sahayak *product.Sahayak, sent int) error {
	memory, err := sahayak.PeakMemory()
	if err != nil {
		return err
	}
	if err := sahayak.Restart(); err != nil {
		return err
	}
	stored, err := sahayak.Count("runs")
	if err != nil {
		return err
	}
	fmt.Printf("\nruns stored: %d of %d\npeak resident memory: %.0f MB\nrestart: %v\n", stored, sent, memory, sahayak.StartTime.Round(time.Millisecond))
	if stored != sent {
		return errors.New("runs were lost")
	}
	return nil
}
