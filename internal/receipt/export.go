package receipt

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json"
)

// closing is the last line of an export.
type closing struct {
	Head Head `json:"head"`
}

// Export writes a chain as JSON Lines: its receipts, and then its head.
func Export(w io.Writer, receipts iter.Seq2[Receipt, error], head Head) error {
	out := bufio.NewWriter(w)
	line := func(value any) error { return errors.Join(json.MarshalWrite(out, value), out.WriteByte('\n')) }
	for r, err := range receipts {
		if err == nil {
			err = line(r)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(line(closing{head}), out.Flush())
}

// VerifyExport checks that an export is the whole chain up to its signed head,
// which it returns. The chain must also pass through each head in earlier.
func (k PublicKey) VerifyExport(export io.Reader, earlier ...Head) (Head, error) {
	for _, head := range earlier {
		if err := k.verifyHead(head); err != nil {
			return Head{}, fmt.Errorf("the earlier head: %w", err)
		}
	}
	c := checker{key: k, earlier: earlier}
	lines := bufio.NewScanner(export)
	for number := 1; lines.Scan(); number++ {
		if err := c.take(bytes.TrimSpace(lines.Bytes())); err != nil {
			return Head{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return Head{}, err
	}
	if c.head == nil {
		return Head{}, fmt.Errorf("no signed head follows receipt %d: the export was cut short", c.last.Sequence)
	}
	for _, head := range earlier {
		if head.Sequence > c.last.Sequence {
			return Head{}, fmt.Errorf("the chain ends at receipt %d, but it had reached %d before", c.last.Sequence, head.Sequence)
		}
	}
	return *c.head, nil
}

// checker is the state of one pass over an export.
type checker struct {
	key     PublicKey
	earlier []Head
	last    Link
	head    *Head
}

func (c *checker) take(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	if c.head != nil {
		return errors.New("it comes after the signed head")
	}
	var end closing
	if json.Unmarshal(line, &end, json.RejectUnknownMembers(true)) == nil {
		return c.takeHead(end.Head)
	}
	var r Receipt
	if err := json.Unmarshal(line, &r, json.RejectUnknownMembers(true)); err != nil {
		return fmt.Errorf("it is not a receipt: %w", err)
	}
	return c.takeReceipt(r)
}

func (c *checker) takeReceipt(r Receipt) error {
	link, err := c.key.Verify(r)
	switch {
	case err != nil:
		return err
	case r.Sequence != c.last.Sequence+1:
		return fmt.Errorf("receipt %d stands where %d belongs: receipts were removed or reordered", r.Sequence, c.last.Sequence+1)
	case r.Previous != c.last.Hash:
		return fmt.Errorf("receipt %d belongs to another chain", r.Sequence)
	}
	for _, head := range c.earlier {
		if head.Sequence == link.Sequence && head.Link != link {
			return fmt.Errorf("receipt %d is not the one that the earlier head names: the chain was rewritten", r.Sequence)
		}
	}
	c.last = link
	return nil
}

func (c *checker) takeHead(head Head) error {
	if err := c.key.verifyHead(head); err != nil {
		return err
	}
	if head.Link != c.last {
		return fmt.Errorf("the head names receipt %d, but the chain ends with another (%d): receipts were removed", head.Sequence, c.last.Sequence)
	}
	c.head = &head
	return nil
}
