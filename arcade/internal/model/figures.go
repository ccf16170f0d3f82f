package model

import (
	"unicode/utf8"

	"bitfall/arcade/engine"
)

// Figures is all that the picture shows of a game that depends on its rules, worded and ready to draw.
type Figures struct {
	// Filled is false in a View that was built by hand, until it is completed.
	Filled bool
	// The first GaugeCount of Gauges stand beside the well, the most wanted first.
	Gauges     [10]Gauge
	GaugeCount int
	// The first ClearKinds of Clears count the game's clears.
	Clears     [5]Tally
	ClearKinds int
	// Section counts the steps of difficulty from 0. Each has its own background.
	Section int
	// Grade is empty unless the rules award one. GradeLetters are the letters that a grade can have.
	Grade, GradeLetters string
	// Chains says that combos and back-to-back clears count, and Points that a feat is worth its points.
	Chains, Points bool
	// Garbage says that rows can rise, and PieceCounts that pieces come so unevenly that players count them.
	Garbage, PieceCounts bool
	// NextAbove stands the next piece above where it will enter.
	NextAbove bool
	// The first SplitCount of Splits time each hundred levels. Those after SplitNow are still to come.
	Splits               [11]Split
	SplitCount, SplitNow int
	// These are for rules that hide the stack, raise garbage, award medals, or have a barrier or a credit roll.
	Veil    Veil
	Floor   Floor
	Medals  [engine.MedalKinds]Medal
	Stop    Stop
	Credits Credits
	// Outlook is for a mode that is being chosen.
	Outlook Outlook
}

// Shown is the gauges in use.
func (f *Figures) Shown() []Gauge { return f.Gauges[:f.GaugeCount] }

// Gauge is one figure beside a well.
type Gauge struct {
	Name  string
	Value Words
	Tone  Tone
	// Done of Whole fills a bar, unless Whole is 0. Done of Pips lamps stand in for the value, unless Pips is 0.
	Done, Whole, Pips int
	// Short says that the value has two characters at most, and so can be very large.
	Short bool
	// Medals, unless it is nil, are shown in place of the name and the value.
	Medals *[engine.MedalKinds]Medal
}

// Tone is how much a Gauge stands out.
type Tone uint8

// The tones.
const (
	TonePlain Tone = iota
	// ToneLead marks the figure that the mode is ranked by.
	ToneLead
	ToneQuiet
	ToneGood
	// ToneTimer looks plain, and turns to ToneUrgent as time runs out.
	ToneTimer
	ToneUrgent
)

// Split is the time that one section took.
type Split struct {
	// Level is where the section begins.
	Level int
	Time  Words
}

// Tally is a count and its name.
type Tally struct {
	Name  string
	Count int
}

// Words is a short text held by value, so that it can change on every tick without allocating.
type Words struct {
	length uint8
	bytes  [127]byte
}

// Set copies in as many whole characters of some UTF-8 as fit.
func (w *Words) Set(words []byte) {
	n := copy(w.bytes[:], words)
	for n > 0 && n < len(words) && !utf8.RuneStart(words[n]) {
		n--
	}
	w.length = uint8(n)
}

// Bytes is the text, until the next Set. Callers must not change it.
func (w *Words) Bytes() []byte { return w.bytes[:w.length:w.length] }

// SampleMatch is a lone player's match in this mode, as it begins.
func (m *Mode) SampleMatch() *engine.Match {
	setup := m.Rules.SetupFor(1)
	setup.Level = m.StartLevel
	return engine.NewMatch(setup)
}
