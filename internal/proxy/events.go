package proxy

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"sahayak/internal/llm"
	"sahayak/internal/llm/wire"
)

// writePatience is how long a client may leave a stream unread.
const writePatience = time.Minute

// eventWriter is the llm.Sink that writes to the client. Events that arrive
// together leave together, and none waits for a later one.
type eventWriter struct {
	c       *gin.Context
	call    *llm.Call
	started bool
	unsent  bool
}

func (w *eventWriter) Send(events []byte) error {
	if !w.started {
		w.started = true
		describe(w.c, w.call)
		w.c.Header("Content-Type", "text/event-stream")
		w.c.Header("Cache-Control", "no-store")
		w.c.Header("X-Accel-Buffering", "no")
	}
	if !w.unsent {
		w.unsent = true
		if err := http.NewResponseController(w.c.Writer).SetWriteDeadline(time.Now().Add(writePatience)); err != nil {
			return err
		}
	}
	_, err := w.c.Writer.Write(events)
	return err
}

func (w *eventWriter) Flush() error {
	if w.unsent {
		w.unsent = false
		w.c.Writer.Flush()
	}
	return w.c.Request.Context().Err()
}

// end closes a whole answer with [DONE], and any other with an error event,
// since OpenAI's clients take a stream that just stops for a short answer.
func (w *eventWriter) end(err error) {
	last := []byte("[DONE]")
	if err != nil {
		last = shaped(err).JSON()
	}
	_ = w.Send(wire.AppendEvent(nil, last)) // a client that has gone cannot be told
}
