package scoreboard

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// menuAge is how long the cabinets' modes are remembered.
const menuAge = 2 * time.Second

// menu is the modes that the cabinets offer.
type menu struct {
	cabinets *cabinets.Cabinets
	mutex    sync.Mutex
	modes    []wire.Mode
	read     time.Time
}

// find gives the first that matches. If the database fails, the last menu will do.
func (m *menu) find(matches func(wire.Mode) bool) (wire.Mode, bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if time.Since(m.read) > menuAge {
		if modes, err := m.cabinets.Modes(context.Background()); err == nil {
			m.modes = modes
		}
		m.read = time.Now()
	}
	if i := slices.IndexFunc(m.modes, matches); i >= 0 {
		return m.modes[i], true
	}
	return wire.Mode{}, false
}

// unplayed stands for the table of a mode that has no ranked game.
func unplayed(name, title string, daily bool) games.Table {
	return games.Table{Table: ledger.Table{Mode: name}, Title: title, Daily: daily}
}

// known finds a mode that a cabinet offers, or that is built in.
func (m *menu) known(name string) (games.Table, bool) {
	if mode, found := m.find(func(mode wire.Mode) bool { return strings.EqualFold(mode.Name, name) }); found {
		return unplayed(mode.Name, mode.Title, mode.Daily), true
	}
	if mode, err := botgame.Mode(name); err == nil {
		return unplayed(mode.Name, mode.Title, mode.Daily), true
	}
	return games.Table{}, false
}

// Title words a mode's title, with any translation of the operator's own.
func (b *Board) Title(l *text.Language, title string) string {
	if mode, found := b.menu.find(func(mode wire.Mode) bool { return mode.Title == title }); found {
		return mode.TitleIn(l)
	}
	return l.Name(title)
}

// Daily gives today's table of the venue's daily mode, or false if it has none.
func (b *Board) Daily(ctx context.Context, rows int) (page games.Page, found bool, err error) {
	tables := b.games.Tables()
	mode, offered := b.menu.find(func(mode wire.Mode) bool { return mode.Daily })
	if i := slices.IndexFunc(tables, func(t games.Table) bool { return t.Daily }); !offered && i >= 0 {
		mode.Name = tables[i].Mode
	} else if !offered {
		return page, false, nil
	}
	table, err := b.tableOf(ctx, mode.Name)
	if err == nil {
		page, err = b.read(ctx, request{table: table, period: games.Today, page: 1, limit: rows})
	}
	return page, true, err
}
