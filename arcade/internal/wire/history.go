package wire

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"bitfall/arcade/ledger"
)

// The limits of a cabinet's history, as it is sent.
const (
	// MaxRuns is how many of its latest runs a cabinet names in its Hello.
	MaxRuns = 1000
	// MaxChanges is the most records in one Upload.
	MaxChanges = 200
	// MaxReplay is in bytes.
	MaxReplay = 16 << 20
	// MaxInline is the largest replay that travels with its game.
	MaxInline = 64 << 10
	// PieceSize is that of the pieces in which a larger one goes ahead.
	PieceSize = 192 << 10

	maxID, maxWord = 64, 255
	// maxAmount leaves room to add up millions of them.
	maxAmount = 1 << 40
)

// ErrGoneBack means that a history no longer includes a position that it once did.
var ErrGoneBack = errors.New("the cabinet's history has gone back to a backup")

// A RunID names one run of a cabinet's program: all that it stored from a start to a stop. Only one process ever adds
// to a run, so every copy of it, on a clone or in a backup, is the whole of it or its beginning.
//
// Whoever knows one can add to its takings, so it is shown nowhere.
type RunID string

// NewRunID makes one that no other run has.
func NewRunID() RunID { return RunID(rand.Text()) }

// A Position is a place in a cabinet's history: a run, and the number of a change in it.
// Changes are numbered from 1, and on from each run to the next.
type Position struct {
	Run    RunID `json:"run"`
	Change int64 `json:"change"`
}

// Check holds a position to its limits.
func (p Position) Check() error {
	if !isID(string(p.Run)) || p.Change < 1 {
		return errors.New("a position needs a run and a change")
	}
	return nil
}

// Tally is all that one run has counted under a heading so far. A hub keeps the highest that it has been told.
type Tally struct {
	Run RunID `json:"run"`
	ledger.Tally
}

// Check holds a tally to its limits.
func (t Tally) Check() error {
	if !isID(string(t.Run)) || t.Measure == "" || max(len(t.Measure), len(t.Subject)) > maxWord ||
		t.Amount < 0 || t.Amount > maxAmount {
		return fmt.Errorf("a tally of %.40q is out of bounds", t.Measure)
	}
	return nil
}

// Collection is a period of the books that was closed in a run. Times are Unix seconds, and From is 0 for the first.
type Collection struct {
	Run            RunID               `json:"run"`
	Number         int                 `json:"number"`
	From           int64               `json:"from,omitempty"`
	To             int64               `json:"to"`
	CoinsBySlot    [ledger.Slots]int64 `json:"coins_by_slot"`
	Money          map[string]int64    `json:"money,omitempty"`
	ValuedCoins    int64               `json:"valued_coins,omitempty"`
	Games          int64               `json:"games"`
	ServiceCredits int64               `json:"service_credits"`
}

// Check holds a collection to its limits.
func (c Collection) Check() error {
	const maxCurrencies = 32
	sound := isID(string(c.Run)) && c.Number > 0 && len(c.Money) <= maxCurrencies
	amounts := []int64{c.CoinsBySlot[0], c.CoinsBySlot[1], c.ValuedCoins, c.Games, c.ServiceCredits}
	for currency, amount := range c.Money {
		sound, amounts = sound && len(currency) <= maxWord, append(amounts, amount)
	}
	for _, amount := range amounts {
		sound = sound && amount >= 0 && amount <= maxAmount
	}
	if !sound {
		return fmt.Errorf("collection %d is out of bounds", c.Number)
	}
	return nil
}

// SentGame is a game as it stands now, and its replay if the cabinet has that.
type SentGame struct {
	Game
	// Run is the one that played it, if that is known.
	Run RunID `json:"run,omitempty"`
	// A replay is in Replay, or was sent ahead as these Pieces, of Size bytes in all.
	Replay []byte   `json:"replay,omitempty"`
	Pieces []uint64 `json:"pieces,omitempty"`
	Size   int      `json:"size,omitempty"`
}

// Check holds a game to its limits.
func (g SentGame) Check() error {
	switch {
	case !isID(string(g.ID)) || g.Player != "" && !isID(string(g.Player)):
		return fmt.Errorf("the ids of game %.40q must be digits and letters", g.ID)
	case g.Mode == "" || max(len(g.Mode), len(g.Rules), len(g.Name), len(g.GradeName)) > maxWord:
		return fmt.Errorf("game %s needs a mode, and no text over %d bytes", g.ID, maxWord)
	case min(g.Players, g.Score, g.Lines, g.Level, g.Ticks, g.Continues) < 0:
		return fmt.Errorf("game %s has a figure below zero", g.ID)
	case len(g.Replay) > MaxInline || g.Size < 0 || g.Size > MaxReplay ||
		len(g.Pieces) != (g.Size+PieceSize-1)/PieceSize:
		return fmt.Errorf("the replay of game %s is over %d bytes, or lacks pieces", g.ID, MaxReplay)
	}
	return nil
}

// Withdrawal takes back the record of a game that was continued. By is the record that took its place.
type Withdrawal struct {
	Game GameID `json:"game"`
	By   GameID `json:"by"`
}

// Check holds a withdrawal to its limits.
func (w Withdrawal) Check() error {
	if !isID(string(w.Game)) || !isID(string(w.By)) {
		return fmt.Errorf("the ids of withdrawn game %.40q must be digits and letters", w.Game)
	}
	return nil
}

// Progress says how far a cabinet has sent its history.
type Progress struct {
	// Head is where the history ended when it was read. All that then stood up to change Through has been sent.
	Head    Position `json:"head"`
	Through int64    `json:"through"`
}

// Changes are records, each as it stood at the Head. Any of them may have been sent before.
type Changes struct {
	Progress
	Tallies     []Tally      `json:"tallies,omitempty"`
	Collections []Collection `json:"collections,omitempty"`
	Games       []SentGame   `json:"games,omitempty"`
	Withdrawals []Withdrawal `json:"withdrawals,omitempty"`
	// Skipped is how many more could not be read or sent.
	Skipped int `json:"skipped,omitempty"`
}

// Count is how many records there are.
func (c Changes) Count() int {
	return len(c.Tallies) + len(c.Collections) + len(c.Games) + len(c.Withdrawals)
}

// Clock is what a cabinet takes the time to be.
type Clock struct {
	Unix int64 `json:"unix"`
	// Run is the run that this clock has been dating.
	Run RunID `json:"run,omitempty"`
}

// Off is how many seconds the clock is ahead. It may be more than a Duration holds.
func (c Clock) Off(now time.Time) int64 { return min(max(c.Unix, -maxAmount), maxAmount) - now.Unix() }

// Upload is answered with Done once the hub has stored it for good. The hub checks each record by itself, and passes
// over a bad one, so that it holds up no other.
type Upload struct {
	// Branch is from the Welcome.
	Branch Branch `json:"branch"`
	Clock  Clock  `json:"clock"`
	Changes
}

// Verb implements Message.
func (Upload) Verb() Verb { return "upload" }

// Check holds an upload to its limits.
func (u Upload) Check() error {
	if u.Count() > MaxChanges || u.Through < 1 || u.Through > u.Head.Change || u.Skipped < 0 {
		return fmt.Errorf("an upload has at most %d records, from before its head", MaxChanges)
	}
	return u.Head.Check()
}

// ReplayPiece is answered with PieceKept.
type ReplayPiece struct {
	Game GameID
	Data []byte
}

// PieceKept says where a piece is, for SentGame.Pieces. At 0, the hub has the game already and wants no more.
type PieceKept struct {
	At uint64 `json:"at"`
}

// Verb implements Message.
func (ReplayPiece) Verb() Verb { return "replay-piece" }

// MarshalBinary gives the length of the id in two bytes, the id, and the data.
func (p ReplayPiece) MarshalBinary() ([]byte, error) {
	return append(append(binary.BigEndian.AppendUint16(nil, uint16(len(p.Game))), p.Game...), p.Data...), nil
}

// UnmarshalBinary keeps data.
func (p *ReplayPiece) UnmarshalBinary(data []byte) error {
	if len(data) < 2 || len(data) < 2+int(binary.BigEndian.Uint16(data)) {
		return errors.New("it is cut short")
	}
	end := 2 + int(binary.BigEndian.Uint16(data))
	p.Game, p.Data = GameID(data[2:end]), data[end:]
	return nil
}

// Check holds a piece to its limits.
func (p ReplayPiece) Check() error {
	if !isID(string(p.Game)) || len(p.Data) == 0 || len(p.Data) > PieceSize {
		return fmt.Errorf("a piece names its game, and has 1 to %d bytes", PieceSize)
	}
	return nil
}

func isID(s string) bool {
	for _, c := range []byte(s) {
		if (c < '0' || c > '9') && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z') {
			return false
		}
	}
	return s != "" && len(s) <= maxID
}
