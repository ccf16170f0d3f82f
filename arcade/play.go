package arcade

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// play is a recorded game, and the stage of the one or two seats that are in it.
type play struct {
	broadcast
	recorder *replay.Recorder
	// terms are the prices when it was last paid for, and spent the credits that it has taken.
	terms CoinSettings
	spent int
	// record and placing are how it stands in the ledger, once filed.
	record  ledger.Earlier
	placing ledger.Placing
	// earned is a place that it had won before its first continue, which paying must not take away.
	earned earned
	// quitter is the side that ended it early, or Nobody. A discarded game is not ranked.
	quitter   engine.Side
	discarded bool

	// cpu plays a ladder's side 1, as opponent number cpuStage, from 1.
	cpu      *bot.Player
	cpuStage int
	// reviving sends Continue with the next step, and frozen holds that step back for some ticks.
	reviving bool
	frozen   int
}

// startPlay spends credits, which must be there, and begins a game. A duel takes the other seat too.
func (v *visit) startPlay(c *Cabinet, seat int, mode *Mode, level int, format engine.Format, credits int) *play {
	recorder := replay.Record(engine.Setup{Rules: mode.Rules, Seed: c.gameSeeds.Next(), Level: level, Format: format})
	p := &play{
		broadcast: broadcast{mode: mode, match: recorder.Match(), seat: seat},
		recorder:  recorder, terms: c.settings.Coins, spent: credits, quitter: engine.Nobody,
	}
	if format == engine.Duel {
		p.seat = 0
		v.sit(other(seat), p)
	}
	c.ledger.Start(mode.Name, int(p.players()), credits)
	v.pauseLeft = ticks(c.settings.Timers.Pause)
	p.announceStart(c)
	return p
}

func (p *play) format() engine.Format { return p.match.Setup().Format }

func (p *play) sideOf(seat int) engine.Side {
	if seat == p.seat {
		return 0
	}
	return 1
}

func (p *play) update(c *Cabinet, seat int) stage {
	switch {
	case seat != p.seat:
		return p
	case p.frozen > 0:
		p.frozen--
		return p
	}
	p.recorder.Step(p.buttons(c))
	p.announce(c)
	if !p.match.Over() {
		return p
	}
	p.file(c)
	if p.terms.Continue && p.match.CanContinue() {
		return &continuing{play: p, left: ticks(c.settings.Timers.Continue) + settleTicks}
	}
	return p.conclude(c, seat)
}

func (p *play) buttons(c *Cabinet) (buttons [2]engine.Buttons) {
	for side := range p.players() {
		seat := p.seatOf(side)
		held := c.in.Seats[seat].Buttons
		c.visit.stale[seat] &= held
		buttons[side] = held &^ c.visit.stale[seat]
	}
	if p.reviving {
		buttons[0], p.reviving = buttons[0]|engine.Continue, false
	}
	if p.format() == engine.Ladder {
		// The next opponent sits down when its round begins, not while the last one's defeat is on show.
		if beaten, _ := p.match.Beaten(); p.cpuStage <= beaten && p.match.Interval() == 0 {
			p.cpuStage = beaten + 1
			p.cpu = bot.New(bot.Skill(p.cpuStage), p.match.Setup().Seed+uint64(p.cpuStage))
		}
		buttons[1] = p.cpu.Buttons(p.match.Game(1))
	}
	return buttons
}

// file puts the game on record as it stands, in place of any earlier record of it.
func (p *play) file(c *Cabinet) {
	game := p.outcome(c)
	p.placing = c.ledger.Extend(p.record, game, p.replay())
	p.record = ledger.Earlier{ID: p.placing.ID, Ticks: game.Ticks + game.Overtime}
	c.scoresChanged()
}

// earned is a place in a table, and the figure that won it.
type earned struct {
	ledger.Placing
	figure string
}

// best is the better of the game's places.
func (p *play) best(c *Cabinet) earned {
	if p.earned.Ranked() {
		return p.earned
	}
	figure, _ := figures(p.outcome(c))
	return earned{p.placing, figure}
}

// revive buys a continue. The credits must be there.
func (p *play) revive(c *Cabinet) {
	if p.match.Continues() == 0 && p.placing.Ranked() {
		p.earned, p.record.Stays = p.best(c), true
	}
	c.ledger.Continue(c.price())
	p.terms, p.spent, p.reviving = c.settings.Coins, p.spent+c.price(), true
}

// quit ends the game early, and puts it on record.
func (p *play) quit(c *Cabinet, seat int) {
	p.quitter = p.sideOf(seat)
	p.announceEnd(c)
	p.file(c)
}

func (p *play) replay() []byte {
	return p.recorder.Encode(replay.Info{Mode: p.mode.Name, Title: p.mode.Title, Ranking: p.mode.Ranking.String(), Seat: p.seat})
}

func (p *play) outcome(c *Cabinet) ledger.Game {
	game := outcomeOf(p.match, 0, c.tables.of(c, p.mode).key)
	game.Players = int(p.players())
	game.Unranked = game.Unranked || p.discarded
	return game
}

// outcomeOf is how one side of a match stands, in the terms of a score table.
func outcomeOf(m *engine.Match, side engine.Side, table ledger.Table) ledger.Game {
	total := m.Total(side)
	game := ledger.Game{
		Table: table, Points: total.Score, Lines: total.Lines, Level: m.Game(side).Level(), Ticks: total.Ticks,
		Completed: m.Completed(), Continues: m.Continues(),
	}
	if grade, tick, graded := m.Game(side).Grade(); graded {
		game.Grade, game.GradeName, game.GradeTicks = int(grade), grade.String(), tick
	}
	if table.Ranking == ledger.ByStage {
		beaten, tick := m.Beaten()
		// Timed to the last win, so that holding out against the next opponent costs nothing.
		if game.Stage, game.Unranked = beaten, beaten == 0; beaten > 0 {
			game.Ticks, game.Overtime = tick, total.Ticks-tick
		}
	}
	if m.Setup().Format == engine.Duel || total.Score == 0 && !game.Completed && game.Stage == 0 {
		game.Unranked = true
	}
	return game
}

// conclude moves a filed game's players on to their results, and returns the given seat's.
func (p *play) conclude(c *Cabinet, seat int) stage {
	if p.format() == engine.Duel {
		return c.visit.concludeDuel(c, p, seat)
	}
	return newResults(p, seat)
}

func (p *play) show(c *Cabinet, seat int, s *Station) {
	p.station(c, p.sideOf(seat), s)
	if p.frozen > 0 {
		s.Banner = "READY"
	}
	if c.in.Seats[seat].Unplugged {
		s.Message = "CONTROLLER UNPLUGGED"
	}
}

// opponent shows the CPU in the seat next to a ladder's player.
func (p *play) opponent(c *Cabinet, s *Station) {
	if p.format() == engine.Ladder {
		p.station(c, 1, s)
		s.Name = [engine.Stages]string{"CPU 1", "CPU 2", "CPU 3", "CPU 4", "CPU 5"}[max(p.cpuStage-1, 0)]
	}
}
