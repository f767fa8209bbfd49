package dashboard

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
)

// asset is an embedded file, ready to serve.
type asset struct {
	contentType, etag string
	content           []byte
	compressed        func() []byte
}

func newAsset(name string, content []byte) *asset {
	sum := sha256.Sum256(content)
	return &asset{
		contentType: mime.TypeByExtension(path.Ext(name)),
		// The tag is weak because it stands for both encodings.
		etag:    fmt.Sprintf(`W/"%x"`, sum[:12]),
		content: content,
		compressed: sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write(content) // a buffer takes everything
			_ = w.Close()
			return packed.Bytes()
		}),
	}
}

// loadAssets returns every file by its path.
func loadAssets(files fs.FS) (map[string]*asset, error) {
	assets := map[string]*asset{}
	return assets, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		assets[name] = newAsset(name, content)
		return err
	})
}

// serve has the browser ask again on each load, so that an upgrade never mixes
// old modules with new.
func (a *asset) serve(c *gin.Context) {
	c.Header("Content-Type", a.contentType)
	c.Header("X-Content-Type-Options", "nosniff")
	c.Header("Cache-Control", "no-cache")
	c.Header("ETag", a.etag)
	c.Header("Vary", "Accept-Encoding")
	content := a.content
	if strings.Contains(c.GetHeader("Accept-Encoding"), "gzip") {
		c.Header("Content-Encoding", "gzip")
		content = a.compressed()
	}
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, bytes.NewReader(content))
}
