package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"sahayak/eval/conversations"
	"sahayak/eval/measure"
	"sahayak/eval/report"
	"sahayak/internal/agent"
	"sahayak/internal/evaluation/play"
)

// onOwnInstallation measures a fresh installation, which it is free to change.
func (e *evaluation) onOwnInstallation(ctx context.Context) (err error) {
	dir, err := os.MkdirTemp("", "sahayak-eval")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := e.serve(ctx, dir, measure.Variants[0], func(own *play.Installation) error { return e.measureAll(ctx, own) }); err != nil {
		return err
	}
	if !e.ablation || !e.standard() && e.test == "" && e.faqs == "" {
		return nil
	}
	return e.ablate(ctx, dir, measure.Variants)
}

func (e *evaluation) measureAll(ctx context.Context, own *play.Installation) error {
	demo := e.demoOf(own)
	training, err := e.createAgents(ctx, demo)
	if err != nil {
		return err
	}
	e.results.Agent = e.battery.IntentAgent
	if err := e.measureIntents(ctx, demo.As(e.battery.IntentAgent)); err != nil {
		return err
	}
	if e.train != "" {
		e.results.Intents.TrainingSeconds = training.Seconds()
	}
	if e.standard() || e.faqs != "" {
		set, err := measure.FAQs(ctx, demo.As(e.battery.FAQAgent), e.battery.Queries)
		if err != nil {
			return err
		}
		set.File = e.queryFile.Name
		e.results.Sets = append(e.results.Sets, set)
	}
	if !e.standard() {
		return e.measureSets(ctx, demo)
	}
	if err := e.probe(ctx, demo); err != nil {
		return err
	}
	return e.playConversations(ctx, own)
}

// createAgents makes the battery's agents, and returns how long --train took.
func (e *evaluation) createAgents(ctx context.Context, demo measure.Bot) (training time.Duration, err error) {
	b := &e.battery
	if b.ProbeAgent, err = demo.NewAgent(ctx, "Guard probes", agent.StoreTemplate); err != nil {
		return 0, err
	}
	if b.FAQAgent, err = demo.NewAgent(ctx, "FAQ sheet", agent.StoreTemplate); err != nil {
		return 0, err
	}
	if err := demo.As(b.FAQAgent).Import(ctx, "knowledge", e.sheetFile); err != nil {
		return 0, err
	}
	if e.train == "" {
		b.IntentAgent = demo.AgentID
		return 0, nil
	}
	if b.IntentAgent, err = demo.NewAgent(ctx, "Own intents", agent.BlankTemplate); err != nil {
		return 0, err
	}
	defer e.progress.Begin("Training on "+e.train, 0)()
	began := time.Now()
	err = demo.As(b.IntentAgent).Import(ctx, "intents", e.trainFile)
	return time.Since(began), err
}

func (e *evaluation) probe(ctx context.Context, demo measure.Bot) error {
	quiet, err := measure.ProbeQuietly(ctx, demo)
	if err != nil {
		return err
	}
	// The demo store has a greeting and FAQs, so not answering with them is a failure.
	for i := range quiet {
		if quiet[i].Status == report.Skipped {
			quiet[i].Status = report.Failed
		}
	}
	templates, err := measure.ProbeTemplate(ctx, demo.As(e.battery.ProbeAgent))
	e.results.Probes = slices.Concat(templates, quiet)
	return err
}

func (e *evaluation) playConversations(ctx context.Context, own *play.Installation) error {
	defer e.progress.Begin("Scripted conversations", 0)()
	reports, err := conversations.Play(ctx, own, "")
	for _, scored := range reports {
		for _, result := range scored.Cases {
			check := report.Check{Name: result.ID, Status: report.Passed, Details: result.Failures()}
			if len(check.Details) > 0 {
				check.Status = report.Failed
			}
			e.results.Conversations = append(e.results.Conversations, check)
		}
	}
	return err
}

// ablate runs the battery on each variant of the installation in dir.
func (e *evaluation) ablate(ctx context.Context, dir string, variants []measure.Variant) error {
	for _, variant := range variants {
		if err := e.serve(ctx, dir, variant, func(own *play.Installation) error {
			defer e.progress.Begin("Ablation: "+variant.Name, 0)()
			demo := e.demoOf(own)
			demo.Progress = &measure.Progress{}
			figures, err := e.battery.Run(ctx, demo)
			e.results.Ablation = append(e.results.Ablation, report.Variant{Name: variant.Name, Figures: figures})
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}
