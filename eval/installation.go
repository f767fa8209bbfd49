package main

import (
	"context"
	"sync"

	"sahayak/eval/measure"
	"sahayak/internal/app"
	"sahayak/internal/demo"
	"sahayak/internal/evaluation/play"
)

// serve runs the product on loopback while use talks to it. Opening the same
// folder as another variant trains only the models that differ.
func (e *evaluation) serve(ctx context.Context, dir string, variant measure.Variant, use func(*play.Installation) error) error {
	started := sync.OnceFunc(e.progress.Begin("Starting: "+variant.Name, 0))
	defer started()
	return play.Install(ctx, app.Config{DataDir: dir, Ablation: variant.Off}, func(own *play.Installation) error {
		started()
		return use(own)
	})
}

func (e *evaluation) demoOf(own *play.Installation) measure.Bot {
	return measure.Bot{Client: own.Client, AgentID: demo.AgentID, Progress: e.progress}
}
