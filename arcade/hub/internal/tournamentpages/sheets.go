package tournamentpages

import (
	"slices"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/text"
)

// A screen is read from across a room, so it shows at most so many rounds, and matches in each.
const screenColumns, screenRows = 4, 8

// sheet is one side of the bracket, or a part of one.
type sheet struct {
	Title   text.ID
	Columns []column
	// Part counts from 1, of Parts from top to bottom.
	Part, Parts int
}

// column is a round.
type column struct {
	Title text.Message
	// Slots has nil for a bye.
	Slots []*card
	// Halves says that two of its matches lead to one in the next column.
	Halves bool
	open   bool
}

// Sheets is the whole bracket: the winners' side with the grand final, and the losers' side. Either may be empty.
func (b *board) Sheets() []sheet {
	sides := [...]sheet{{Title: "tournament.bracket"}, {Title: "tournament.losers"}}
	if b.Double {
		sides[0].Title = "tournament.winners"
	}
	var last [len(sides)]contest.Round
	for i := range b.Matches {
		m, on := &b.Matches[i], 0
		if m.Round.Stage == contest.Losers || m.Round.Stage == contest.LosersFinal {
			on = 1
		} else if m.Round.Stage == contest.Reset && !m.Known() {
			continue
		}
		s := &sides[on]
		if m.Round != last[on] {
			if n := len(s.Columns); n > 0 {
				s.Columns[n-1].Halves = len(s.Columns[n-1].Slots) > m.Rows
			}
			s.Columns, last[on] = append(s.Columns, column{Title: roundTitle(m.Round), Slots: make([]*card, m.Rows)}), m.Round
		}
		c := &s.Columns[len(s.Columns)-1]
		c.Slots[m.Row], c.open = b.cardOf(m), c.open || m.Winner == 0
	}
	return sides[:]
}

// screenfuls cuts the bracket into what a screen can show. They begin at the earliest round that is still open, or
// before it if there is room.
func (b *board) screenfuls(rounds int) (screenfuls []sheet) {
	for i, whole := range b.Sheets() {
		first := slices.IndexFunc(whole.Columns, func(c column) bool { return c.open })
		if first < 0 && (i > 0 || whole.Columns == nil || b.Phase != bracket.Finished) {
			continue
		} else if first < 0 {
			first = len(whole.Columns) - 1
		}
		for first > 0 && len(whole.Columns)-first < rounds && len(whole.Columns[first-1].Slots) <= screenRows {
			first--
		}
		columns := whole.Columns[first:min(first+rounds, len(whole.Columns))]
		parts := max(len(columns[0].Slots)/screenRows, 1)
		for part := range parts {
			s := sheet{Title: whole.Title, Part: part + 1, Parts: parts}
			for _, c := range columns {
				rows := len(c.Slots) / parts
				c.Slots = c.Slots[part*rows : (part+1)*rows]
				s.Columns = append(s.Columns, c)
			}
			screenfuls = append(screenfuls, s)
		}
	}
	return screenfuls
}
