package run

import "sahayak/internal/ident"

// Tail is the next piece of the log, for a reader who must see each run once.
type Tail struct {
	Items []Run    `json:"items" doc:"In the order in which they were logged."`
	Next  ident.ID `json:"next" doc:"The cursor for the next call. It stays good across restarts."`
	More  bool     `json:"more" doc:"More runs are waiting already."`
}
