package main

import (
	"bytes"
	"context"
	"os/exec"
	"slices"
	"strings"
)

// What the audit finds of a thing that was acknowledged.
const (
	intact  = "intact"
	lost    = "lost"
	doubled = "doubled"
	// unsettled is an approved call whose outcome a fault kept from being recorded.
	unsettled = "of unknown outcome"
)

type stored struct{ ID, ConversationID, Status string }

// audit compares the ledger with what the servers now hold.
func (t *traffic) audit(ctx context.Context, r *report) error {
	tickets, err := t.byConversation(ctx, "/api/tickets")
	if err != nil {
		return err
	}
	calls, err := t.byConversation(ctx, "/api/gate/approvals")
	if err != nil {
		return err
	}
	var requests, filed, replies, approvals, effects tally
	for _, j := range t.jobs {
		if !j.resumed() {
			requests.add(lost)
			continue
		}
		if j.interrupted {
			requests.add(intact)
		}
		if j.request == bookVisit {
			approvals.add(j.judgeApproval(calls[j.conversationID]))
			effects.add(judgeEffect(calls[j.conversationID], t.standIn.bookings.count(j.name)))
			continue
		}
		found := judgeOne(tickets[j.conversationID], func(s stored) bool { return s.ID == j.ticketID })
		if filed.add(found); found != lost {
			if found, err = t.judgeReply(ctx, j); err != nil {
				return err
			}
		}
		replies.add(found)
	}
	check := func(promise string, found *tally, allowed ...string) {
		r.check(promise, found.count(intact) > 0 && found.only(append(allowed, intact)...), "%v", found)
	}
	check("A half-finished request resumes", &requests)
	check("No ticket is lost or doubled", &filed)
	check("No staff reply is lost or doubled", &replies)
	check("No approval is lost or doubled", &approvals)
	check("An approved effect happens at most once", &effects, unsettled)
	return t.verifyReceipts(ctx, r)
}

func (t *traffic) byConversation(ctx context.Context, path string) (map[string][]stored, error) {
	items, err := listAll[stored](ctx, t.lab, path)
	grouped := map[string][]stored{}
	for _, item := range items {
		grouped[item.ConversationID] = append(grouped[item.ConversationID], item)
	}
	return grouped, err
}

// judgeOne wants exactly one thing, and the right one.
func judgeOne[T any](found []T, right func(T) bool) string {
	switch {
	case !slices.ContainsFunc(found, right):
		return lost
	case len(found) > 1:
		return doubled
	}
	return intact
}

func (j job) judgeApproval(calls []stored) string {
	return judgeOne(calls, func(call stored) bool {
		return call.ID == j.callID && call.Status != "pending" && (j.status != "succeeded" || call.Status == j.status)
	})
}

func judgeEffect(calls []stored, effects int) string {
	switch {
	case effects > 1:
		return doubled
	case len(calls) > 0 && (calls[0].Status == "running" || calls[0].Status == "unknown"):
		return unsettled
	case effects == 0:
		return lost
	}
	return intact
}

func (t *traffic) judgeReply(ctx context.Context, j job) (string, error) {
	type entry struct{ Role, Text string }
	var ticket struct{ Transcript []entry }
	err := t.send(ctx, request{pattern: "GET /api/tickets/" + j.ticketID}, &ticket)
	staff := slices.DeleteFunc(ticket.Transcript, func(e entry) bool { return e.Role != "staff" })
	return judgeOne(staff, func(e entry) bool { return e.Text == j.name }), err
}

// verifyReceipts checks the chain as an auditor would, with the binary's own command.
func (t *traffic) verifyReceipts(ctx context.Context, r *report) error {
	var key struct{ PublicKey string }
	if err := t.send(ctx, request{pattern: "GET /api/receipts/key"}, &key); err != nil {
		return err
	}
	chain, err := t.fetch(ctx, request{pattern: "GET /api/receipts/export"})
	if err != nil {
		return err
	}
	verify := exec.CommandContext(ctx, string(t.binary), "receipts", "verify", "/dev/stdin", "--public-key", key.PublicKey)
	verify.Stdin = bytes.NewReader(chain)
	output, err := verify.CombinedOutput()
	if receipts := bytes.Count(chain, []byte("\n")) - 1; err == nil {
		r.check("The receipt chain verifies", receipts >= len(t.jobs), "%d receipts", receipts)
	} else {
		r.check("The receipt chain verifies", false, "%s", strings.TrimSpace(string(output)))
	}
	return nil
}
