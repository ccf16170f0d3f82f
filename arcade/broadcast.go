package arcade

import (
	"time"

	"bitfall/arcade/engine"
)

const (
	// dangerRows is how near the top a stack must come to raise the alarm.
	dangerRows = 5
	// countTicks is the beat of the countdown, and goTicks how long GO stays up.
	countTicks = engine.ReadyTicks / 3
	goTicks    = 24
)

// broadcast turns a match, whoever is playing it, into events, sounds and stations.
type broadcast struct {
	mode  *Mode
	match *engine.Match
	// seat is where side 0 sits.
	seat int
	demo bool
	// steppedAt is the cabinet's tick when the match last moved.
	steppedAt int64
	danger    [2]bool
}

func (b *broadcast) seatOf(side engine.Side) int { return (b.seat + int(side)) % Seats }

// players is how many sides are announced. A ladder's opponent is not a player.
func (b *broadcast) players() engine.Side {
	if b.match.Setup().Format == engine.Duel {
		return 2
	}
	return 1
}

func (b *broadcast) announceStart(c *Cabinet) {
	for side := range b.players() {
		c.emit(Event{Kind: EventStart, Seat: b.seatOf(side), Mode: b.mode.Name, Demo: b.demo})
	}
}

func (b *broadcast) announceEnd(c *Cabinet) {
	for side := range b.players() {
		c.emit(Event{Kind: EventGameOver, Seat: b.seatOf(side), Score: b.match.Total(side).Score, Demo: b.demo})
	}
}

// announce follows each step of the match.
func (b *broadcast) announce(c *Cabinet) {
	b.steppedAt = c.view.Tick + 1
	for side := range b.match.Sides() {
		game := b.match.Game(side)
		report := game.Report()
		if side < b.players() {
			b.announceLock(c, b.seatOf(side), report)
		}
		wasInDanger := b.danger[side]
		b.danger[side] = !game.Over() && game.Field().Top()+game.Incoming() > game.Rules().Height-dangerRows
		if b.demo && !c.attractSounds() {
			continue
		}
		speaker := speaker{c, c.panOf(b, side)}
		speaker.report(report)
		if b.danger[side] && !wasInDanger {
			speaker.play(SoundDanger)
		}
		if side == 0 {
			speaker.progress(b.match)
		}
	}
	if b.match.Over() {
		b.announceEnd(c)
	}
}

func (b *broadcast) announceLock(c *Cabinet, seat int, report *engine.Report) {
	if report.Signals.Has(engine.Locked) {
		c.emit(Event{Kind: EventLock, Seat: seat, Cells: report.Lock.Cells, Demo: b.demo})
	}
	lines := report.Lock.Lines
	if lines > 0 {
		c.emit(Event{Kind: EventClear, Seat: seat, Lines: lines, Demo: b.demo})
	}
	switch {
	case b.demo || !c.in.Seats[seat].CanRumble:
	case report.Signals.Has(engine.Ended):
		c.rumble[seat] = rumble{1, 500 * time.Millisecond}
	case lines > 0:
		c.rumble[seat] = rumble{0.2 * float64(lines+1), time.Duration(lines+1) * 50 * time.Millisecond}
	}
}

// panOf puts a well's sounds on its player's side, when there is another well to tell them from.
func (c *Cabinet) panOf(b *broadcast, side engine.Side) Pan {
	shared := b.match.Sides() > 1 || c.visit != nil && c.visit.seats[other(b.seat)] != nil
	if !shared {
		return PanCentre
	}
	return [Seats]Pan{PanLeft, PanRight}[b.seatOf(side)]
}

// station shows one side at play.
func (b *broadcast) station(c *Cabinet, side engine.Side, s *Station) {
	s.Stage, s.Mode, s.Table = StagePlaying, b.mode, &c.tables.of(c, b.mode).allTime
	s.Match, s.Side, s.Stepped = b.match, side, b.steppedAt == c.view.Tick
	s.Banner, s.Danger = banner(b.match, side), b.danger[side]
}

// showAlone shows a match that has the screen to itself.
func (b *broadcast) showAlone(c *Cabinet, v *View, names [2]string) {
	v.Solo = b.match.Sides() == 1
	for side := range b.match.Sides() {
		s := &v.Stations[side]
		b.station(c, side, s)
		s.Name, s.Age = names[side], b.match.Steps()
	}
}

func banner(m *engine.Match, side engine.Side) string {
	game := m.Game(side)
	left, _ := game.Delay()
	switch {
	case m.Over() || m.Interval() > 0:
		return verdict(m, side)
	case game.Phase() == engine.Ready:
		return [...]string{"1", "2", "3"}[min(left/countTicks, 2)]
	case game.Stats().Ticks < goTicks && game.Stats().Pieces == 0:
		return "GO!"
	default:
		return ""
	}
}

func verdict(m *engine.Match, side engine.Side) string {
	switch {
	case m.Sides() == 1 && !m.Completed():
		return "GAME OVER"
	case m.Sides() == 1 && m.Setup().Rules.Goal.Kind == engine.GoalTicks:
		return "TIME UP"
	case m.Completed() && side == 0:
		return "COMPLETE"
	case m.Winner() == engine.Nobody:
		return "DRAW"
	case m.Winner() == side:
		return "WIN"
	default:
		return "LOSE"
	}
}
