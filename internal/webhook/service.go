package webhook

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"github.com/riverqueue/river/riverdriver"

	"sahayak/internal/fault"
	"sahayak/internal/ident"
	"sahayak/internal/outbound"
)

// maxEndpoints bounds what one event adds to its transaction.
const maxEndpoints = 20

// Store keeps endpoints, deliveries and the jobs that send them.
type Store interface {
	JobDriver() riverdriver.Driver[*sql.Tx]
	// Shared reports whether another server may add an endpoint.
	Shared() bool

	Endpoints(ctx context.Context) ([]Endpoint, error)
	Endpoint(ctx context.Context, id string) (Endpoint, error)
	AddEndpoint(ctx context.Context, e Endpoint) error
	// UpdateEndpoint applies change to the endpoint as it is stored, in one transaction.
	UpdateEndpoint(ctx context.Context, id string, change func(*Endpoint) error) (Endpoint, error)

	Delivery(ctx context.Context, id ident.ID) (Delivery, error)
	// QueueDelivery queues an event for one endpoint, whatever it subscribes to.
	QueueDelivery(ctx context.Context, endpointID string, event Event) (Delivery, error)
	// ReplayDelivery starts a delivery's schedule again.
	ReplayDelivery(ctx context.Context, endpointID string, id ident.ID) (Delivery, error)
	// SaveAttempt stores how d stands, unless it has been replayed meanwhile.
	SaveAttempt(ctx context.Context, d Delivery) error
}

// Service manages endpoints and, while Run runs, sends their deliveries.
type Service struct {
	store  Store
	client *outbound.Client
	now    func() time.Time

	// needed is closed by need, once there is an endpoint.
	needed chan struct{}
	need   func()
}

// NewService returns a Service that sends through client.
func NewService(store Store, client *outbound.Client, now func() time.Time) *Service {
	needed := make(chan struct{})
	return &Service{store: store, client: client, now: now, needed: needed, need: sync.OnceFunc(func() { close(needed) })}
}

// Create adds an endpoint with a new secret.
func (s *Service) Create(ctx context.Context, settings Settings) (Endpoint, error) {
	if err := settings.validate(); err != nil {
		return Endpoint{}, err
	}
	existing, err := s.store.Endpoints(ctx)
	if err != nil {
		return Endpoint{}, err
	}
	if len(existing) >= maxEndpoints {
		return Endpoint{}, fault.New(fault.CodeConflict, "there are already %d webhooks, which is the limit", maxEndpoints)
	}
	s.need()
	e := Endpoint{ID: ident.Random("hook"), Settings: settings, CreatedAt: s.now().UTC(), Secrets: Secrets{Current: newSecret()}}
	return e, s.store.AddEndpoint(ctx, e)
}

// Update changes an endpoint's settings. Pending deliveries follow a new URL.
func (s *Service) Update(ctx context.Context, id string, change func(Settings) (Settings, error)) (Endpoint, error) {
	return s.store.UpdateEndpoint(ctx, id, func(e *Endpoint) (err error) {
		if e.Settings, err = change(e.Settings); err != nil {
			return err
		}
		return e.validate()
	})
}

// Rotate gives an endpoint a new secret. The one before it signs too, for a day.
func (s *Service) Rotate(ctx context.Context, id string) (Endpoint, error) {
	return s.store.UpdateEndpoint(ctx, id, func(e *Endpoint) error {
		e.Secrets = e.Secrets.rotated(s.now())
		return nil
	})
}

// SendTest queues a Test event for an endpoint.
func (s *Service) SendTest(ctx context.Context, id string) (Delivery, error) {
	if err := s.requireEnabled(ctx, id); err != nil {
		return Delivery{}, err
	}
	return s.store.QueueDelivery(ctx, id, Event{Type: Test, Timestamp: s.now().UTC(), Data: struct{}{}})
}

// Replay sends a delivery again now, whatever its status, with a full set of retries.
func (s *Service) Replay(ctx context.Context, endpointID string, id ident.ID) (Delivery, error) {
	if err := s.requireEnabled(ctx, endpointID); err != nil {
		return Delivery{}, err
	}
	return s.store.ReplayDelivery(ctx, endpointID, id)
}

func (s *Service) requireEnabled(ctx context.Context, id string) error {
	e, err := s.store.Endpoint(ctx, id)
	if err == nil && !e.Enabled {
		return fault.New(fault.CodeConflict, "webhook %s is disabled: set enabled to true first", id)
	}
	return err
}
