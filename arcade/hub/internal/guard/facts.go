package guard

import (
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
)

const schema = `
-- One row. The era changes with the password, and whatever was issued in an earlier one is void.
CREATE TABLE operator_password (era TEXT NOT NULL, hash TEXT NOT NULL) STRICT;
INSERT INTO operator_password VALUES ('', '');
-- One that has ended keeps its row, so that a fact stored twice cannot bring it back.
CREATE TABLE operator_secrets (
  digest  TEXT PRIMARY KEY,
  use     TEXT NOT NULL,
  name    TEXT NOT NULL,
  issued  INTEGER NOT NULL,
  expires INTEGER,
  ended   INTEGER NOT NULL
) STRICT, WITHOUT ROWID`

// A use is what a secret opens.
type use string

const (
	forLink    use = "link"
	forSession use = "session"
	forToken   use = "token"
)

// A Digest stands for a secret, which the stream never holds.
type Digest string

// issued makes a secret good. A token has no end, and outlasts its era.
type issued struct {
	Digest  Digest    `json:"digest"`
	Use     use       `json:"use"`
	Era     string    `json:"era"`
	Name    string    `json:"name,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
}

func (issued) Kind() record.Kind { return "operator-secret-issued" }

type ended struct {
	Digest Digest `json:"digest"`
}

func (ended) Kind() record.Kind { return "operator-secret-ended" }

// passwordSet takes effect only in the era that it replaces, so a link works once however many use it at a time.
type passwordSet struct {
	Replaces string `json:"replaces"`
	Era      string `json:"era"`
	Hash     string `json:"hash"`
}

func (passwordSet) Kind() record.Kind { return "operator-password-set" }

func applyIssued(tx *view.Tx, fact issued) error {
	var expires *int64
	if !fact.Expires.IsZero() {
		expires = new(fact.Expires.Unix())
	}
	return tx.Do("INSERT OR IGNORE INTO operator_secrets SELECT ?, ?, ?, ?, ?, 0 FROM operator_password WHERE era = ?",
		fact.Digest, fact.Use, fact.Name, tx.Entry.At.Unix(), expires, fact.Era)
}

func applyEnded(tx *view.Tx, fact ended) error {
	return tx.Do("UPDATE operator_secrets SET ended = 1 WHERE digest = ?", fact.Digest)
}

func applyPassword(tx *view.Tx, fact passwordSet) error {
	changed, err := tx.Exec("UPDATE operator_password SET era = ?, hash = ? WHERE era = ?",
		fact.Era, fact.Hash, fact.Replaces)
	if changed == 0 {
		return err
	}
	return tx.Do("DELETE FROM operator_secrets WHERE use != ?", forToken)
}
