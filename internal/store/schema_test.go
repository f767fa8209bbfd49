package store

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each query lists the columns, keys, indexes and versions in the same words.
const (
	describeSQLite = `
		SELECT t.name || ' ' || (c.cid + 1) || ' ' || c.name || ' ' || c.type || IIF(c."notnull" OR c.pk, ' required', '')
			FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
		UNION ALL SELECT t.name || ' key ' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.pk
		UNION ALL SELECT t.name || ' references ' || f."table" || IIF(f.on_delete = 'CASCADE', ' cascade', '')
			FROM sqlite_schema t, pragma_foreign_key_list(t.name) f WHERE t.type = 'table'
		UNION ALL SELECT t.name || ' index ' || IIF(i.origin = 'c', i.name, '') || IIF(i."unique", ' unique', '') || IIF(i.partial, ' partial', '')
			FROM sqlite_schema t, pragma_index_list(t.name) i WHERE t.type = 'table' AND i.origin <> 'pk'
		UNION ALL SELECT 'version ' || version_id FROM goose_db_version`
	describePostgres = `
		SELECT table_name || ' ' || ordinal_position || ' ' || column_name || ' ' || CASE udt_name || COALESCE(collation_name, '')
				WHEN 'int8' THEN 'INTEGER' WHEN 'textC' THEN 'TEXT' WHEN 'bytea' THEN 'BLOB' WHEN 'bool' THEN 'BOOLEAN'
				WHEN 'float8' THEN 'REAL' WHEN 'timestamptz' THEN 'DATETIME' ELSE udt_name END
				|| CASE is_nullable WHEN 'NO' THEN ' required' ELSE '' END
			FROM information_schema.columns WHERE table_schema = 'public'
		UNION ALL SELECT table_name || ' key ' || column_name FROM information_schema.key_column_usage
			WHERE table_schema = 'public' AND constraint_name LIKE '%_pkey'
		UNION ALL SELECT conrelid::regclass || ' references ' || confrelid::regclass || CASE confdeltype WHEN 'c' THEN ' cascade' ELSE '' END
			FROM pg_constraint WHERE contype = 'f'
		UNION ALL SELECT indrelid::regclass || ' index ' || CASE WHEN indexrelid IN (SELECT conindid FROM pg_constraint WHERE contype = 'u') THEN '' ELSE relname END
				|| CASE WHEN indisunique THEN ' unique' ELSE '' END || CASE WHEN indpred IS NULL THEN '' ELSE ' partial' END
			FROM pg_index JOIN pg_class ON oid = indexrelid WHERE relnamespace = 'public'::regnamespace AND NOT indisprimary
		UNION ALL SELECT 'version ' || version_id FROM goose_db_version`
)

func TestTheTwoSchemasAgree(t *testing.T) {
	describe := func(config Config, query string) (lines []string) {
		must(t, opened(t, config).reader.Raw(query).Scan(&lines).Error)
		slices.Sort(lines)
		return slices.DeleteFunc(lines, func(line string) bool {
			return strings.HasPrefix(line, "river_") || strings.HasPrefix(line, "goose_") || strings.HasPrefix(line, "sqlite_")
		})
	}
	inSQLite, inPostgres := describe(sqliteConfig(t), describeSQLite), describe(postgresConfig(t), describePostgres)
	if diff := cmp.Diff(inSQLite, inPostgres); diff != "" || !slices.Contains(inSQLite, "runs index runs_by_conversation unique") {
		t.Errorf("-sqlite +postgres (where text must be COLLATE \"C\"):\n%s", diff)
	}
}
