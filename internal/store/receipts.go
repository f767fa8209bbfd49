package store

import (
	"context"
	"encoding/json"
	"iter"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/receipt"
)

type receiptRow struct {
	Sequence   int64 `gorm:"primaryKey;autoIncrement:false"`
	CallID     ident.ID
	Hash, Body string
}

func (receiptRow) TableName() string { return "receipts" }

// appendReceipts signs inside the transaction, where the end of the chain is known.
func (s *Store) appendReceipts(tx *gorm.DB, entries []encodedEntry) (err error) {
	var (
		rows []receiptRow
		last receipt.Link
	)
	for _, e := range entries {
		if e.Receipt == nil {
			continue
		}
		if rows == nil {
			if last, err = lastLink(tx); err != nil {
				return err
			}
		}
		if last, err = s.signer.Append(last, e.Receipt); err != nil {
			return err
		}
		body, err := json.Marshal(e.Receipt)
		if err != nil {
			return err
		}
		rows = append(rows, receiptRow{last.Sequence, e.Call.ID, last.Hash, string(body)})
	}
	return insert(tx, rows)
}

func lastLink(db *gorm.DB) (last receipt.Link, err error) {
	err = db.Raw("SELECT sequence, hash FROM receipts ORDER BY sequence DESC LIMIT 1").Scan(&last).Error
	return last, err
}

// ReceiptKey returns the key that verifies this installation's receipts.
func (s *Store) ReceiptKey() receipt.PublicKey { return s.signer.PublicKey() }

// ReceiptHead signs where the chain ends now.
func (s *Store) ReceiptHead(ctx context.Context) (receipt.Head, error) {
	last, err := lastLink(s.read(ctx))
	if err != nil {
		return receipt.Head{}, err
	}
	return s.signer.Head(last, s.now())
}

// Receipts yields the chain from its start up to a sequence number.
func (s *Store) Receipts(ctx context.Context, upTo int64) iter.Seq2[receipt.Receipt, error] {
	const piece = 1000
	return func(yield func(receipt.Receipt, error) bool) {
		for after := int64(0); after < upTo; after += piece {
			receipts, err := findReceipts(s.read(ctx).Where("sequence > ? AND sequence <= ?", after, min(after+piece, upTo)))
			if err != nil {
				yield(receipt.Receipt{}, err)
				return
			}
			for _, r := range receipts {
				if !yield(r, nil) {
					return
				}
			}
		}
	}
}

// ReceiptsOf returns a call's receipts, oldest first.
func (s *Store) ReceiptsOf(ctx context.Context, callID ident.ID) ([]receipt.Receipt, error) {
	return findReceipts(s.read(ctx).Where("call_id = ?", callID))
}

func findReceipts(query *gorm.DB) ([]receipt.Receipt, error) {
	return decodeColumn[receipt.Receipt](query.Model(&receiptRow{}).Order("sequence"), "body")
}
