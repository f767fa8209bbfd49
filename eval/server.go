package main

import (
	"context"
	"fmt"
	"time"

	"sahayak/eval/measure"
	"sahayak/internal/client"
)

const preflightPause = time.Second

// onServer measures a running server. It only reads, and makes test runs.
func (e *evaluation) onServer(ctx context.Context) (err error) {
	c, err := client.New(e.url, e.key)
	if err != nil {
		return fmt.Errorf("--url and --key: %w", err)
	}
	defer c.Close()
	bot := measure.Bot{Client: c, AgentID: e.agent, Progress: e.progress}
	if err := bot.Preflight(ctx, preflightPause); err != nil {
		return err
	}
	if bot.AgentID == "" {
		if bot.AgentID, err = bot.ActiveAgent(ctx); err != nil {
			return err
		}
	}
	e.results.Agent = bot.AgentID

	if err := e.measureIntents(ctx, bot); err != nil {
		return err
	}
	if e.standard() {
		e.results.Probes, err = measure.ProbeQuietly(ctx, bot)
		return err
	}
	return e.measureSets(ctx, bot)
}

func (e *evaluation) measureIntents(ctx context.Context, bot measure.Bot) (err error) {
	if e.standard() || e.test != "" {
		e.results.Intents, err = measure.Intents(ctx, bot, e.testFile.Name, e.battery.Messages)
	}
	return err
}

func (e *evaluation) measureSets(ctx context.Context, bot measure.Bot) error {
	for _, job := range e.jobs {
		set, err := job(ctx, bot)
		if err != nil {
			return err
		}
		e.results.Sets = append(e.results.Sets, set)
	}
	return nil
}
