package dialogue

import (
	"slices"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/nlu/intent"
	"sahayak/internal/nlu/slot"
)

// followUp handles a message that only names an order, or turns to another one.
func (t *Turn) followUp() bool {
	topic := t.impliedTopic()
	if topic == nil || t.Agent.Intent(topic.Intent) == nil {
		return false
	}
	t.Reply.Continues = topic
	t.startTasks(request{
		Prediction: intent.Prediction{Intent: topic.Intent, Confidence: topic.Confidence},
		message:    t.Message,
		intent:     t.Agent.Intent(topic.Intent),
	})
	return true
}

// impliedTopic returns what such a message asks for: the last request about
// orders again or, if there was none, the order's status. It is nil for a message
// that says what it wants.
func (t *Turn) impliedTopic() *conversation.Topic {
	numbered, marked := bestNumber(t.numbers, slot.Bare) != "", bestNumber(t.numbers, slot.Marked) != ""
	if !numbered && (t.State.Topic == nil || !slot.MeansAnotherOrder(t.Message)) {
		return nil
	}
	little, r := slot.SaysLittle(t.Message), t.Reading.requests[0]
	chats := r.intent != nil && r.smallTalk()
	wantsLook := slot.OnlyAsks(t.Message) || slot.AsksToCheck(t.Message)
	switch {
	case little && t.State.Topic != nil:
		return t.State.Topic
	case little && (marked || slot.NamesOrder(t.Message)), !little && (chats || !r.inScope(distinct)) && wantsLook, marked && chats:
		if at := slices.IndexFunc(t.Agent.Intents, func(in agent.Intent) bool { return in.Report == agent.ReportStatus }); at >= 0 {
			return &conversation.Topic{Intent: t.Agent.Intents[at].Name, Confidence: 1}
		}
	case marked && !r.inScope(likely):
		return t.State.Topic
	}
	return nil
}
