package games

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/wire"
)

// Customs are the settings of one cabinet that the venue's tables follow, so that the hub needs none of its own.
type Customs struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	// DayShift is the seconds by which its day turns over before midnight in UTC.
	DayShift int      `json:"day_shift"`
	Blocked  []string `json:"blocked,omitempty"`
}

// Kind implements record.Fact.
func (Customs) Kind() record.Kind { return "customs" }

// customs is what follows from all cabinets' Customs, and from the operator's own blocked names.
type customs struct {
	mutex      sync.RWMutex
	cabinets   map[wire.CabinetID]Customs
	byOperator []string

	shift   int
	blocked []string
}

func (c *customs) dayShift() (seconds int, known bool) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	return c.shift, len(c.cabinets) > 0
}

// blockedNames are read-only.
func (c *customs) blockedNames() (all, byOperator []string) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	return c.blocked, c.byOperator
}

func (c *customs) change(edit func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	edit()
	votes, blocked := map[int]int{}, map[string]bool{}
	for _, cabinet := range c.cabinets {
		votes[cabinet.DayShift]++
		for _, name := range cabinet.Blocked {
			blocked[name] = true
		}
	}
	for _, name := range c.byOperator {
		blocked[name] = true
	}
	c.blocked = slices.Sorted(maps.Keys(blocked))
	if len(votes) > 0 {
		// In a tie, a cabinet on UTC is likely to be one whose time zone was never set.
		c.shift = slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b int) int {
			return cmp.Or(cmp.Compare(votes[a], votes[b]), cmp.Compare(max(a, -a), max(b, -b)))
		})
	}
}

func (g *Games) applyCustoms(tx *view.Tx, c Customs) error {
	g.changeCustoms(tx, func() { g.customs.cabinets[c.Cabinet] = c })
	return tx.Do("REPLACE INTO customs VALUES (?, ?, ?)", c.Cabinet, c.DayShift, strings.Join(c.Blocked, "\n"))
}

// dropCabinet ends the say of a cabinet that has been removed.
func (g *Games) dropCabinet(tx *view.Tx, id wire.CabinetID) error {
	g.changeCustoms(tx, func() { delete(g.customs.cabinets, id) })
	if err := tx.Do("DELETE FROM tables_in_use WHERE cabinet = ?", id); err != nil {
		return err
	}
	return tx.Do("DELETE FROM customs WHERE cabinet = ?", id)
}

func (g *Games) changeCustoms(tx *view.Tx, edit func()) {
	tx.After(func() {
		g.customs.change(edit)
		g.edit(func() { g.revision++ })
	})
}

func (g *Games) loadCustoms(ctx context.Context) error {
	type row struct {
		Customs
		blocked string
	}
	rows, err := view.Rows(ctx, g.house.View.DB, func(r *row) []any { return []any{&r.Cabinet, &r.DayShift, &r.blocked} },
		"SELECT cabinet, day_shift, blocked FROM customs")
	if err != nil {
		return err
	}
	byOperator, err := view.Rows(ctx, g.house.View.DB, view.Column[string], "SELECT name FROM blocked_names")
	g.customs.change(func() {
		g.customs.byOperator = byOperator
		for _, r := range rows {
			r.Blocked = strings.FieldsFunc(r.blocked, func(c rune) bool { return c == '\n' })
			g.customs.cabinets[r.Cabinet] = r.Customs
		}
	})
	return err
}

// Adopt records a cabinet's Customs, if they have changed.
func (g *Games) Adopt(ctx context.Context, c Customs) error {
	g.customs.mutex.RLock()
	before, known := g.customs.cabinets[c.Cabinet]
	g.customs.mutex.RUnlock()
	if known && before.DayShift == c.DayShift && slices.Equal(before.Blocked, c.Blocked) {
		return nil
	}
	return g.house.View.Commit(ctx, c)
}
