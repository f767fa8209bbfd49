package store

import (
	"slices"
	"strings"

	"gorm.io/gorm"
)

// table is what copying needs to know of one, which is the same in both databases.
type table struct {
	name    string
	columns []column
}

// column has its type as SQLite's schema declares it.
type column struct{ Name, Type string }

// isData tells the product's tables from the bookkeeping of SQLite, goose and River.
func isData(table string) bool {
	return !slices.ContainsFunc([]string{"sqlite_", "goose_", "river_"}, func(prefix string) bool { return strings.HasPrefix(table, prefix) })
}

// listTables reads a SQLite schema, and puts each table after those that it refers to.
func listTables(db *gorm.DB) (tables []table, err error) {
	seen := map[string]bool{}
	var add func(names []string) error
	add = func(names []string) error {
		for _, name := range names {
			if seen[name] || !isData(name) {
				continue
			}
			seen[name] = true
			var parents []string
			t := table{name: name}
			err := firstError(
				func() error {
					return db.Raw(`SELECT "table" FROM pragma_foreign_key_list(?)`, name).Scan(&parents).Error
				},
				func() error {
					return db.Raw("SELECT name, type FROM pragma_table_info(?)", name).Scan(&t.columns).Error
				},
				func() error { return add(parents) },
			)
			if err != nil {
				return err
			}
			tables = append(tables, t)
		}
		return nil
	}
	names, err := db.Migrator().GetTables()
	if err == nil {
		err = add(names)
	}
	return tables, err
}

func (t table) quotedColumns() string {
	return strings.Join(convert(t.columns, func(c column) string { return quote(c.Name) }), ", ")
}

func quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
