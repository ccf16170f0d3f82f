package cabinets

import (
	"context"
	"fmt"
	"time"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// A NoticeKind is something that a hub notices about a cabinet. Its value is its stored name.
type NoticeKind string

// WrongClock lasts as long as its cause. The others stay until they are dismissed.
const (
	Copy       NoticeKind = "copy"   // it is a clone of the Other
	Copied     NoticeKind = "copied" // the Other is a clone of it
	Restored   NoticeKind = "restored"
	WrongClock NoticeKind = "clock"
	Undated    NoticeKind = "undated"
	Skipped    NoticeKind = "skipped"
)

// Notice is for the operator.
type Notice struct {
	Kind      NoticeKind
	At        time.Time
	Other     wire.CabinetID
	OtherName string
	// Reads is the time by a WrongClock, when it was At.
	Reads time.Time
}

// Message says what was noticed.
func (n Notice) Message() text.Message {
	// A clone has its original's name.
	other := text.Word("cabinet", fmt.Sprintf("%s (%.6s)", n.OtherName, n.Other))
	switch n.Kind {
	case Copy:
		return text.New("noticed.copy", other)
	case Copied:
		return text.New("noticed.copied", other)
	case Restored:
		return text.New("noticed.restored")
	case WrongClock:
		year, month, day := n.Reads.Date()
		if off := n.Reads.Sub(n.At).Abs(); off < 24*time.Hour {
			return text.New("noticed.minutes", text.Number("minutes", int(off.Round(time.Minute).Minutes())))
		}
		return text.New("noticed.clock", text.Phrase("date", text.Date(year, int(month), day)))
	case Undated:
		return text.New("noticed.undated")
	case Skipped:
		return text.New("noticed.skipped")
	}
	return text.Message{}
}

// Note puts a notice on a cabinet, as part of applying a fact.
func Note(tx *view.Tx, id wire.CabinetID, kind NoticeKind) error { return note(tx, id, kind, "") }

func note(tx *view.Tx, id wire.CabinetID, kind NoticeKind, other wire.CabinetID) error {
	return tx.Do("REPLACE INTO cabinet_notices VALUES (?, ?, ?, ?)", id, kind, other, tx.Entry.At.Unix())
}

func noteCopy(tx *view.Tx, original, clone wire.CabinetID) error {
	if err := note(tx, clone, Copy, original); err != nil {
		return err
	}
	return note(tx, original, Copied, clone)
}

// Dismissed clears a cabinet's notices.
type Dismissed struct {
	Cabinet wire.CabinetID `json:"cabinet"`
}

// Kind implements record.Fact.
func (Dismissed) Kind() record.Kind { return "notices-dismissed" }

// Dismiss records that the operator has seen a cabinet's notices.
func (c *Cabinets) Dismiss(ctx context.Context, id wire.CabinetID) error {
	return c.house.View.Commit(ctx, Dismissed{id})
}

func dismissed(tx *view.Tx, d Dismissed) error {
	return tx.Do("DELETE FROM cabinet_notices WHERE cabinet = ?", d.Cabinet)
}

func readNotices(ctx context.Context, db view.Querier, id wire.CabinetID) (map[wire.CabinetID][]Notice, error) {
	type row struct {
		Notice
		on wire.CabinetID
	}
	rows, err := view.Rows(ctx, db, func(r *row) []any {
		return []any{&r.on, &r.Kind, fromUnix{&r.At}, &r.Other, &r.OtherName}
	}, `SELECT cabinet, kind, at, other, coalesce(name, '') FROM cabinet_notices LEFT JOIN members ON id = other
		WHERE ?1 IN ('', cabinet) ORDER BY at, kind, other`, id)
	notices := map[wire.CabinetID][]Notice{}
	for _, r := range rows {
		notices[r.on] = append(notices[r.on], r.Notice)
	}
	return notices, err
}
