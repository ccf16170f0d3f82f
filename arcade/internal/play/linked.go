package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/linked"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
)

// waitNoticeTicks is how long a well stands still before its player is told why.
const waitNoticeTicks = 12

// Linked is this cabinet's games in a match with other cabinets. Those cannot wait, so it runs in every tick,
// whatever is on the screen, and goes on after its own players have left until it has the whole replay.
type Linked struct {
	match *linked.Match
	// Games has one for each side that is played here.
	Games []*Game
}

// link is what a Game has of a linked match.
type link struct {
	match *linked.Match
	// settled says that the game is on record, with so many ticks in its replay, and that its stake is ended.
	settled bool
	saved   int
	verdict wire.Verdict
}

// StartLinked stakes each seat's payment, which must be there.
func StartLinked(parts Parts, mode *model.Mode, match *linked.Match, seating model.Seating, paid []Payment) *Linked {
	l := &Linked{match: match}
	shared := &announcer.Announcer{
		Out: parts.Out, Mode: mode, Match: match.Shown(), Seating: seating, Guests: match.Guests(), Provisional: true,
	}
	for side := range seating.Players() {
		g := &Game{Announcer: shared, parts: parts, side: side, paid: paid[side], quitter: engine.Nobody}
		g.link, g.record.began = &link{match: match}, parts.Tables.Today()
		parts.Ledger.Stake(mode.Name, 1, paid[side].Credits)
		l.Games = append(l.Games, g)
	}
	shared.Start()
	return l
}

// Tick plays one. While the players are not attended to, as under the operator's menu, their wells hold no buttons.
func (l *Linked) Tick(attended bool, speakers announcer.Speakers) {
	var held [wire.LinkSeats]engine.Buttons
	first := l.Games[0]
	for side, seat := range first.Seating {
		if attended {
			held[side], _ = first.parts.People[seat].Buttons(first.Match, engine.Side(side))
		}
	}
	if moved := l.match.Step(held); moved {
		first.Step(speakers)
	}
	l.settle()
}

// Leave gives the match up. A game that has no result yet is called off.
func (l *Linked) Leave() {
	l.match.Leave()
	l.settle()
}

// Closed reports whether Tick has nothing more to do.
func (l *Linked) Closed() bool { return l.match.Closed() }

func (l *Linked) settle() {
	for _, g := range l.Games {
		if verdict, final := l.match.Result(g.side); final && !g.link.settled {
			g.settle(verdict)
		}
		if l.match.Closed() && l.match.Whole() && g.link.saved < l.match.Length() {
			g.link.saved = l.match.Length()
			g.parts.Ledger.ExtendReplay(g.record.latest.ID, g.replay())
		}
	}
}

// settle ends a linked game, with its place or called off.
func (g *Game) settle(verdict wire.Verdict) {
	g.link.verdict, g.discarded = verdict, verdict != wire.InPlay
	if g.discarded {
		g.parts.Ledger.ReturnStake(g.paid.Credits)
	} else {
		g.parts.Ledger.KeepStake(g.paid.Credits)
	}
	if rival := 1 - g.side; g.Format() == engine.Duel && !g.discarded && g.link.match.Resigned(rival) {
		g.quitter = rival
	}
	g.EndFor(g.side)
	g.Save()
	g.link.settled, g.link.saved = true, g.link.match.Length()
}

// Linked reports whether other cabinets are in the match, so that nothing can hold it still.
func (g *Game) Linked() bool { return g.link != nil }

// CalledOff says why a linked game ended with no result, and how many credits came back. It is InPlay for any other.
func (g *Game) CalledOff() (why wire.Verdict, credits int) {
	if g.link == nil {
		return wire.InPlay, 0
	}
	return g.link.verdict, g.paid.Credits
}

// refund returns what a game cost, unless it is a linked one that has been settled.
func (g *Game) refund() (credits int) {
	switch {
	case g.link == nil:
		g.parts.Ledger.Refund(g.paid.Credits)
	case g.link.settled:
		return 0
	default:
		g.parts.Ledger.ReturnStake(g.paid.Credits)
		g.link.settled = true
	}
	return g.paid.Credits
}

func (g *Game) showLink(s *model.Station) {
	switch {
	case g.link == nil || g.link.settled:
	case g.link.match.Waited() > waitNoticeTicks:
		s.Message = s.Language.Say("linked.waiting")
	case s.Message == "" && g.unstarted():
		s.Message = s.Language.Say("linked.no_pause")
	}
}
