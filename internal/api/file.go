package api

import (
	"bytes"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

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
	return &download{e.Format.ContentType(), `attachment; filename="` + name + "." + string(e.Format) + `"`, content.Bytes()}, nil
}
