package cabinets

import (
	"context"
	"slices"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// branch is a row of branches. Its id is 0 if there is none.
type branch struct {
	id                        wire.Branch
	cabinet, spare, splitFrom wire.CabinetID
	boot                      wire.Boot
	tip                       wire.Position
}

const selectBranch = "SELECT id, cabinet, spare, split_from, boot, tip_run, tip_change FROM branches "

func (b *branch) fields() []any {
	return []any{&b.id, &b.cabinet, &b.spare, &b.splitFrom, &b.boot, &b.tip.Run, &b.tip.Change}
}

func currentBranch(ctx context.Context, from view.Querier, id wire.CabinetID) (branch, error) {
	return first(ctx, from, (*branch).fields, selectBranch+"WHERE cabinet = ? ORDER BY greeted DESC LIMIT 1", id)
}

func branchByID(ctx context.Context, from view.Querier, id wire.Branch) (branch, error) {
	return first(ctx, from, (*branch).fields, selectBranch+"WHERE id = ?", id)
}

// within reports whether a history has all that the branch is known to have done.
func (b *branch) within(history []wire.Position) bool {
	return b.tip.Run == "" || slices.ContainsFunc(history, func(end wire.Position) bool {
		return end.Run == b.tip.Run && end.Change >= b.tip.Change
	})
}

// Greeted says which branch a cabinet is on, and which runs it has that the hub had not heard of.
type Greeted struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	Boot    wire.Boot      `json:"boot"`
	Spare   wire.CabinetID `json:"spare"`
	// Branch is 0 to begin one.
	Branch wire.Branch   `json:"branch,omitempty"`
	Tip    wire.Position `json:"tip"`
	Runs   []wire.RunID  `json:"runs,omitempty"`
	// Restored says that the cabinet has gone back. Shares is another cabinet, whose history it has a part of.
	Restored bool           `json:"restored,omitempty"`
	Shares   wire.CabinetID `json:"shares,omitempty"`
	// Succeeds is a cabinet that this one was, before it left and joined again.
	Succeeds wire.CabinetID `json:"succeeds,omitempty"`
}

// Kind implements record.Fact.
func (Greeted) Kind() record.Kind { return "greeted" }

// Split makes a clone a cabinet of its own, under the spare id of the boot that began its branch.
type Split struct {
	From wire.CabinetID `json:"from"`
	// Branch is what the clone has done under From's key. If it is 0, the rest begins one.
	Branch wire.Branch    `json:"branch,omitempty"`
	Boot   wire.Boot      `json:"boot"`
	Spare  wire.CabinetID `json:"spare"`
}

// Kind implements record.Fact.
func (Split) Kind() record.Kind { return "split" }

// Move says that a branch, with its takings and games, now belongs to another cabinet.
type Move struct {
	Branch   wire.Branch
	From, To wire.CabinetID
}

// OnMove adds to what a Move does to the tables. Call it before the hub opens.
func (c *Cabinets) OnMove(apply func(*view.Tx, Move) error) { c.movers = append(c.movers, apply) }

func (c *Cabinets) move(tx *view.Tx, m Move) error {
	for _, apply := range c.movers {
		if err := apply(tx, m); err != nil {
			return err
		}
	}
	return tx.Do("UPDATE branches SET cabinet = ? WHERE id = ?", m.To, m.Branch)
}

func (c *Cabinets) greeted(tx *view.Tx, g Greeted) error {
	ctx := context.Background()
	if err := c.succeed(tx, g.Succeeds, g.Cabinet); err != nil {
		return err
	}
	on, err := branchByID(ctx, tx, g.Branch)
	if err == nil && g.Branch == 0 {
		on, err = begin(tx, g)
	}
	if err != nil || on.cabinet != g.Cabinet {
		return err
	}
	if err := tx.Do("UPDATE branches SET greeted = ? WHERE id = ?", tx.Entry.Seq, on.id); err != nil {
		return err
	}
	for _, run := range g.Runs {
		if err := addRun(tx, run, on.id); err != nil {
			return err
		}
	}
	return extend(tx, on.id, g.Tip)
}

// begin makes a branch, unless this fact has made it before.
func begin(tx *view.Tx, g Greeted) (branch, error) {
	begun, err := first(context.Background(), tx, (*branch).fields,
		selectBranch+"WHERE cabinet = ? AND boot = ? AND tip_run = ? AND tip_change = ?",
		g.Cabinet, g.Boot, g.Tip.Run, g.Tip.Change)
	if begun.id != 0 || err != nil {
		return begun, err
	}
	err = tx.Do("INSERT INTO branches VALUES (?1, ?2, ?3, ?4, '', '', 0, ?1)", tx.Entry.Seq, g.Cabinet, g.Boot, g.Spare)
	if err == nil && g.Restored {
		err = Note(tx, g.Cabinet, Restored)
	}
	if err == nil && g.Shares != "" {
		err = noteCopy(tx, g.Shares, g.Cabinet)
	}
	return branch{id: wire.Branch(tx.Entry.Seq), cabinet: g.Cabinet}, err
}

func (c *Cabinets) succeed(tx *view.Tx, old, successor wire.CabinetID) error {
	if old == "" {
		return nil
	}
	ids, err := view.Rows(context.Background(), tx, view.Column[wire.Branch],
		"SELECT id FROM branches WHERE cabinet = ? ORDER BY id", old)
	for _, id := range ids {
		if err := c.move(tx, Move{id, old, successor}); err != nil {
			return err
		}
	}
	return err
}

// split follows the clone's admission, which is a fact of the roster's.
func (c *Cabinets) split(tx *view.Tx, s Split) error {
	if had, err := currentBranch(context.Background(), tx, s.Spare); had.id != 0 || err != nil {
		return err
	}
	if s.Branch == 0 {
		s.Branch = wire.Branch(tx.Entry.Seq)
		err := tx.Do("INSERT INTO branches VALUES (?1, ?2, ?3, ?4, '', '', 0, ?1)", s.Branch, s.From, s.Boot, s.Spare)
		if err != nil {
			return err
		}
	} else if err := tx.Do("DELETE FROM cabinet_notices WHERE cabinet = ? AND kind = ?", s.From, Restored); err != nil {
		return err // it was this clone that looked like a backup
	}
	split, err := tx.Exec("UPDATE branches SET split_from = ?1 WHERE id = ?2 AND cabinet = ?1", s.From, s.Branch)
	if split == 0 || err != nil {
		return err
	}
	if err := c.move(tx, Move{s.Branch, s.From, s.Spare}); err != nil {
		return err
	}
	return noteCopy(tx, s.From, s.Spare)
}

func addRun(tx *view.Tx, run wire.RunID, on wire.Branch) error {
	return tx.Do("INSERT OR IGNORE INTO runs (id, branch) VALUES (?, ?)", run, on)
}

func extend(tx *view.Tx, id wire.Branch, to wire.Position) error {
	return tx.Do("UPDATE branches SET tip_run = ?1, tip_change = ?2 WHERE id = ?3 AND tip_change < ?2",
		to.Run, to.Change, id)
}

// Holder is the cabinet that a branch belongs to, or "".
func Holder(ctx context.Context, from view.Querier, id wire.Branch) (wire.CabinetID, error) {
	b, err := branchByID(ctx, from, id)
	return b.cabinet, err
}

// Owner is whom a record belongs to.
type Owner struct {
	Branch  wire.Branch
	Cabinet wire.CabinetID
}

// OwnerOf gives a run to the branch that the hub first knew it on, whichever copy of the card sends its records.
// A run that is on none goes to the sender.
func OwnerOf(tx *view.Tx, run wire.RunID, sender Owner) (Owner, error) {
	owner, err := first(context.Background(), tx, func(o *Owner) []any { return []any{&o.Branch, &o.Cabinet} },
		"SELECT branch, cabinet FROM runs JOIN branches ON branches.id = branch WHERE runs.id = ?", run)
	if owner.Branch == 0 {
		return sender, err
	}
	return owner, err
}

// Advance records how far a branch has sent its history, as part of applying a fact.
func Advance(tx *view.Tx, on wire.Branch, p wire.Progress) error {
	if on == 0 {
		return nil
	}
	if err := addRun(tx, p.Head.Run, on); err != nil {
		return err
	}
	if err := extend(tx, on, p.Head); err != nil {
		return err
	}
	return tx.Do(`UPDATE runs SET complete = max(complete, iif(?1 = ?2, ?1, 0)),
		partial_head = iif(?2 > partial, ?1, partial_head), partial = max(partial, ?2) WHERE id = ?3`,
		p.Head.Change, p.Through, p.Head.Run)
}
