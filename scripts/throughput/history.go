package main

import (
	"log"
	"time"
)

// addWithHistory adds a server whose log holds a month of messages of all intents.
func (b *bench) addWithHistory(peers []*workload) error {
	sahayak, err := b.start()
	if err != nil {
		return err
	}
	if err := fillStore(sahayak); err != nil {
		return err
	}
	if _, err := simplyAnswered(sahayak, b.mix); err != nil {
		return err
	}
	started := time.Now()
	if err := sahayak.FillLog(*history); err != nil {
		return err
	}
	stored, err := sahayak.Count("runs")
	log.Printf("%d runs stored in %v; the server starts in %v", stored, time.Since(started).Round(time.Second), sahayak.StartTime.Round(time.Millisecond))
	b.add("SQLite, long log", peers, sahayak.Process)
	return err
}
