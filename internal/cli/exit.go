package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"sahayak/internal/client"
	"sahayak/internal/fault"
)

// The exit codes, as docs/cli.md lists them.
const (
	exitFailed      = 1
	exitMisuse      = 2
	exitNoServer    = 3
	exitDenied      = 4
	exitNotFound    = 5
	exitDiffers     = 6
	exitInterrupted = 130
)

// exitError is an error that chooses its exit code.
type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// misuse marks an error, which may be nil, as one in the command line or a file.
func misuse(err error) error {
	if err == nil {
		return nil
	}
	return exitError{err, exitMisuse}
}

// report prints an error, with each of its separate causes.
func report(cmd *cobra.Command, err error) {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	note(cmd, "sahayak: %v", err)
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case !refused:
	case refusal.Code == fault.CodeUnauthorized:
		note(cmd, "Give a key in %s, with --key-file, or with sahayak profiles add.", keyVariable)
	case refusal.Field == "agentId" && refusal.Code == fault.CodeInvalid:
		note(cmd, "Name one with --agent; sahayak agents list shows them.")
	case len(refusal.Details) > 1:
		for _, detail := range refusal.Details {
			cause := fault.Error{Field: detail.Field, Message: detail.Message}
			if detail.Row > 0 {
				note(cmd, "  row %d: %s", detail.Row, cause.Error())
			} else {
				note(cmd, "  %s", cause.Error())
			}
		}
	}
}

func exitCode(err error) int {
	if chosen, ok := errors.AsType[exitError](err); ok {
		return chosen.code
	}
	is := func(code fault.Code) bool { return client.Refused(err, code) || fault.Is(err, code) }
	switch {
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case is(fault.CodeInvalid), is(fault.CodeTooLarge):
		return exitMisuse
	case errors.Is(err, client.ErrNoServer), is(fault.CodeUnavailable):
		return exitNoServer
	case is(fault.CodeUnauthorized), is(fault.CodeForbidden):
		return exitDenied
	case is(fault.CodeNotFound):
		return exitNotFound
	}
	return exitFailed
}
