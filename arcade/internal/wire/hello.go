package wire

import (
	"encoding/json"
	"errors"
	"fmt"

	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// The limits of a Status. A warning and a mode are each measured as JSON.
const (
	MaxWarnings     = 32
	MaxWarningBytes = 2 << 10
	MaxModes        = 64
	MaxModeBytes    = 2 << 10
	MaxStatusWord   = maxWord
)

// A Boot tells one running program from another that holds the same key. It is new at each start.
type Boot string

// A Branch is a hub's number for a stretch of history that one card made. A restored backup or a clone begins another.
type Branch int64

// Hello is the first thing that a member says on each connection. It is answered with Welcome.
type Hello struct {
	Boot Boot `json:"boot"`
	// Spare is the id of the key that this boot would take, if it proved to be a clone.
	Spare CabinetID `json:"spare"`
	// History is the end of each run, newest first. Unread says that the cabinet cannot read it at present.
	History []Position `json:"history,omitempty"`
	Unread  bool       `json:"unread,omitempty"`
}

// Verb implements Message.
func (Hello) Verb() Verb { return "hello" }

// Check holds a hello to its limits.
func (h Hello) Check() error {
	if !isID(string(h.Boot)) || !isID(string(h.Spare)) || len(h.History) > MaxRuns {
		return fmt.Errorf("a hello has a boot, a spare id and at most %d runs", MaxRuns)
	}
	for _, end := range h.History {
		if err := end.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Welcome tells a cabinet where to go on from.
type Welcome struct {
	// Become is set for a clone, which must come back with the spare key of that boot.
	Become Boot   `json:"become,omitempty"`
	Branch Branch `json:"branch,omitempty"`
	// Has is the last change of the cabinet's history that the hub has.
	Has int64 `json:"has,omitempty"`
}

// RollCall asks every program that holds a key to say Here.
type RollCall struct {
	Call string `json:"call"`
}

// Verb implements Message.
func (RollCall) Verb() Verb { return "roll-call" }

// Here answers a RollCall.
type Here struct {
	Call string `json:"call"`
	Boot Boot   `json:"boot"`
}

// Verb implements Message.
func (Here) Verb() Verb { return "here" }

// Check holds an answer to its limits.
func (h Here) Check() error {
	if !isID(h.Call) || !isID(string(h.Boot)) {
		return errors.New("it needs a call and a boot")
	}
	return nil
}

// Welcomed says which boot speaks for a key now. Any other that hears it must connect and say Hello again.
type Welcomed struct {
	Boot Boot `json:"boot"`
}

// Verb implements Message.
func (Welcomed) Verb() Verb { return "welcomed" }

// Warning is a message that a hub words in its reader's language.
type Warning struct {
	Message text.Message `json:"message"`
	// English serves a hub whose release lacks the message.
	English string `json:"english"`
}

// WarningOf makes a message ready to send.
func WarningOf(m text.Message) Warning { return Warning{m, m.String()} }

// In words the warning.
func (w Warning) In(l *text.Language) string {
	if w.Message.String() != w.English {
		return w.English
	}
	return l.Render(w.Message)
}

// Mode is one that a cabinet has. Name, Rules and Ranking name its table.
type Mode struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Titles are the operator's own translations.
	Titles  text.Translations `json:"titles,omitempty"`
	Rules   string            `json:"rules"`
	Ranking ledger.Ranking    `json:"ranking"`
	Daily   bool              `json:"daily,omitempty"`
	// Versus says that it has more than one well, and Battle that it has more than two players or rivals.
	Versus bool `json:"versus,omitempty"`
	Battle bool `json:"battle,omitempty"`
	// OffMenu says that it is defined, but that players cannot choose it.
	OffMenu    bool `json:"off_menu,omitempty"`
	StartLevel int  `json:"start_level"`
	MinLevel   int  `json:"min_level"`
	MaxLevel   int  `json:"max_level"`
}

// TitleIn is the title in a language.
func (m Mode) TitleIn(l *text.Language) string {
	if title, ok := m.Titles.In(l.Tag()); ok {
		return title
	}
	return l.Name(m.Title)
}

// Table is where the mode's games are ranked.
func (m Mode) Table() ledger.Table {
	return ledger.Table{Mode: m.Name, Rules: m.Rules, Ranking: m.Ranking}
}

// Status is how a cabinet stands.
type Status struct {
	Name     string    `json:"name"`
	Version  string    `json:"version"`
	Warnings []Warning `json:"warnings,omitempty"`
	// Seats is how many have controls.
	Seats int `json:"seats,omitempty"`
	// Modes are in the order of the menu, and then those that are off it.
	Modes []Mode `json:"modes,omitempty"`
}

// Report is a Status, sent on connecting, after a change, and now and then for the clock. It is answered with Done.
type Report struct {
	Status
	Clock Clock `json:"clock"`
}

// Verb implements Message.
func (Report) Verb() Verb { return "report" }

// Check holds a report to its limits.
func (r Report) Check() error {
	if max(len(r.Name), len(r.Version)) > MaxStatusWord ||
		len(Within(r.Warnings, MaxWarnings, MaxWarningBytes)) < len(r.Warnings) ||
		len(Within(r.Modes, MaxModes, MaxModeBytes)) < len(r.Modes) {
		return fmt.Errorf("a report has a name of at most %d bytes, %d warnings of %d and %d modes of %d",
			MaxStatusWord, MaxWarnings, MaxWarningBytes, MaxModes, MaxModeBytes)
	}
	return nil
}

// Within returns the first so many items whose JSON is at most so many bytes.
func Within[T any](items []T, count, bytes int) (kept []T) {
	for _, item := range items {
		if data, err := json.Marshal(item); err == nil && len(data) <= bytes && len(kept) < count {
			kept = append(kept, item)
		}
	}
	return kept
}
