package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"gorm.io/gorm"

	"sahayak/internal/ident"
	"sahayak/internal/order"
)

const (
	// importPiece is how many orders go into one transaction.
	importPiece = 1000
	// importGathering is roughly how many bytes of orders are sorted before any is written.
	importGathering = 16 << 20
)

type unfinishedImportRow struct{ ID ident.ID }

func (unfinishedImportRow) TableName() string { return "unfinished_imports" }

// orderImport is an import in progress.
type orderImport struct {
	*Store
	id      ident.ID
	agentID string
	// gathered has the orders that are yet to be written, by number, and size their bytes.
	gathered map[string]*gatheredOrder
	size     int
}

type gatheredOrder struct {
	orderRow
	customers []customerRow
}

// ImportOrders adds orders, replacing those with the same numbers. They appear
// all at once or, after any error, not at all.
func (s *Store) ImportOrders(ctx context.Context, agentID string, orders iter.Seq2[order.Order, error]) (count int, err error) {
	in := &orderImport{Store: s, id: ident.New(), agentID: agentID, gathered: map[string]*gatheredOrder{}}
	if err := s.write(ctx, func(tx *gorm.DB) error { return tx.Create(&unfinishedImportRow{in.id}).Error }); err != nil {
		return 0, err
	}
	if count, err = in.load(ctx, orders); err == nil {
		err = s.write(ctx, func(tx *gorm.DB) error {
			return touched(tx.Where("id = ?", in.id).Delete(&unfinishedImportRow{}), errors.New("the import took so long that it was discarded"))
		})
	}
	if err != nil {
		return 0, errors.Join(err, s.discardImport(ctx, in.id))
	}
	if err := in.deleteReplaced(ctx); err != nil {
		slog.WarnContext(ctx, "replaced orders were not deleted", "error", err)
	}
	return count, nil
}

func (in *orderImport) load(ctx context.Context, orders iter.Seq2[order.Order, error]) (count int, _ error) {
	for o, err := range orders {
		if err == nil {
			err = in.add(o)
		}
		if count++; err == nil && in.size >= importGathering {
			err = in.flush(ctx)
		}
		if err != nil {
			return 0, err
		}
	}
	return count, in.flush(ctx)
}

func (in *orderImport) add(o order.Order) error {
	const rowOverhead = 250
	var (
		customers []customerRow
		refs      []string
	)
	for _, owner := range o.Owners {
		row, err := in.customerRow(owner)
		if err != nil {
			return err
		}
		customers, refs = append(customers, row), append(refs, string(row.Ref))
	}
	body, err := json.Marshal(o)
	number := order.Number(o.ID)
	next := &gatheredOrder{orderRow{
		AgentID: in.agentID, Core: number.Core(), Number: number.Key(), ImportID: in.id,
		Sample: o.Sample, Owners: strings.Join(refs, " "), Body: string(body), keepsOwners: o.KeepsOwners,
	}, customers}
	if earlier := in.gathered[next.Number]; earlier != nil && next.keepsOwners {
		next.Owners, next.keepsOwners, next.customers = earlier.Owners, earlier.keepsOwners, earlier.customers
	}
	in.gathered[next.Number] = next
	in.size += len(body) + rowOverhead*(1+len(customers))
	return err
}

// flush writes the gathered orders sorted by owner. Contacts are indexed by their
// hashes, so in any other order each row would rewrite pages of its own.
func (in *orderImport) flush(ctx context.Context) error {
	sorted := slices.SortedFunc(maps.Values(in.gathered), func(a, b *gatheredOrder) int {
		return cmp.Or(strings.Compare(a.Owners, b.Owners), strings.Compare(a.Number, b.Number))
	})
	clear(in.gathered)
	in.size = 0
	for piece := range slices.Chunk(sorted, importPiece) {
		if err := in.writePiece(ctx, piece); err != nil {
			return err
		}
	}
	return nil
}

func (in *orderImport) writePiece(ctx context.Context, piece []*gatheredOrder) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var (
		orders    = make([]orderRow, 0, len(piece))
		customers []customerRow
	)
	for _, o := range piece {
		orders, customers = append(orders, o.orderRow), append(customers, o.customers...)
	}
	return in.write(ctx, func(tx *gorm.DB) error {
		if err := insertNew(tx, customers); err != nil {
			return err
		}
		if err := in.inheritOwners(tx, orders); err != nil {
			return err
		}
		var last int64
		if err := tx.Model(&orderRow{}).Select("COALESCE(MAX(id), 0)").Scan(&last).Error; err != nil {
			return err
		}
		var owners []ownerRow
		for i := range orders {
			orders[i].ID = last + int64(i) + 1
			for ref := range strings.FieldsSeq(orders[i].Owners) {
				owners = append(owners, ownerRow{orders[i].ID, ref})
			}
		}
		if err := tx.Create(orders).Error; err != nil {
			return err
		}
		return insertNew(tx, owners)
	})
}

// inheritOwners gives the rows that keep their owners those of the rows that they replace.
func (in *orderImport) inheritOwners(tx *gorm.DB, orders []orderRow) error {
	var cores []string
	for _, o := range orders {
		if o.keepsOwners {
			cores = append(cores, o.Core)
		}
	}
	if cores == nil {
		return nil
	}
	var stored []orderRow
	err := tx.Select("id", "number", "owners").Where("agent_id = ? AND core IN ?", in.agentID, cores).
		Where("import_id = ? OR import_id NOT IN (SELECT id FROM unfinished_imports)", in.id).Find(&stored).Error
	// With ORDER BY, the database may walk all orders by id in place of the index.
	slices.SortFunc(stored, func(a, b orderRow) int { return cmp.Compare(a.ID, b.ID) })
	latest := map[string]string{}
	for _, o := range stored {
		latest[o.Number] = o.Owners
	}
	for i, o := range orders {
		if o.keepsOwners {
			orders[i].Owners = latest[o.Number]
		}
	}
	return err
}

// deleteReplaced tidies away the rows that this import's rows now hide.
func (in *orderImport) deleteReplaced(ctx context.Context) error {
	for after := int64(0); ; {
		var ids []int64
		err := in.reader.Model(&orderRow{}).Where("import_id = ? AND id > ?", in.id, after).Order("id").Limit(importPiece).Pluck("id", &ids).Error
		if err != nil || len(ids) == 0 {
			return err
		}
		var replaced []int64
		err = in.reader.Raw(`SELECT old.id FROM orders AS latest
			JOIN orders AS old ON old.agent_id = latest.agent_id AND old.core = latest.core AND old.number = latest.number AND old.id < latest.id
			WHERE latest.import_id = ? AND latest.id BETWEEN ? AND ? GROUP BY old.id LIMIT 30000`, in.id, ids[0], ids[len(ids)-1]).Scan(&replaced).Error
		if err == nil && len(replaced) > 0 {
			err = in.write(ctx, func(tx *gorm.DB) error { return removeOrders(tx, replaced) })
		}
		if err != nil {
			return err
		}
		after = ids[len(ids)-1]
	}
}

func (s *Store) discardImport(ctx context.Context, id ident.ID) error {
	if err := s.removeOrdersWhere(ctx, "import_id = ?", id); err != nil {
		return err
	}
	return s.write(ctx, func(tx *gorm.DB) error { return tx.Where("id = ?", id).Delete(&unfinishedImportRow{}).Error })
}
