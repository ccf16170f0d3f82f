package cabinets

import (
	"context"
	"sync"

	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// maxClones is how many cabinets one key may bring into the venue.
const maxClones = 64

// A meeting is a Hello, and what the hub knows that bears on it.
type meeting struct {
	wire.Hello
	from wire.CabinetID
	// current is the branch that the cabinet was last on. known is that of the newest run of the history that the
	// hub has heard of, and fresh are the runs after that one.
	current, known branch
	fresh          []wire.RunID
	has            int64
}

func (c *Cabinets) hello(ctx context.Context, from wire.CabinetID, h wire.Hello) (wire.Welcome, error) {
	stored, _ := c.greeting.LoadOrStore(from, new(sync.Mutex))
	turn := stored.(*sync.Mutex)
	turn.Lock()
	defer turn.Unlock()
	if err := c.house.View.CatchUp(ctx); err != nil {
		return wire.Welcome{}, err
	}
	m, err := c.meet(ctx, from, h)
	if err != nil {
		return wire.Welcome{}, err
	}
	welcome, err := c.judge(ctx, m)
	if err == nil && welcome.Become == "" {
		c.presence.arrive(from, h.Boot)
		c.house.Gate.Tell(from, wire.Welcomed{Boot: h.Boot})
	}
	return welcome, err
}

func (c *Cabinets) meet(ctx context.Context, from wire.CabinetID, h wire.Hello) (m meeting, err error) {
	type run struct {
		branch                         wire.Branch
		complete, partialHead, partial int64
	}
	db := c.house.View.DB
	m = meeting{Hello: h, from: from}
	for _, end := range h.History {
		if end.Change <= m.has {
			break
		}
		r, err := first(ctx, db, func(r *run) []any { return []any{&r.branch, &r.complete, &r.partialHead, &r.partial} },
			"SELECT branch, complete, partial_head, partial FROM runs WHERE id = ?", end.Run)
		if err == nil && m.known.id == 0 && r.branch != 0 {
			m.known, err = branchByID(ctx, db, r.branch)
		}
		if err != nil {
			return m, err
		}
		if m.known.id == 0 {
			m.fresh = append(m.fresh, end.Run)
		}
		// A record that changes again is sent only under its later number. So part of a reading serves only a
		// history that has all of that reading, while the whole of one serves any earlier state too.
		if m.has = max(m.has, min(r.complete, end.Change)); end.Change >= r.partialHead {
			m.has = max(m.has, r.partial)
		}
	}
	m.current, err = currentBranch(ctx, db, from)
	return m, err
}

// judge tells a cabinet that goes on as before from a restored backup and from a clone. Whichever it is taken for,
// its takings are counted once, by their runs: this decides only whose they are, and what the operator is told.
func (c *Cabinets) judge(ctx context.Context, m meeting) (wire.Welcome, error) {
	if m.known.splitFrom == m.from {
		return wire.Welcome{Become: m.known.boot}, nil
	}
	if told, err := currentBranch(ctx, c.house.View.DB, m.Spare); told.splitFrom == m.from || err != nil {
		return wire.Welcome{Become: m.Boot}, err
	}
	if m.known.cabinet == m.from && m.known.id != m.current.id && m.known.within(m.History) {
		return c.comeBack(ctx, m)
	}
	if c.calls.anyAnswers(ctx, m.from, c.presence.rivals(m.from, m.Boot)...) {
		return c.splitAsker(ctx, m, branch{boot: m.Boot, spare: m.Spare})
	}
	switch {
	case m.Unread:
		return wire.Welcome{}, nil
	case m.current.id == 0:
		return c.firstVisit(ctx, m)
	// A history at its limit that has nothing known may have lost the tip off its far end.
	case m.current.within(m.History), m.known.id == 0 && len(m.History) == wire.MaxRuns:
		return c.greet(ctx, m, Greeted{Branch: m.current.id})
	}
	if err := c.stillThere(ctx, m); err != nil {
		return wire.Welcome{}, err
	}
	// A simulated cabinet keeps nothing, and so always starts afresh.
	asker, err := c.Find(ctx, m.from)
	if err != nil {
		return wire.Welcome{}, err
	}
	return c.greet(ctx, m, Greeted{Restored: !asker.Simulated})
}

// stillThere refuses a Hello that has been overtaken by the cabinet's next start, and so only looks like a backup's.
func (c *Cabinets) stillThere(ctx context.Context, m meeting) error {
	if !c.calls.anyAnswers(ctx, m.from, m.Boot) {
		return wire.Refuse(wire.Unavailable, "the cabinet did not answer the roll call")
	}
	return nil
}

// comeBack meets a card that another had seemed to replace. So there are two, and the older branch keeps the key.
func (c *Cabinets) comeBack(ctx context.Context, m meeting) (wire.Welcome, error) {
	if m.known.id > m.current.id {
		return c.splitAsker(ctx, m, m.known)
	}
	if err := c.stillThere(ctx, m); err != nil {
		return wire.Welcome{}, err
	}
	// A spare card that was only tried has nothing to keep apart.
	used, err := first(ctx, c.house.View.DB, view.Column[bool], "SELECT 1 FROM runs WHERE branch = ?", m.current.id)
	if err == nil && used {
		err = c.splitOff(ctx, m.from, m.current)
	}
	if err != nil {
		return wire.Welcome{}, err
	}
	return c.greet(ctx, m, Greeted{Branch: m.known.id})
}

func (c *Cabinets) splitAsker(ctx context.Context, m meeting, clone branch) (wire.Welcome, error) {
	if err := c.stillThere(ctx, m); err != nil {
		return wire.Welcome{}, err
	}
	return wire.Welcome{Become: clone.boot}, c.splitOff(ctx, m.from, clone)
}

func (c *Cabinets) splitOff(ctx context.Context, from wire.CabinetID, clone branch) error {
	db := c.house.View.DB
	clones, err := first(ctx, db, view.Column[int],
		"SELECT count(*) FROM branches JOIN members ON members.id = cabinet WHERE split_from = ? AND removed IS NULL", from)
	if err != nil {
		return err
	} else if clones >= maxClones {
		return wire.Refuse(wire.Denied, "%d copies of this card have joined; remove those that are gone", maxClones)
	}
	// A spare id that has a history, or was removed, is not this cabinet's to name.
	taken, err := first(ctx, db, view.Column[bool], `SELECT 1 FROM members
		WHERE id = ?1 AND (removed NOT NULL OR EXISTS (SELECT 1 FROM branches WHERE cabinet = ?1))`, clone.spare)
	if err != nil {
		return err
	} else if taken {
		return wire.Refuse(wire.Denied, "the spare id is another cabinet's")
	}
	original, err := c.Find(ctx, from)
	if err != nil {
		return err
	}
	c.house.Log.Warn("a cabinet's card has been cloned, and the copy gets a key of its own",
		"name", original.Name, "cabinet", from, "copy", clone.spare)
	admitted := roster.Admitted{Cabinet: clone.spare, Name: original.Name, Simulated: original.Simulated}
	if err := c.house.View.Commit(ctx, admitted); err != nil {
		return err
	}
	return c.house.View.Commit(ctx, Split{From: from, Branch: clone.id, Boot: clone.boot, Spare: clone.spare})
}

// firstVisit meets a new member, whose card may have been here under another key.
func (c *Cabinets) firstVisit(ctx context.Context, m meeting) (wire.Welcome, error) {
	if m.known.id == 0 {
		return c.greet(ctx, m, Greeted{})
	}
	other, err := c.Find(ctx, m.known.cabinet)
	if err != nil {
		return wire.Welcome{}, err
	}
	switch {
	case !other.Removed:
		return c.greet(ctx, m, Greeted{Shares: other.ID})
	case m.known.within(m.History):
		return c.greet(ctx, m, Greeted{Succeeds: other.ID, Branch: m.known.id})
	}
	return c.greet(ctx, m, Greeted{Succeeds: other.ID, Restored: true})
}

// greet stores what is new about a meeting, if anything is.
func (c *Cabinets) greet(ctx context.Context, m meeting, g Greeted) (wire.Welcome, error) {
	g.Cabinet, g.Boot, g.Spare, g.Runs = m.from, m.Boot, m.Spare, m.fresh
	if len(m.History) > 0 {
		g.Tip = m.History[0]
	}
	if g.Branch != 0 && g.Branch == m.current.id && g.Tip == m.current.tip {
		return wire.Welcome{Branch: g.Branch, Has: m.has}, nil
	}
	if err := c.house.View.Commit(ctx, g); err != nil {
		return wire.Welcome{}, err
	}
	on, err := currentBranch(ctx, c.house.View.DB, m.from)
	return wire.Welcome{Branch: on.id, Has: m.has}, err
}
