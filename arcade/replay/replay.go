// Package replay records a match as its rules, seed and buttons, plays it back,
// and checks that it still comes out the same. docs/replays.md describes the file.
package replay

import (
	"fmt"

	"bitfall/arcade/engine"
)

// maxTicks is the most that a replay of one or two sides holds. A longer match keeps its beginning.
const maxTicks = 12 * 60 * 60 * engine.TicksPerSecond

// Info is what a replay says about its match, beyond what it takes to play it.
type Info struct {
	// Mode is the mode's name in the config, and Title its name on screen.
	Mode, Title string
	// Ranking is how the mode ranks its games, such as "score".
	Ranking string
	// Seat is where side 0 sat, 0 or 1.
	Seat int
	// UpDrops is what the players of sides 0 and 1 chose for up: "never", "straight" or "diagonal".
	// It is empty for one who left up as it is bound. The recorded buttons have its effect in them already.
	UpDrops [2]string
	// BothSeats says that people played sides 0 and 1 of a battle.
	BothSeats bool
	// Guests names, by side, the people who played at other cabinets. It is empty for every other side.
	Guests [engine.MaxSides]string
}

// Replay is a decoded recording. It never changes, so any number of Playbacks may share it.
type Replay struct {
	Info  Info
	Setup engine.Setup

	ticks  int
	tracks []track
	checks checks
}

// Length is the number of ticks recorded, countdowns and intervals included.
func (r *Replay) Length() int { return r.ticks }

// Play returns a Playback that stands before the first tick.
func (r *Replay) Play() *Playback {
	p := &Playback{match: engine.NewMatch(r.Setup), length: r.ticks}
	for side := range p.match.Sides() {
		p.cursors[side] = r.Track(side)
	}
	return p
}

// Track returns a side's recorded buttons. A side that the recording lacks has none.
func (r *Replay) Track(side engine.Side) Cursor {
	if side < 0 || int(side) >= len(r.tracks) {
		return Cursor{}
	}
	return Cursor{track: r.tracks[side]}
}

// Verify plays the replay through. It returns a *MismatchError if the match differs from the recorded one.
func (r *Replay) Verify() error { return r.VerifyEach(func(*engine.Match) error { return nil }) }

// VerifyEach is Verify that shows the match to a caller after each tick. An error from it ends the playing.
func (r *Replay) VerifyEach(see func(*engine.Match) error) error {
	playback, sum := r.Play(), digest(0)
	for playback.Position() < r.checks.ticks && playback.Step() {
		sum = sum.with(playback.match)
		if tick := playback.Position(); !r.checks.agree(tick, sum) {
			return &MismatchError{Tick: tick, Proven: (tick - 1) / checkpointTicks * checkpointTicks}
		}
		if err := see(playback.match); err != nil {
			return err
		}
	}
	return nil
}

// MismatchError says where a replay stopped matching its recording. Ticks count from 1.
type MismatchError struct {
	// Tick is the first whose check failed. The difference began then, or rarely a tick or two sooner.
	Tick int
	// Proven is the last tick whose full checkpoint matched, or 0.
	Proven int
}

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the replay differs from its recording at tick %d "+
		"(the last full checkpoint that matched is tick %d); "+
		"the file was edited, or this version plays its rules differently", e.Tick, e.Proven)
}

// Playback plays a Replay a tick at a time.
type Playback struct {
	match   *engine.Match
	length  int
	cursors [engine.MaxSides]Cursor
}

// Match is the match as it stands. Only the Playback may step it.
func (p *Playback) Match() *engine.Match { return p.match }

// Position is the number of ticks played.
func (p *Playback) Position() int { return p.match.Steps() }

// Length is the number of ticks in all.
func (p *Playback) Length() int { return p.length }

// Step plays the next tick. It reports false, and does nothing, when there is none.
func (p *Playback) Step() bool {
	if p.Position() >= p.length {
		return false
	}
	var held [engine.MaxSides]engine.Buttons
	for side := range p.match.Sides() {
		held[side], _ = p.cursors[side].Next()
	}
	p.match.StepAll(held[:])
	return true
}
