package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"time"

	"gorm.io/gorm"
)

// One INSERT takes up to copyRows rows, or fewer once they hold copyBytes.
const (
	copyRows  = 250
	copyBytes = 1 << 20
)

// copy replaces the table's rows in one transaction with those in another, and
// reads them back to compare.
func (t table) copy(from, to *gorm.DB, target *dialect) (digest, error) {
	// Migrations leave a few rows, such as the counters.
	if err := to.Exec("DELETE FROM " + quote(t.name)).Error; err != nil {
		return digest{}, err
	}
	var (
		batch []any
		bytes int
	)
	flush := func() (err error) {
		if len(batch) > 0 {
			_, err = sqlTx(to).ExecContext(to.Statement.Context, target.bind(t.insertOf(len(batch)/len(t.columns))), batch...)
		}
		batch, bytes = batch[:0], 0
		return err
	}
	read, err := t.scan(from, func(row []any, size int) error {
		if batch, bytes = append(batch, row...), bytes+size; len(batch) < copyRows*len(row) && bytes < copyBytes {
			return nil
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return digest{}, err
	}
	stored, err := t.scan(to, func([]any, int) error { return nil })
	if err == nil && stored != read {
		err = fmt.Errorf("the %d rows that were stored differ from the %d that were read", stored.rows, read.rows)
	}
	return read, err
}

func (t table) insertOf(rows int) string {
	row := "(?" + strings.Repeat(", ?", len(t.columns)-1) + ")"
	return "INSERT INTO " + quote(t.name) + " (" + t.quotedColumns() + ") VALUES " + row + strings.Repeat(", "+row, rows-1)
}

// scan streams the table. The row that visit gets is overwritten by the next.
func (t table) scan(db *gorm.DB, visit func(row []any, size int) error) (sum digest, _ error) {
	rows, err := sqlTx(db).QueryContext(db.Statement.Context, "SELECT "+t.quotedColumns()+" FROM "+quote(t.name))
	if err != nil {
		return sum, err
	}
	defer rows.Close()
	row, into := make([]any, len(t.columns)), make([]any, len(t.columns))
	for i := range row {
		into[i] = &row[i]
	}
	var encoded []byte
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return sum, err
		}
		encoded = encoded[:0]
		for i, c := range t.columns {
			row[i] = c.portable(row[i])
			encoded = appendValue(encoded, row[i])
		}
		sum.add(encoded)
		if err := visit(row, len(encoded)); err != nil {
			return sum, err
		}
	}
	return sum, rows.Err()
}

// portable returns a value as both databases can hold it. SQLite takes bytes for
// text and text for bytes, any character, and times to the nanosecond.
func (c column) portable(value any) any {
	switch v := value.(type) {
	case time.Time:
		return v.UTC().Truncate(time.Microsecond)
	case []byte:
		if c.Type == "TEXT" {
			return postgresText(string(v))
		}
	case string:
		if c.Type == "BLOB" {
			return []byte(v)
		}
		return postgresText(v)
	}
	return value
}

// appendValue encodes a value so that no two rows have the same encoding.
func appendValue(to []byte, value any) []byte {
	number := func(tag byte, n uint64) []byte { return binary.BigEndian.AppendUint64(append(to, tag), n) }
	switch v := value.(type) {
	case int64:
		return number('i', uint64(v))
	case float64:
		return number('f', math.Float64bits(v))
	case time.Time:
		return number('t', uint64(v.UnixMicro()))
	case string:
		return append(number('s', uint64(len(v))), v...)
	case []byte:
		return append(number('b', uint64(len(v))), v...)
	}
	return fmt.Append(append(to, '='), value) // true, false or NULL
}

// digest stands for a table's rows in whatever order they come: it is the sum of their hashes.
type digest struct {
	rows int64
	sum  [sha256.Size / 8]uint64
}

func (d *digest) add(row []byte) {
	hash := sha256.Sum256(row)
	for i := range d.sum {
		d.sum[i] += binary.BigEndian.Uint64(hash[8*i:])
	}
	d.rows++
}
