package cli

import (
	"github.com/spf13/pflag"

	"sahayak/internal/privacy"
)

func retentionFlags(flags *pflag.FlagSet, r *privacy.Retention) {
	flags.IntVar(&r.RunDays, "keep-run-days", 0, "`days` to keep conversations and other runs; 0 is for ever")
	flags.IntVar(&r.TicketDays, "keep-ticket-days", 0, "`days` to keep a ticket once it is resolved; 0 is for ever")
	flags.IntVar(&r.CallDays, "keep-call-days", 0, "`days` to keep the gate's calls and security events; 0 is for ever")
	flags.IntVar(&r.AuditDays, "keep-audit-days", 0, "`days` to keep the record of changes; 0 is for ever")
}
