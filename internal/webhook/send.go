package webhook

import (
	"context"
	"net/http"
	"time"

	"github.com/riverqueue/river"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/logging"
	"sahayak/internal/outbound"
)

const (
	attemptTimeout = 15 * time.Second
	// pollInterval bounds how long a new delivery waits. River's listener would be
	// quicker, but queries SQLite's one writer connection twenty times a second.
	pollInterval = 500 * time.Millisecond
	maxSenders   = 32
)

// Job asks for a delivery to be sent until it is delivered or has failed. A job
// from before the delivery's latest replay does nothing.
type Job struct {
	Delivery ident.ID `json:"delivery"`
	Replays  int      `json:"replays"`
}

// Kind implements river.JobArgs.
func (Job) Kind() string { return "webhook" }

// Run sends deliveries until ctx ends. On a server that is alone, River starts
// only once there is an endpoint, so an installation without webhooks never polls.
func (s *Service) Run(ctx context.Context) error {
	endpoints, err := s.store.Endpoints(ctx)
	if err != nil {
		return err
	}
	if len(endpoints) == 0 && !s.store.Shared() {
		select {
		case <-s.needed:
		case <-ctx.Done():
			return nil
		}
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.work))
	jobs, err := river.NewClient(s.store.JobDriver(), &river.Config{
		Workers:           workers,
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: maxSenders}},
		PollOnly:          true,
		FetchPollInterval: pollInterval,
		JobTimeout:        2 * attemptTimeout,
		SoftStopTimeout:   time.Second,
		// An attempt that a crash cut short is made again after this long.
		RescueStuckJobsAfter: 3 * attemptTimeout,
		// The delivery is the record, not the job.
		CompletedJobRetentionPeriod: time.Minute,
		Logger:                      logging.Warnings(),
	})
	if err != nil {
		return err
	}
	if err := jobs.Start(ctx); err != nil {
		return err
	}
	<-jobs.Stopped()
	return nil
}

// work makes one attempt. The endpoint's failures snooze the job, which leaves
// River's own retries for failures of ours.
func (s *Service) work(ctx context.Context, job *river.Job[Job]) error {
	d, err := s.store.Delivery(ctx, job.Args.Delivery)
	if fault.Is(err, fault.CodeNotFound) {
		return nil // deleted with its endpoint
	}
	if err != nil || d.Status != Pending || d.Replays != job.Args.Replays {
		return err
	}
	if err := s.attempt(ctx, &d); err != nil {
		return err
	}
	if err := s.store.SaveAttempt(ctx, d); err != nil || d.NextAttemptAt == nil {
		return err
	}
	return river.JobSnooze(max(d.NextAttemptAt.Sub(s.now()), 0))
}

func (s *Service) attempt(ctx context.Context, d *Delivery) error {
	e, err := s.store.Endpoint(ctx, d.EndpointID)
	if err != nil {
		return err
	}
	if !e.Enabled {
		d.Status, d.LastError, d.NextAttemptAt = Failed, "the webhook is disabled", nil
		return nil
	}
	header, err := e.Secrets.sign(d.ID.String(), d.Body, s.now())
	if err != nil {
		return err
	}
	response, err := s.client.Do(ctx, outbound.Request{Method: http.MethodPost, URL: e.URL, Header: header, Body: d.Body, Timeout: attemptTimeout})
	if err != nil && ctx.Err() != nil {
		return ctx.Err() // the server is stopping, which is not the endpoint's failure
	}
	if d.record(response, err, s.now()); response.Status != http.StatusGone {
		return nil
	}
	_, err = s.store.UpdateEndpoint(ctx, e.ID, func(stored *Endpoint) error {
		stored.Enabled = stored.Enabled && stored.URL != e.URL
		return nil
	})
	return err
}
