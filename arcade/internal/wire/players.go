package wire

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"bitfall/arcade/ledger"
)

const (
	// MaxPlayerName is the most characters in a player's name.
	MaxPlayerName = 12
	// SignInCodeLength characters of base 32 are 60 bits, and keep the QR code of any IPv4 address to 25 modules.
	SignInCodeLength = 12
	// MaxBests is the most tables in a Profile.
	MaxBests = 200

	maxSeats, maxPreference, maxPlayerID = 2, 35, 32
)

// A SignInCode signs one seat in, once. Its cabinet makes it, and is the only judge of whether it still works.
type SignInCode string

// Valid reports whether the code has the form of one.
func (c SignInCode) Valid() bool { return len(c) == SignInCodeLength && capitalsAndDigits(string(c)) }

func capitalsAndDigits(s string) bool {
	return strings.Trim(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == ""
}

func checkPlayerID(id PlayerID) error {
	if id == "" || len(id) > maxPlayerID || !capitalsAndDigits(string(id)) {
		return fmt.Errorf("a player's id is 1 to %d capitals and digits", maxPlayerID)
	}
	return nil
}

// Preferences go by name, so that a cabinet can pass over one that it does not know. An empty one is not chosen.
type Preferences struct {
	Handling string `json:"handling,omitempty"`
	UpDrop   string `json:"up_drop,omitempty"`
	Language string `json:"language,omitempty"`
}

// Check bounds the names.
func (p Preferences) Check() error {
	if max(len(p.Handling), len(p.UpDrop), len(p.Language)) > maxPreference {
		return fmt.Errorf("a preference has at most %d bytes", maxPreference)
	}
	return nil
}

// Profile is what a player brings to a cabinet.
type Profile struct {
	ID          PlayerID    `json:"id"`
	Name        string      `json:"name"`
	Preferences Preferences `json:"preferences"`
	// Bests has the player's best game in each table.
	Bests []Game `json:"bests,omitempty"`
}

// Outcomes are the Bests as a ledger ranks them.
func (p Profile) Outcomes() (bests []ledger.Game) {
	for _, best := range p.Bests {
		bests = append(bests, best.Outcome())
	}
	return bests
}

// Check holds a profile to its limits.
func (p Profile) Check() error {
	if utf8.RuneCountInString(p.Name) > MaxPlayerName || len(p.Bests) > MaxBests {
		return fmt.Errorf("a player has at most %d characters of name, and %d bests", MaxPlayerName, MaxBests)
	}
	return errors.Join(checkPlayerID(p.ID), p.Preferences.Check())
}

// Seats tells every hub the codes on show at a cabinet, and who is signed in there. It is told after each change, and
// again and again while it is not empty, so a hub forgets one that has gone stale.
type Seats struct {
	Seats []Seat `json:"seats"`
}

// Seat has a Code until it has a Player, and then keeps it, so that a hub can see who used it.
type Seat struct {
	// Number counts from 1.
	Number int        `json:"number"`
	Code   SignInCode `json:"code"`
	Player PlayerID   `json:"player,omitempty"`
}

// Verb implements Message.
func (Seats) Verb() Verb { return "seats" }

// Check holds the message to its limits.
func (s Seats) Check() error {
	if len(s.Seats) > maxSeats {
		return fmt.Errorf("a cabinet has at most %d seats", maxSeats)
	}
	for _, seat := range s.Seats {
		if seat.Number < 1 || seat.Number > maxSeats || !seat.Code.Valid() {
			return fmt.Errorf("a seat has a number up to %d, and a code of %d characters", maxSeats, SignInCodeLength)
		}
		if seat.Player != "" {
			if err := checkPlayerID(seat.Player); err != nil {
				return err
			}
		}
	}
	return nil
}

// Scanned tells a cabinet that a phone has a code's page open, so that select waits for it.
type Scanned struct {
	Code SignInCode `json:"code"`
}

// Verb implements Message.
func (Scanned) Verb() Verb { return "scanned" }

// SignIn asks a cabinet to use a code up. Its next Seats show whether it has.
type SignIn struct {
	Code   SignInCode `json:"code"`
	Player Profile    `json:"player"`
}

// Verb implements Message.
func (SignIn) Verb() Verb { return "sign-in" }

// Check holds the profile to its limits.
func (s SignIn) Check() error { return s.Player.Check() }

// SignOut takes a player off any seat of a cabinet.
type SignOut struct {
	Player PlayerID `json:"player"`
}

// Verb implements Message.
func (SignOut) Verb() Verb { return "sign-out" }

// SavePreferences keeps what a player has changed at a cabinet. The answer is Done.
type SavePreferences struct {
	Player  PlayerID    `json:"player"`
	Changed Preferences `json:"changed"`
}

// Verb implements Message.
func (SavePreferences) Verb() Verb { return "save-preferences" }

// Check holds the message to its limits.
func (s SavePreferences) Check() error {
	return errors.Join(checkPlayerID(s.Player), s.Changed.Check())
}
