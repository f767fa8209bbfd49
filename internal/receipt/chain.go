package receipt

import (
	"fmt"
	"iter"
)

// VerifyChain checks that receipts are the whole chain, from its start to last.
func (k PublicKey) VerifyChain(receipts iter.Seq2[Receipt, error], last Link) error {
	c := checker{key: k}
	for r, err := range receipts {
		if err == nil {
			err = c.takeReceipt(r)
		}
		if err != nil {
			return fmt.Errorf("the chain of receipts breaks after number %d: %w", c.last.Sequence, err)
		}
	}
	if c.last != last {
		return fmt.Errorf("the chain of receipts does not lead to its last, number %d", last.Sequence)
	}
	return nil
}
