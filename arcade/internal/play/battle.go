package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
)

// StartBattleOfTwo begins one battle for both seats. Each spends its own payment, and both must be there.
func StartBattleOfTwo(parts Parts, choice Choice, seed uint64, payments [model.Seats]Payment) [model.Seats]*Game {
	left := begin(parts, choice, model.BothSeats(), seed, payments[model.LeftSeat])
	right := *left
	right.side, right.paid = 1, payments[model.RightSeat]
	for _, each := range payments {
		parts.Ledger.Start(choice.Mode.Name, 1, each.Credits)
	}
	return [...]*Game{left, &right}
}

// Seats are those that this Game moves from stage to stage: all of its Seating, but in a battle only one.
func (g *Game) Seats() model.Seating {
	if g.Format() == engine.Battle {
		return g.Seating[g.side : g.side+1]
	}
	return g.Seating
}

// follows reports whether the first player of a battle is still in it, and so makes the sounds that both share.
func (g *Game) follows() bool { return g.side > 0 && g.Match.Place(0) == 0 }

// Placed reports whether this is a battle in which the player's place is settled.
func (g *Game) Placed() bool { return g.Format() == engine.Battle && g.Match.Place(g.side) > 0 }

// advanceBattle steps once in a tick, for whichever player asks first. A player's game ends with their place.
func (g *Game) advanceBattle(speakers announcer.Speakers) (ended bool) {
	switch {
	case g.Placed():
		g.hold = hold{}
	case g.Held():
		g.countDown()
	case !g.Stepped():
		g.stepBattle(speakers)
	}
	return g.Placed()
}

func (g *Game) stepBattle(speakers announcer.Speakers) {
	if stepped := g.runner.Step(); stepped {
		g.Step(speakers)
	}
}

// resign takes a step, so that the replay has it and the other player's battle goes on without this well.
func (g *Game) resign() {
	g.runner.Resign(g.side)
	g.stepBattle(announcer.Shared)
}

// end announces that the game was cut short.
func (g *Game) end() {
	for _, seat := range g.Seats() {
		g.EndFor(g.Seating.SideOf(seat))
	}
}

// outlastedTheCPU reports whether a player in a battle did better than any rival. Without that there is no place in a
// table, which could otherwise be had from a friend who gives up.
func (g *Game) outlastedTheCPU() bool {
	own := g.Match.Place(g.side)
	for side := g.Seating.Players(); side < g.Match.Sides(); side++ {
		if g.Match.Place(side) > own {
			return true
		}
	}
	return false
}
