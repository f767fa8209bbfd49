package store

import (
	"slices"

	"gorm.io/gorm"
)

// longestList keeps a statement under the databases' limits on bound values.
const longestList = 1000

// execIn runs a statement whose one placeholder is a list, however long that is.
func execIn[T any](tx *gorm.DB, statement string, list []T) error {
	for piece := range slices.Chunk(list, longestList) {
		if err := tx.Exec(statement, piece).Error; err != nil {
			return err
		}
	}
	return nil
}

// queryIn is execIn for a statement that returns rows. It never returns nil.
func queryIn[Row, T any](db *gorm.DB, query string, list []T) ([]Row, error) {
	all := []Row{}
	for piece := range slices.Chunk(list, longestList) {
		var rows []Row
		if err := db.Raw(query, piece).Scan(&rows).Error; err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// execEachIn runs several such statements for one list, in order.
func execEachIn[T any](tx *gorm.DB, list []T, statements ...string) error {
	for _, statement := range statements {
		if err := execIn(tx, statement, list); err != nil {
			return err
		}
	}
	return nil
}
