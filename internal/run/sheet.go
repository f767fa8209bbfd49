package run

import (
	"strconv"
	"time"
)

// SheetHeader names the cells of a SheetRow.
var SheetHeader = []string{
	"runId", "createdAt", "agentId", "conversationId", "turn", "test", "message", "reply",
	"intent", "confidence", "language", "action", "safety", "source", "gap", "tool", "ticketId", "helpful", "comment", "latencyMs",
}

// SheetRow is the run as a row of a spreadsheet.
func (r *Run) SheetRow() []string {
	var tool, helpful, comment string
	if r.Tool != nil {
		tool = r.Tool.ToolID
	}
	if r.Rating != nil {
		helpful, comment = strconv.FormatBool(r.Rating.Helpful), r.Rating.Comment
	}
	return []string{
		r.ID.String(), r.CreatedAt.Format(time.RFC3339), r.AgentID, r.ConversationID, strconv.Itoa(r.Turn), strconv.FormatBool(r.Test), r.Message, r.Response,
		r.Classification.Intent, strconv.FormatFloat(r.Classification.Confidence, 'f', -1, 64), string(r.Classification.Language),
		string(r.Action), string(r.Safety.Status), string(r.Source), string(r.Gap), tool, r.TicketID, helpful, comment,
		strconv.FormatFloat(r.Latency.Total, 'f', 3, 64),
	}
}
