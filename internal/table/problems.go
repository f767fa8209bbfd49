package table

import (
	"fmt"

	"sahayak/internal/fault"
)

const maxDetails = 50

// Problems collects what is wrong with the rows of one import, so that the user
// can mend them all at once. The zero value is ready to use.
type Problems struct {
	details []fault.Detail
	count   int
}

// Add notes a problem. The column is "" if the whole row is at fault.
func (p *Problems) Add(row int, column, format string, args ...any) {
	p.count++
	if len(p.details) < maxDetails {
		p.details = append(p.details, fault.Detail{Row: row, Field: column, Message: fmt.Sprintf(format, args...)})
	}
}

// Err returns nil, or a *fault.Error that tells the first problem in its message
// and lists the first 50 as details.
func (p *Problems) Err() error {
	if p.count == 0 {
		return nil
	}
	first := p.details[0]
	message := fmt.Sprintf("row %d", first.Row)
	if first.Field != "" {
		message += ", column " + first.Field
	}
	message += ": " + first.Message
	if p.count > 1 {
		message += fmt.Sprintf(" (and %d more)", p.count-1)
	}
	return &fault.Error{Code: fault.CodeInvalid, Message: message, Details: p.details}
}

// rowError is the error for a single problem.
func rowError(row int, column, format string, args ...any) error {
	var p Problems
	p.Add(row, column, format, args...)
	return p.Err()
}
