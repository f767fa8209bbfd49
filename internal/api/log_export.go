package api

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"sahayak/internal/auth"
	"sahayak/internal/fault"
	"sahayak/internal/run"
	"sahayak/internal/table"
)

// exportPage is how many runs an export holds in memory at once.
const exportPage = 500

func (s *Server) logExportRoutes() {
	register(s, route{"GET /api/logs/export", "exportRuns", auth.Read, "Download every chat run that matches as CSV, newest first"},
		func(ctx context.Context, in *LogFilter) (*huma.StreamResponse, error) {
			if in.Kind = cmp.Or(in.Kind, run.Chat); in.Kind != run.Chat {
				return nil, fault.Invalid("kind", "must be chat: the sheet has a chat's columns")
			}
			filter, err := s.runFilter(ctx, *in)
			return Export{table.CSV}.stream("runs", func(w io.Writer) error { return s.writeRuns(ctx, w, filter) }), err
		})
}

// writeRuns streams the runs a page at a time.
func (s *Server) writeRuns(ctx context.Context, w io.Writer, filter run.Filter) error {
	var readErr error
	filter.Limit = exportPage
	err := table.Write(w, table.CSV, run.SheetHeader, func(yield func([]string) bool) {
		for more := true; more; more = filter.Before != 0 {
			var runs []run.Run
			if runs, filter.Before, readErr = s.Store.Runs(ctx, filter); readErr != nil {
				return
			}
			for i := range runs {
				if !yield(runs[i].SheetRow()) {
					return
				}
			}
		}
	})
	return errors.Join(readErr, err)
}
