package wire

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"bitfall/arcade/engine"
)

const (
	// WatchLength is how long a Watch holds. A hub repeats it for as long as someone is looking.
	WatchLength = 6 * time.Second
	// GlanceInterval is how often a cabinet that is watched sends Live, changed or not.
	GlanceInterval = 2 * time.Second
	// CloseInterval is the least time between two changes that it sends when watched closely.
	CloseInterval = 50 * time.Millisecond
	// MaxLiveGames is one for each seat.
	MaxLiveGames = 2
	// MaxLiveText is the most bytes in a name or a title.
	MaxLiveText = 96
)

// Watch asks a cabinet for Live.
type Watch struct {
	Closely bool `json:"closely,omitempty"`
}

// Verb implements Message.
func (Watch) Verb() Verb { return "watch" }

// Live is what is being played at a cabinet. It has no games once play has ended.
type Live struct {
	Games []LiveGame `json:"games"`
}

// Verb implements Message.
func (Live) Verb() Verb { return "live" }

// LiveGame is one match.
type LiveGame struct {
	// Title is the mode's, as its config has it. Ranking is as a ledger.Ranking is spelled.
	Title   string `json:"title"`
	Ranking string `json:"ranking"`
	// Wells are by side.
	Wells []Well `json:"wells"`
}

// Check holds the limits.
func (l *Live) Check() error {
	if len(l.Games) > MaxLiveGames {
		return fmt.Errorf("more than %d games", MaxLiveGames)
	}
	for _, game := range l.Games {
		if len(game.Wells) == 0 || len(game.Wells) > engine.MaxSides {
			return fmt.Errorf("a game must have from 1 to %d wells", engine.MaxSides)
		}
		for i := range game.Wells {
			w := &game.Wells[i]
			if max(len(game.Title), len(game.Ranking), len(w.Name), len(w.Grade), len(w.Banner)) > MaxLiveText {
				return fmt.Errorf("a text is over %d bytes", MaxLiveText)
			}
			if w.Rows < engine.MinHeight || w.Rows > engine.MaxHeight {
				return fmt.Errorf("a well has %d rows", w.Rows)
			}
		}
	}
	return nil
}

// Well is all that an onlooker may see of one side. It is a plain value, so a frame can fill one in.
type Well struct {
	Name string `json:"name"`
	// Seat is 1 or 2 if somebody plays the well at this cabinet, and otherwise 0.
	Seat int `json:"seat,omitempty"`
	// Rows is the well's height. Pieces enter in up to two more above it.
	Rows   int                         `json:"rows"`
	Cells  Cells                       `json:"cells"`
	Next   [engine.MaxPreviews]Preview `json:"next,omitzero"`
	Hold   Preview                     `json:"hold,omitempty"`
	Banner Banner                      `json:"banner,omitempty"`

	Score int `json:"score"`
	Lines int `json:"lines"`
	Level int `json:"level"`
	Ticks int `json:"ticks"`
	// Progress is towards Goal, in a game that has one of lines, levels or rows to dig.
	Progress int    `json:"progress,omitempty"`
	Goal     int    `json:"goal,omitempty"`
	Grade    string `json:"grade,omitempty"`
	// Incoming and Sent are rows of garbage, and Wins are rounds. Place is 0 until a battle's side has one.
	Incoming int `json:"incoming,omitempty"`
	Sent     int `json:"sent,omitempty"`
	Wins     int `json:"wins,omitempty"`
	Place    int `json:"place,omitempty"`
}

// LooksLike reports whether two wells differ by no more than a part of a second on the clock.
func (w *Well) LooksLike(other *Well) bool {
	same := *other
	same.Ticks = w.Ticks
	return *w == same && w.Ticks/engine.TicksPerSecond == other.Ticks/engine.TicksPerSecond
}

// A Banner names the words over a well, such as "go" or "paused".
type Banner string

// A Preview is a coming or a held piece: its engine.Tile times 1<<16, and a bit 4y+x for each cell, from the top
// left. 0 is none.
type Preview int32

// A cell's letter is one of these, plus its engine.Tile less one.
const (
	SettledCell = 'A'
	FadingCell  = 'I'
	FallingCell = 'a'
	GhostCell   = 'i'
)

// These stand alone. A ClearingCell is in a full row that is about to go.
const (
	ClearingCell = '*'
	EmptyCell    = '.'
)

// Cells are a well's letters by row from the floor, with 0 for an empty cell. They travel as text that ends with the
// last one filled.
type Cells [(engine.MaxHeight + 2) * engine.Width]byte

// MarshalText implements encoding.TextMarshaler.
func (c Cells) MarshalText() ([]byte, error) {
	return bytes.ReplaceAll(bytes.TrimRight(c[:], "\x00"), []byte{0}, []byte{EmptyCell}), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Cells) UnmarshalText(letters []byte) error {
	if len(letters) > len(c) {
		return errors.New("a well has too many cells")
	}
	*c = Cells{}
	for i, letter := range letters {
		if letter != EmptyCell {
			c[i] = letter
		}
	}
	return nil
}
