package backup

import (
	"context"
	"errors"

	"sahayak/internal/store"
)

// Copy copies the SQLite database, which no server may have open, into the empty
// PostgreSQL one. It commits once every table and the chain of receipts have been
// verified there, and returns their sizes.
func (in Installation) Copy(ctx context.Context) (tables []store.Copied, receipts int64, err error) {
	if in.URL == "" {
		return nil, 0, errors.New("name the PostgreSQL database to copy into with --database")
	}
	inSQLite := in
	inSQLite.URL = ""
	if err := inSQLite.requireDatabase(); err != nil {
		return nil, 0, err
	}
	source, err := store.ConnectAlone(ctx, inSQLite.Config)
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	if err := source.Check(ctx); err != nil {
		return nil, 0, err
	}
	if err := source.CheckKey(ctx, in.MasterKey, in.MasterKeyFile); err != nil {
		return nil, 0, err
	}
	tables, err = in.copyToPostgres(ctx, source, func(copied *store.Database) (err error) {
		receipts, err = copied.VerifyReceipts(ctx, in.MasterKey, in.MasterKeyFile)
		return err
	})
	return tables, receipts, err
}
