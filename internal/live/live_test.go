package live

import "testing"

func TestNoticesAreMergedAndReachOnlyTheirTopic(t *testing.T) {
	var bus Local
	bus.Publish(Runs)
	first, cancelFirst := bus.Subscribe(Conversation("a"))
	second, cancelSecond := bus.Subscribe(Conversation("a"))
	other, cancelOther := bus.Subscribe(Runs)
	for range 3 {
		bus.Publish(Conversation("a"))
	}
	if len(first) != 1 || len(second) != 1 || len(other) != 0 {
		t.Fatalf("the listeners have %d, %d and %d notices", len(first), len(second), len(other))
	}
	<-first
	<-second
	cancelFirst()
	cancelFirst()
	bus.Publish(Conversation("a"))
	if len(first) != 0 || len(second) != 1 {
		t.Errorf("after one has left, the listeners have %d and %d notices", len(first), len(second))
	}
	cancelSecond()
	cancelOther()
	if len(bus.listeners) > 0 {
		t.Errorf("%d topics are left", len(bus.listeners))
	}
}
