// Command throughput measures /api/run beside NLP.js and a bare Gin JSON handler,
// over loopback, and checks that every run was stored. Run it from the
// repository's root; it needs Linux and Node.js.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"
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
	history     = flag.Int("runs", 0, "also measure a server that has so many runs stored; a million take 1.4 GB of disk")
	postgres    = flag.Bool("postgres", false, "also measure one server, and two, on PostgreSQL")
	serveBare   = flag.String("serve-bare", "", "only serve the bare handler at this `address`")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *serveBare != "" {
		log.Fatal(bareServer().Run(*serveBare))
	}
	var b bench
	if err := errors.Join(b.run(), b.close()); err != nil {
		log.Fatal(err)
	}
}

// bench is the workloads of one run, and the servers behind them.
type bench struct {
	answered, mix []string
	workloads     []*workload
	cleanups      []func() error
}

func (b *bench) run() error {
	sahayak, err := b.start()
	if err != nil {
		return err
	}
	if err := fillStore(sahayak); err != nil {
		return err
	}
	questions, mix, err := chooseMessages()
	if err != nil {
		return err
	}
	if b.answered, err = simplyAnswered(sahayak, questions); err != nil {
		return err
	}
	b.mix = mix
	log.Printf("%d different answered messages, %d in the mix", len(b.answered), len(mix))

	nlpjs, err := b.addPeers()
	if err != nil {
		return err
	}
	ours := b.add("SQLite", nlpjs, sahayak.Process)
	if *history > 0 {
		err = b.addWithHistory(ours)
	}
	if *postgres && err == nil {
		err = b.addOnPostgres(ours)
	}
	if err != nil {
		return err
	}
	if err := compare(b.workloads); err != nil {
		return err
	}
	sent := len(questions)
	for _, w := range ours {
		sent += w.sent()
	}
	return checkAftermath(sahayak, sent)
}

func (b *bench) start(env ...string) (*product.Sahayak, error) {
	sahayak, err := product.Start(env...)
	if err == nil {
		b.cleanups = append(b.cleanups, sahayak.Close)
	}
	return sahayak, err
}

// addPeers adds the bare handler's workload, and returns those of NLP.js.
func (b *bench) addPeers() ([]*workload, error) {
	bare, err := launchBare()
	if err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, bare.Stop)
	nlpjs, err := launchNLPJS()
	if err != nil {
		return nil, err
	}
	b.cleanups = append(b.cleanups, nlpjs.Stop)
	classifying := b.firstMessages("NLP.js", nlpjs)
	b.workloads = slices.Concat(b.firstMessages("bare Gin", bare)[:1], classifying)
	return classifying, nil
}

func (b *bench) firstMessages(system string, servers ...*product.Process) []*workload {
	return []*workload{
		{system: system, name: "answered messages", servers: servers, step: cycle(b.answered)},
		{system: system, name: "the same, never twice", servers: servers, step: cycleRecased(b.answered)},
		{system: system, name: "all intents", servers: servers, step: cycle(b.mix)},
	}
}

// add adds every workload for an installation, each to be compared with the peer in its place.
func (b *bench) add(system string, peers []*workload, servers ...*product.Process) []*workload {
	added := append(b.firstMessages(system, servers...), &workload{system: system, name: "six-turn conversations", servers: servers, step: conversation})
	for i, peer := range peers {
		added[i].peer = peer
	}
	b.workloads = append(b.workloads, added...)
	return added
}

func (b *bench) close() (err error) {
	for _, cleanup := range slices.Backward(b.cleanups) {
		err = errors.Join(err, cleanup())
	}
	return err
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
