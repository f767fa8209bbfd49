// Package keylock lets one goroutine at a time work on a name.
package keylock

import (
	"context"
	"sync"
)

// Map holds a lock for each name in use. The zero value is ready.
type Map struct {
	mu    sync.Mutex
	locks map[string]*lock
}

type lock struct {
	held  chan struct{}
	users int
}

// Lock waits for its turn at name, in order of arrival, or for ctx to end.
func (m *Map) Lock(ctx context.Context, name string) (unlock func(), err error) {
	l := m.join(name)
	select {
	case l.held <- struct{}{}:
		return func() { <-l.held; m.leave(name, l) }, nil
	case <-ctx.Done():
		m.leave(name, l)
		return nil, ctx.Err()
	}
}

func (m *Map) join(name string) *lock {
	m.mu.Lock()
	defer m.mu.Unlock()
	l := m.locks[name]
	if l == nil {
		if m.locks == nil {
			m.locks = map[string]*lock{}
		}
		l = &lock{held: make(chan struct{}, 1)}
		m.locks[name] = l
	}
	l.users++
	return l
}

func (m *Map) leave(name string, l *lock) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if l.users--; l.users == 0 {
		delete(m.locks, name)
	}
}
