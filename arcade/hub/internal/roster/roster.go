// Package roster knows which cabinets belong to the venue.
package roster

import (
	"context"
	"errors"
	"sync"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

const schema = `
-- A removed cabinet keeps its row, since its games and takings stay.
CREATE TABLE members (
  id        TEXT PRIMARY KEY,
  name      TEXT NOT NULL, -- when it joined
  simulated INTEGER NOT NULL,
  joined    INTEGER NOT NULL,
  removed   INTEGER
) STRICT, WITHOUT ROWID`

// Admitted lets a cabinet in.
type Admitted struct {
	Cabinet   wire.CabinetID `json:"cabinet"`
	Name      string         `json:"name"`
	Simulated bool           `json:"simulated,omitempty"`
	// Ticket is the id of the invitation that is spent on it, if any.
	Ticket string `json:"ticket,omitempty"`
}

// Kind implements record.Fact.
func (Admitted) Kind() record.Kind { return "admitted" }

// Removed ends a cabinet's membership.
type Removed struct {
	Cabinet wire.CabinetID `json:"cabinet"`
}

// Kind implements record.Fact.
func (Removed) Kind() record.Kind { return "removed" }

// Roster may be used by any goroutine.
type Roster struct {
	house   *house.House
	mutex   sync.RWMutex
	members map[wire.CabinetID]bool
}

// New adds the roster to a hub.
func New(h *house.House) *Roster {
	r := &Roster{house: h, members: map[wire.CabinetID]bool{}}
	h.View.Define(schema)
	view.On(h.View, r.admit)
	view.On(h.View, r.remove)
	h.Loaders = append(h.Loaders, r.load)
	gate.AnswerOwner(h.Gate, func(ctx context.Context, e Enroll) (wire.Done, error) {
		return wire.Done{}, h.View.Commit(ctx, Admitted(e))
	})
	gate.Answer(h.Gate, func(ctx context.Context, from wire.CabinetID, _ wire.Leave) (wire.Done, error) {
		return wire.Done{}, r.Remove(ctx, from)
	})
	return r
}

// Enroll is a command's question, which admits a cabinet with no invitation. It is answered with wire.Done.
type Enroll Admitted

// Verb implements wire.Message.
func (Enroll) Verb() wire.Verb { return "enroll" }

// ErrNoMember means that a cabinet does not belong to the venue.
var ErrNoMember = errors.New("no such cabinet is a member")

// Remove ends a membership. Every hub cuts the cabinet off as it learns of it. Its games and takings stay.
func (r *Roster) Remove(ctx context.Context, id wire.CabinetID) error {
	if !r.Has(id) {
		return ErrNoMember
	}
	return r.house.View.Commit(ctx, Removed{Cabinet: id})
}

// Has reports whether a cabinet is a member now.
func (r *Roster) Has(id wire.CabinetID) bool {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.members[id]
}

func (r *Roster) set(id wire.CabinetID, member bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.members[id] = member
}

func (r *Roster) load(ctx context.Context) error {
	const query = "SELECT id FROM members WHERE removed IS NULL"
	ids, err := view.Rows(ctx, r.house.View.DB, view.Column[wire.CabinetID], query)
	for _, id := range ids {
		r.set(id, true)
	}
	return err
}

func (r *Roster) admit(tx *view.Tx, a Admitted) error {
	tx.After(func() { r.set(a.Cabinet, true) })
	return tx.Do("INSERT INTO members VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET removed = NULL",
		a.Cabinet, a.Name, a.Simulated, tx.Entry.At.Unix())
}

func (r *Roster) remove(tx *view.Tx, gone Removed) error {
	tx.After(func() {
		r.set(gone.Cabinet, false)
		r.house.Gate.Disconnect(gone.Cabinet)
	})
	return tx.Do("UPDATE members SET removed = ? WHERE id = ? AND removed IS NULL", tx.Entry.At.Unix(), gone.Cabinet)
}
