package dialogue

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"sahayak/internal/agent"
	"sahayak/internal/conversation"
	"sahayak/internal/reply"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
	"sahayak/internal/tool"
)

// call runs a tool through the gate and keeps its trace.
func (t *Turn) call(ctx context.Context, call tool.Call) tool.Result {
	call.Key = t.Key + "-" + strconv.Itoa(len(t.Reply.Invocations))
	call.Test, call.Tickets, call.Customer = t.Tickets.Test, &t.Tickets, t.customer()
	started := time.Now()
	invocation := t.Gate.Call(ctx, t.Agent, call)
	t.Reply.ToolTime += time.Since(started)
	t.Reply.Invocations = append(t.Reply.Invocations, invocation)
	return invocation.Result
}

// callTool ends a task that has all that it needs.
func (t *Turn) callTool(ctx context.Context, task *conversation.Task, in *agent.Intent) error {
	call := tool.Call{Tool: in.Tool, DetailsContact: task.Contact}
	if in.Tool == tool.CreateTicket {
		t.noteContact()
		call.Arguments = ticketArguments(in, task)
	} else {
		contact, err := t.Contacts.Get(ctx, task.Contact)
		if err != nil {
			return err
		}
		call.Arguments = arguments(in, task, contact)
	}

	switch result := t.call(ctx, call); {
	case result.Success:
		t.finish()
		t.tellResult(task, in, result)
	case result.Error == tool.Held:
		t.finish()
		t.say(reply.UnderReview, nil)
		t.State.HeldTicket = t.State.HeldTicket || in.Tool == tool.CreateTicket
	case result.Error == tool.Skipped:
		t.finish()
		t.say(reply.ToolSkipped, nil)
	case result.Error == tool.NotFound:
		t.finish()
		t.say(reply.ToolNotFound, nil)
	case result.Error == tool.Unavailable && t.Agent.Toolset[in.Tool].Category == tool.ReadOnly:
		return t.cannotCheck(ctx, task)
	default:
		// Refused, or a write whose outcome nobody knows.
		t.say(reply.CannotDo, nil)
		return t.giveUp(ctx, task)
	}
	return nil
}

func ticketArguments(in *agent.Intent, task *conversation.Task) tool.Arguments {
	arguments := tool.Arguments{"reason": in.Name, "summary": task.Summary, "priority": string(cmp.Or(in.Priority, ticket.Normal))}
	if task.Order != "" {
		arguments["orderId"] = task.Order
	}
	if len(task.Values) > 0 {
		details := map[string]any{}
		for name, value := range task.Values {
			details[name] = value
		}
		arguments["details"] = details
	}
	return arguments
}

func (t *Turn) tellResult(task *conversation.Task, in *agent.Intent, result tool.Result) {
	if filed, ok := result.Data.(tool.Filed); ok {
		line := reply.Filed
		if filed.Existed && len(task.Values) > 0 {
			line = reply.Revised
		} else if filed.Existed {
			line = reply.AlreadyFiled
		}
		t.announce(line, filed.TicketID)
		t.sayTemplate(in.Reply)
		t.sayWhenStaffReturn()
		t.ticketOpened = t.ticketOpened || task.Order == "" && !filed.Existed
		return
	}

	definition := t.Agent.Toolset[in.Tool]
	text, complete := reply.Fill(definition.Reply.In(t.State.Language), result.Facts)
	switch {
	case complete && text != "":
		var evidence []string
		for name, value := range result.Facts {
			evidence = append(evidence, name+": "+value)
		}
		t.add(Part{Text: text, Origin: ToolTemplate, Evidence: evidence})
	case definition.Category == tool.ReadOnly:
		// The response lacks a field that the reply needs.
		t.say(reply.CannotCheck, nil)
		t.offerPerson(task.Summary)
		return
	default:
		t.say(reply.ToolDone, nil)
	}
	t.Reply.Source = run.FromTool
}

// announce gives the number of a request's ticket.
func (t *Turn) announce(line reply.Line, ticketID string) {
	t.say(line, reply.Values{"ticket": ticketID})
	t.Reply.TicketID, t.Reply.Source = ticketID, run.FromTool
}

// cannotCheck admits that a tool gave no answer, which is never "not found".
func (t *Turn) cannotCheck(ctx context.Context, task *conversation.Task) error {
	t.say(reply.CannotCheck, nil)
	if t.State.Misses = t.before.Misses + 1; t.State.Misses >= maxFailures {
		return t.giveUp(ctx, task)
	}
	t.State.Tasks = nil
	t.offerPerson(task.Summary)
	return nil
}
