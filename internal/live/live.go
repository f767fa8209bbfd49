// Package live tells listeners that something has changed. A notice carries no
// data: the listener reads the database, so notices may be merged, and a slow
// listener holds up nobody.
package live

import "sync"

// Topic names something that changes.
type Topic string

// The topics that cover the whole installation.
const (
	Runs    Topic = "runs"
	Tickets Topic = "tickets"
	Gate    Topic = "gate"

	// These are of what each server keeps a copy of.
	Agents    Topic = "agents"
	Models    Topic = "models"
	Upstreams Topic = "upstreams"
)

// Conversation is the topic of staff activity in one conversation.
func Conversation(id string) Topic { return Topic("conversation:" + id) }

// Bus carries notices from whoever commits a change to whoever shows it.
type Bus interface {
	Publish(Topic)
	// PublishAll wakes every listener, for when notices may have been lost.
	PublishAll()
	Subscribe(Topic) (notices <-chan struct{}, cancel func())
}

// Local is a Bus within one process. The zero value is ready.
type Local struct {
	mu        sync.Mutex
	listeners map[Topic]map[chan struct{}]struct{}
}

// Publish wakes the topic's listeners without waiting for them.
func (l *Local) Publish(topic Topic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wake(topic)
}

// PublishAll wakes every listener.
func (l *Local) PublishAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for topic := range l.listeners {
		l.wake(topic)
	}
}

func (l *Local) wake(topic Topic) {
	for listener := range l.listeners[topic] {
		select {
		case listener <- struct{}{}:
		default:
		}
	}
}

// Subscribe listens to the topic until cancel is called.
func (l *Local) Subscribe(topic Topic) (notices <-chan struct{}, cancel func()) {
	listener := make(chan struct{}, 1)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.listeners == nil {
		l.listeners = map[Topic]map[chan struct{}]struct{}{}
	}
	if l.listeners[topic] == nil {
		l.listeners[topic] = map[chan struct{}]struct{}{}
	}
	l.listeners[topic][listener] = struct{}{}
	return listener, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if delete(l.listeners[topic], listener); len(l.listeners[topic]) == 0 {
			delete(l.listeners, topic)
		}
	}
}
