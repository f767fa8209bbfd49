package api

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"sahayak/internal/fault"
	"sahayak/internal/table"
)

const (
	maxSheetBytes  = 32 << 20
	maxOrdersBytes = 256 << 20
	uploadTime     = 30 * time.Minute
)

// Upload is a request whose body is a file, which the handler reads as it arrives.
type Upload struct {
	AgentQuery
	ContentType string `header:"Content-Type"`
	body        io.Reader
}

// Resolve implements huma.Resolver.
func (u *Upload) Resolve(ctx huma.Context) []error {
	_ = ctx.SetReadDeadline(time.Now().Add(uploadTime)) // without it the server's usual deadline holds
	u.body = ctx.BodyReader()
	return nil
}

func (u *Upload) reader(limit int64) io.Reader {
	return http.MaxBytesReader(nil, io.NopCloser(u.body), limit)
}

// orNoRows makes an error of a file that was read but held nothing, which is more
// likely a wrong sheet than a wish to import nothing.
func orNoRows(rows int, err error) error {
	if err == nil && rows == 0 {
		return fault.Invalid("body", "the file has no rows under its header")
	}
	return err
}

func takesFile(extraTypes ...string) option {
	return func(op *huma.Operation) { op.RequestBody = fileBody(extraTypes...) }
}

// Export asks for a file.
type Export struct {
	Format table.Format `query:"format" enum:"csv,tsv,xlsx,jsonl" default:"csv"`
}

type download struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

// file returns what write writes, as a download. It is written in full first, so
// that a failure is an error and not half a file.
func (e Export) file(name string, write func(io.Writer, table.Format) error) (*download, error) {
	var content bytes.Buffer
	if err := write(&content, e.Format); err != nil {
		return nil, err
	}
	return &download{e.Format.ContentType(), e.disposition(name), content.Bytes()}, nil
}

func (e Export) disposition(name string) string {
	return `attachment; filename="` + name + "." + string(e.Format) + `"`
}

// stream is file for what is too large to hold. A failure breaks the connection.
func (e Export) stream(name string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(response huma.Context) {
		w := humagin.Unwrap(response).Writer
		w.Header().Set("Content-Type", e.Format.ContentType())
		w.Header().Set("Content-Disposition", e.disposition(name))
		control := http.NewResponseController(w)
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
		if err := write(patientWriter{w, control}); err != nil {
			slog.WarnContext(response.Context(), "an export was cut short", "error", err)
			panic(http.ErrAbortHandler) // half a file must not pass for a whole one
		}
	}}
}

// patientWriter gives a slow reader a minute for each write.
type patientWriter struct {
	w       io.Writer
	control *http.ResponseController
}

func (p patientWriter) Write(data []byte) (int, error) {
	_ = p.control.SetWriteDeadline(time.Now().Add(time.Minute))
	return p.w.Write(data)
}
