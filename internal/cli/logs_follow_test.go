package cli_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/tidwall/gjson"

	"sahayak/internal/app/apptest"
	"sahayak/internal/cli"
	"sahayak/internal/ident"
	"sahayak/internal/llm"
	logged "sahayak/internal/run"
)

func testFollow(t terminal, server *apptest.Server) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	record := func(id ident.ID, message string) {
		if err := server.Store.RecordCall(ctx, &logged.Run{ID: id, Kind: logged.Model, Message: message, Detail: []byte("{}")}, llm.UsageRow{}, nil); err != nil {
			t.Fatal(err)
		}
	}
	slow := ident.New()
	record(ident.At(time.Now().Add(-time.Hour)), "marked long ago")

	reader, writer := io.Pipe()
	defer reader.Close()
	exit := make(chan int, 1)
	go func() {
		exit <- cli.Run(ctx, words("logs --follow --json --search marked"), writer, io.Discard)
		writer.Close()
	}()
	lines := bufio.NewScanner(reader)
	expect := func(want string) {
		t.Helper()
		if !lines.Scan() || gjson.Get(lines.Text(), "message").Str != want {
			t.Fatalf("got %.300q, want %q", lines.Text(), want)
		}
	}
	expect("marked long ago")

	const burst = 1100 // more than a page
	for i := range burst {
		record(ident.New(), fmt.Sprint("marked ", i))
	}
	record(ident.New(), "filtered out")
	seen := map[string]bool{} // on a busy machine some are late, and so out of order
	for range burst {
		lines.Scan()
		seen[gjson.Get(lines.Text(), "message").Str] = true
	}
	if len(seen) != burst || seen[""] || seen["filtered out"] || seen["marked long ago"] {
		t.Fatalf("%d of %d runs were shown", len(seen), burst)
	}

	record(slow, "marked, and started before those")
	expect("marked, and started before those")

	record(ident.New(), "marked before a restart")
	server.Restart()
	record(ident.New(), "marked after it")
	expect("marked before a restart")
	expect("marked after it")
	if stop(); lines.Scan() || <-exit != 0 {
		t.Errorf("it did not end quietly: %s", lines.Text())
	}
}
