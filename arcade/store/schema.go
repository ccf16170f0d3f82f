package store

import (
	"database/sql"
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

const schemaVersion = 2

// Definitions are stored in each database word for word, comments too, and checkSchema holds them to that.
// So a released file is never edited: a change is a new version.
var (
	//go:embed schema.sql
	version1 string
	//go:embed migration2.sql
	version2 string
)

// statements take a database from one version to a later one. Version 0 is an empty file.
func statements(from, to int) string {
	steps := [schemaVersion]string{version1, version2}
	return strings.Join(steps[from:to], "")
}

func create(path string) error {
	return using(path, drafting, func(db *sql.DB) error {
		_, err := db.Exec("BEGIN;" + statements(0, schemaVersion) + "COMMIT; PRAGMA journal_mode = WAL")
		return err
	})
}

// migrate checks a database's schema and brings it to this version. The version number is part of the transaction,
// so a power cut leaves either the old database or the new.
func migrate(tx *sql.Tx) error {
	if err := checkSchema(tx); err != nil {
		return err
	}
	version, err := readVersion(tx)
	if err == nil && version < schemaVersion {
		_, err = tx.Exec(statements(version, schemaVersion))
	}
	if err == nil && version == 1 {
		err = adoptOldHistory(tx)
	}
	return err
}

// checkSchema finds damage that leaves a definition valid, but such that some later write would fail for good.
// Tables and indexes of the operator's own are let be.
func checkSchema(tx *sql.Tx) error {
	version, err := readVersion(tx)
	if err != nil {
		return err
	}
	if version < 1 || version > schemaVersion {
		return errVersion(version)
	}
	found, err := definitions(tx)
	if err != nil {
		return err
	}
	return using("/schema", inMemory, func(db *sql.DB) error {
		return transact(db, func(model *sql.Tx) error {
			if _, err := model.Exec(statements(0, version)); err != nil {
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

func errVersion(version int) error {
	return fmt.Errorf("%w: its schema version reads %d", errDamaged, version)
}

func definitions(tx *sql.Tx) (all []string, err error) {
	err = eachRow(tx, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL", func(row *sql.Rows) error {
		all = append(all, "")
		return row.Scan(&all[len(all)-1])
	})
	return all, err
}
