// Package play is a game that people play: paid for, recorded, and put in the books.
package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/race"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// Parts is what a game needs of the cabinet.
type Parts struct {
	Ledger *ledger.Ledger
	Tables *scores.Tables
	Out    *model.Outbox
	People *[model.Seats]runner.Person
	// Preferences are each seat's, as the game begins.
	Preferences [model.Seats]model.Preferences
	// Players are who is signed in at each seat, at any moment. It may be nil.
	Players *[model.Seats]*signin.Player
}

// Choice is the game that a player asks for.
type Choice struct {
	Mode  *model.Mode
	Level int
}

// Same reports whether two choices agree, even if the settings were reloaded between them.
func (c Choice) Same(other Choice) bool {
	return c.Mode.Name == other.Mode.Name && c.Level == other.Level
}

// Payment is the credits that a start or a continue takes, and the prices at that moment.
type Payment struct {
	Credits int
	Terms   model.CoinSettings
}

// Game is a match with one or two seats in it. Two who play one battle have a Game each, since each pays, ends and
// is ranked alone; they share its runner and its announcer.
type Game struct {
	*announcer.Announcer
	parts Parts
	// A game has a runner or, if other cabinets are in it, a link.
	runner *runner.Runner
	link   *link
	// side is the one that goes on record.
	side engine.Side
	hold hold
	// race is nil unless there is a record time to run against.
	race *race.Race
	// paid has all the credits taken, and the terms of the last payment.
	paid Payment
	// quitter is the side that ended the game early, or Nobody. A discarded game is not ranked.
	quitter   engine.Side
	discarded bool
	record    record
	pairing   pairing
}

// Start spends credits, which must be there, and begins a game.
func Start(parts Parts, choice Choice, format engine.Format, seat model.Seat, seed uint64, payment Payment) *Game {
	seating := model.SeatingFor(format, seat)
	g := begin(parts, choice, seating, seed, payment)
	parts.Ledger.Start(choice.Mode.Name, len(seating), payment.Credits)
	return g
}

func begin(parts Parts, choice Choice, seating model.Seating, seed uint64, payment Payment) *Game {
	g := &Game{parts: parts, paid: payment, quitter: engine.Nobody}
	var controllers []runner.Controller
	for _, seat := range seating {
		controllers = append(controllers, &parts.People[seat])
	}
	setup := choice.Mode.Rules.SetupFor(len(seating))
	setup.Seed, setup.Level, g.record.began = seed, choice.Level, parts.Tables.Today()
	if choice.Mode.Daily {
		setup.Seed = scores.DailySeed(g.record.began)
	}
	for side, seat := range seating {
		setup.Handling[side] = parts.Preferences[seat].Handling
		setup.Handicap[side] = parts.Preferences[seat].Handicap
	}
	g.runner = runner.Record(setup, runner.WithRivals(&setup, controllers...)...)
	g.Announcer = &announcer.Announcer{Out: parts.Out, Mode: choice.Mode, Match: g.runner.Match(), Seating: seating}
	if choice.Mode.Daily {
		g.KeepShareable()
	}
	g.race = raceFor(parts, choice.Mode)
	g.Start()
	return g
}

func raceFor(parts Parts, mode *model.Mode) *race.Race {
	top := parts.Tables.Top(mode)
	if mode.Ranking != ledger.ByTime || len(top) == 0 {
		return nil
	}
	return race.Against(top[0], mode.Rules.Goal.Amount, parts.Ledger.Replay)
}

// Format says who plays.
func (g *Game) Format() engine.Format { return g.Match.Setup().Format }

// Terms are the prices when the game was last paid for.
func (g *Game) Terms() model.CoinSettings { return g.paid.Terms }

// Advance plays a tick, if it can, and reports whether that ended the match.
func (g *Game) Advance(speakers announcer.Speakers) (ended bool) {
	if g.link != nil {
		return g.link.settled
	}
	if g.Format() == engine.Battle {
		return g.advanceBattle(speakers)
	}
	if g.Held() {
		g.countDown()
		return false
	}
	if !g.runner.Step() {
		return false
	}
	if g.race != nil {
		g.race.Follow(g.Match.Game(0))
	}
	g.Step(speakers)
	return g.Match.Over()
}

// Continue buys a lost game back. The credits must be there.
func (g *Game) Continue(payment Payment) {
	g.keepPlace()
	g.parts.Ledger.Continue(payment.Credits)
	g.paid = Payment{g.paid.Credits + payment.Credits, payment.Terms}
	g.runner.Continue()
}

// Quit ends the game early, and puts it on record.
func (g *Game) Quit(seat model.Seat) {
	g.quitter, g.hold = g.Seating.SideOf(seat), hold{}
	if g.Format() == engine.Battle {
		g.resign()
	}
	g.end()
	g.Save()
}

// Discard is Quit for a game that is not to be ranked.
func (g *Game) Discard(seat model.Seat) {
	g.discarded = true
	g.Quit(seat)
}

// Forfeited reports whether a duel ended because one player gave up.
func (g *Game) Forfeited() bool { return g.Format() == engine.Duel && g.quitter != engine.Nobody }

// Won reports whether a seat won a duel, by play or because the other gave up.
func (g *Game) Won(seat model.Seat) bool {
	side := g.Seating.SideOf(seat)
	if g.quitter != engine.Nobody {
		return side != g.quitter
	}
	return side == g.Match.Winner()
}

// Crash ends a game that a panic cut short. It keeps the replay as evidence, and returns the credits.
func (g *Game) Crash(reason string) (evidence ledger.ID, credits int) {
	evidence = g.parts.Ledger.Crash(g.Mode.Name, reason, g.replay())
	g.end()
	g.report(evidence)
	return evidence, g.refund()
}

func (g *Game) replay() []byte {
	info := replay.Info{Mode: g.Mode.Name, Title: g.Mode.Title, Ranking: g.Mode.Ranking.String(), Seat: int(g.Seats()[0])}
	info.BothSeats = g.Format() == engine.Battle && g.Seating.Players() > 1
	for side, seat := range g.Seating {
		info.UpDrops[side] = g.parts.Preferences[seat].UpDrop.String()
	}
	if g.link != nil {
		return g.link.match.Encode(info)
	}
	return g.runner.Encode(info)
}

// ShowSeat fills in a station with one seat's well.
func (g *Game) ShowSeat(seat model.Seat, s *model.Station) {
	g.Show(g.Seating.SideOf(seat), g.parts.Tables.ToBeat(s.Language, g.Mode), s)
	g.showHold(s)
	g.showLink(s)
	if g.race != nil {
		s.Race = model.Race{Known: true, Lead: g.race.Lead()}
	}
}

// ShowOpponent fills in a station with the well of the CPU or of another cabinet, if there is one to face.
func (g *Game) ShowOpponent(s *model.Station) {
	if g.Match.Sides() == g.Seating.Players() || g.Format() == engine.Battle {
		return
	}
	s.Stage, s.ByCPU = model.StagePlaying, true
	g.Show(g.Seating.Players(), g.parts.Tables.ToBeat(s.Language, g.Mode), s)
	g.showHold(s)
}
