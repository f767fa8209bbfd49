package api

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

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
			return &huma.StreamResponse{Body: func(response huma.Context) {
				w := humagin.Unwrap(response).Writer
				w.Header().Set("Content-Type", table.CSV.ContentType())
				w.Header().Set("Content-Disposition", `attachment; filename="runs.csv"`)
				control := http.NewResponseController(w)
				defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
				if err := s.writeRuns(ctx, w, filter, func() { _ = control.SetWriteDeadline(time.Now().Add(time.Minute)) }); err != nil {
					slog.WarnContext(ctx, "an export was cut short", "error", err)
					panic(http.ErrAbortHandler) // half a file must not pass for a whole one
				}
			}}, err
		})
}

// writeRuns streams the runs a page at a time, and calls progress before each.
func (s *Server) writeRuns(ctx context.Context, w io.Writer, filter run.Filter, progress func()) error {
	var readErr error
	filter.Limit = exportPage
	err := table.Write(w, table.CSV, run.SheetHeader, func(yield func([]string) bool) {
		for more := true; more; more = filter.Before != 0 {
			var runs []run.Run
			if runs, filter.Before, readErr = s.Store.Runs(ctx, filter); readErr != nil {
				return
			}
			progress()
			for i := range runs {
				if !yield(runs[i].SheetRow()) {
					return
				}
			}
		}
	})
	return errors.Join(readErr, err)
}
