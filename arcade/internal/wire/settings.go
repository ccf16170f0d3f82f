package wire

import (
	"errors"
	"fmt"
	"slices"
)

// Limits on sent settings, in bytes but for MaxProblems.
const (
	MaxSettings    = 16 << 10
	MaxSendingID   = 64
	MaxProblems    = 10
	MaxProblemText = 500
)

// A SendingID names one sending of settings, to however many cabinets.
type SendingID string

// SettingsWaiting tells a cabinet to ask NextSettings.
type SettingsWaiting struct{}

// Verb implements Message.
func (SettingsWaiting) Verb() Verb { return "settings-waiting" }

// NextSettings asks for the oldest Settings that the cabinet has not reported on, and may report on the last.
type NextSettings struct {
	Report SendingID `json:"report,omitempty"`
	// Problems are why they were refused, in English. With none, they were taken.
	Problems []string `json:"problems,omitempty"`
}

// Verb implements Message.
func (NextSettings) Verb() Verb { return "next-settings" }

// Check holds a report to its limits.
func (n NextSettings) Check() error {
	tooLong := func(problem string) bool { return len(problem) > MaxProblemText }
	if len(n.Report) > MaxSendingID || len(n.Problems) > MaxProblems || slices.ContainsFunc(n.Problems, tooLong) {
		return fmt.Errorf("a report may have an id of %d bytes, and %d problems of %d",
			MaxSendingID, MaxProblems, MaxProblemText)
	}
	return nil
}

// Settings answers NextSettings. It has no ID if nothing is waiting.
type Settings struct {
	ID   SendingID `json:"id,omitempty"`
	TOML string    `json:"toml,omitempty"`
	// AgeMillis is the time since they were sent, which needs no agreement between clocks.
	AgeMillis int64 `json:"age_ms,omitempty"`
}

// Check holds settings to their limits.
func (s Settings) Check() error {
	if len(s.ID) > MaxSendingID || len(s.TOML) > MaxSettings {
		return fmt.Errorf("settings may have an id of %d bytes, and a text of %d", MaxSendingID, MaxSettings)
	} else if s.AgeMillis < 0 {
		return errors.New("settings cannot come from the future")
	}
	return nil
}
