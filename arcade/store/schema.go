package store

import (
	"database/sql"
	_ "embed"
	"fmt"
	"slices"
)

const schemaVersion = 1

// schema is stored in each database word for word, comments too, and checkSchema holds it to that.
//
//go:embed schema.sql
var schema string

func create(path string) error {
	return using(path, drafting, func(db *sql.DB) error {
		_, err := db.Exec("BEGIN;" + schema + "COMMIT; PRAGMA journal_mode = WAL")
		return err
	})
}

// checkSchema finds damage that leaves a definition valid, but such that some later write would fail for good.
// Tables and indexes of the operator's own are let be.
func checkSchema(tx *sql.Tx) error {
	found, err := definitions(tx)
	if err != nil {
		return err
	}
	return using("/schema", inMemory, func(db *sql.DB) error {
		return transact(db, func(model *sql.Tx) error {
			if _, err := model.Exec(schema); err != nil {
				return err
			}
			wanted, err := definitions(model)
			for _, definition := range wanted {
				if !slices.Contains(found, definition) {
					return fmt.Errorf("%w: its schema lacks %.30q", errDamaged, definition)
				}
			}
			return err
		})
	})
}

func definitions(tx *sql.Tx) (all []string, err error) {
	err = eachRow(tx, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL", func(row *sql.Rows) error {
		all = append(all, "")
		return row.Scan(&all[len(all)-1])
	})
	return all, err
}
