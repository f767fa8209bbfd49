package store

import (
	"context"
	"regexp"
	"strings"
	"testing"
	"time"

	"gorm.io/gorm/logger"

	"sahayak/internal/conversation"
	"sahayak/internal/customer"
	"sahayak/internal/gate"
	"sahayak/internal/ident"
	"sahayak/internal/privacy"
	"sahayak/internal/run"
	"sahayak/internal/ticket"
)

// statementLog keeps the statements that GORM runs.
type statementLog struct {
	logger.Interface
	statements []string
}

func (l *statementLog) Trace(_ context.Context, _ time.Time, statement func() (string, int64), _ error) {
	sql, _ := statement()
	l.statements = append(l.statements, sql)
}

func TestErasureAndRetentionReadNoTableThroughButTheContacts(t *testing.T) {
	ctx, s := t.Context(), opened(t, sqliteConfig(t))
	who := customer.Contact{ID: "1", Phone: "9876543210", Email: "asha@example.com"}
	for _, id := range []string{"own", "other"} {
		basis, number := customer.Vouched, "TKT-1"
		if id != "own" {
			basis, number = customer.Typed, "TKT-2"
		}
		must(t, s.Append(ctx, &conversation.Turn{
			Run: run.Run{ID: ident.New(), ConversationID: id, Turn: 1}, Contacts: []customer.Link{{Contact: who, Basis: basis}}, Durable: true,
			Opened:  []ticket.Ticket{{ID: number, ConversationID: id, Priority: ticket.Low, Status: ticket.Resolved, DetailsContact: s.ContactRef(who)}},
			Entries: []*gate.Entry{{Call: gate.Call{ID: ident.New(), ConversationID: id}}},
		}))
	}
	log := &statementLog{Interface: logger.Discard}
	s.reader.Logger, s.writer.Logger = log, log

	service, request := privacy.Service{Store: s}, privacy.Request{Contact: who}
	_, err := service.Export(ctx, request)
	must(t, err)
	ties, err := s.Ties(ctx, who)
	must(t, err)
	_, err = s.EraseSelection(ctx, privacy.Selection{Conversations: []string{"own"}, Calls: []ident.ID{1}, Orders: []int64{1}, Ties: ties})
	must(t, err)
	must(t, privacy.Retention{RunDays: 1, TicketDays: 1, CallDays: 1, AuditDays: 1}.Enforce(ctx, s, time.Now().AddDate(0, 0, 2)))

	s.reader.Logger, s.writer.Logger = logger.Discard, logger.Discard
	if len(log.statements) < 60 {
		t.Fatalf("only %d statements were seen", len(log.statements))
	}
	broad := regexp.MustCompile(`^SCAN|AUTOMATIC|_by_agent|calls_by_due|calls_waiting|tickets_queue`)
	for _, statement := range log.statements {
		var plan []struct{ Detail string }
		must(t, s.writer.Raw("EXPLAIN QUERY PLAN "+strings.ReplaceAll(statement, `"`, `'`)).Scan(&plan).Error)
		for _, step := range plan {
			if broad.MatchString(step.Detail) && !strings.Contains(statement, "phone_hash =") {
				t.Errorf("%s\n\tin %s", step.Detail, statement)
			}
		}
	}
}
