package arcade

import (
	"bytes"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

const (
	// demoCountdown is all of the countdown that a passer-by has to wait.
	demoCountdown = 30
	// lingerTicks is how long a demo's final board stays up.
	lingerTicks = 150
	// demosPerRecord is the bot's demos between two record games.
	demosPerRecord = 2
	// seekTicks is how much of a replay is skipped in one tick: far less than a frame's work.
	seekTicks = 1000
)

// demo is a game that nobody is paying for: the bot's, or a replay of a record.
type demo struct {
	broadcast
	// bots play the match, unless playback does.
	bots     [2]*bot.Player
	playback *replay.Playback
	names    [2]string
	holder   string
	// ended counts the ticks since the match ran out.
	ended int
}

func (c *Cabinet) demoModes() []string {
	if modes := c.settings.Attract.Modes; len(modes) > 0 {
		return modes
	}
	return c.settings.Cabinet.Modes
}

func (c *Cabinet) nextDemo() *demo {
	d := c.program.record.take()
	if d == nil {
		modes := c.demoModes()
		d = c.botDemo(c.settings.Mode(modes[c.program.demos%len(modes)]))
		if c.program.demos++; c.program.demos%demosPerRecord == 0 && c.settings.Attract.Records {
			c.program.record.request(c)
		}
	}
	d.announceStart(c)
	return d
}

func (c *Cabinet) botDemo(mode *Mode) *demo {
	setup := engine.Setup{Rules: mode.Rules, Seed: c.demoSeeds.Next(), Level: mode.DemoLevel}
	if mode.Rules.Versus != nil {
		setup.Format = engine.Duel
	}
	match := engine.NewMatch(setup)
	for range engine.ReadyTicks - demoCountdown {
		match.Step([2]engine.Buttons{})
	}
	d := &demo{broadcast: broadcast{mode: mode, match: match, demo: true}, names: [2]string{"CPU", "CPU"}}
	for side := range match.Sides() {
		d.bots[side] = bot.New(bot.Skill(c.settings.Attract.Skill), c.demoSeeds.Next())
	}
	return d
}

func (d *demo) advance(c *Cabinet, age int) bool {
	if d.step() {
		d.announce(c)
	} else {
		d.ended++
	}
	if d.playback != nil {
		return d.ended < lingerTicks
	}
	return d.ended < lingerTicks && age < ticks(c.settings.Attract.Demo)
}

func (d *demo) step() bool {
	if d.playback != nil {
		return d.playback.Step()
	}
	if d.match.Over() {
		return false
	}
	var buttons [2]engine.Buttons
	for side := range d.match.Sides() {
		buttons[side] = d.bots[side].Buttons(d.match.Game(side))
	}
	d.match.Step(buttons)
	return true
}

func (d *demo) show(c *Cabinet, v *View) {
	v.Screen, v.Caption, v.Subcaption = ScreenDemo, "DEMO", d.mode.Title
	if d.playback != nil {
		v.Caption, v.Subcaption = "RECORD GAME", d.holder
	}
	d.showAlone(c, v, d.names)
}

// recordReel gets the cabinet's best games ready to show, a little on each tick.
type recordReel struct {
	// turn picks the mode.
	turn  int
	mode  *Mode
	score ledger.Score
	demo  *demo
	// from is the tick to start at, so that the demo ends where the game did.
	from int
}

// request chooses the next mode that has a record with a replay.
func (r *recordReel) request(c *Cabinet) {
	r.mode, r.demo = nil, nil
	modes := c.demoModes()
	for range modes {
		mode := c.settings.Mode(modes[r.turn%len(modes)])
		r.turn++
		if top := c.ledger.Top(c.tables.of(c, mode).key); len(top) > 0 && top[0].HasReplay {
			r.mode, r.score = mode, top[0]
			return
		}
	}
}

func (r *recordReel) prepare(c *Cabinet) {
	switch {
	case r.demo != nil:
		for i := 0; i < seekTicks && r.demo.playback.Position() < r.from; i++ {
			r.demo.playback.Step()
		}
	case r.mode != nil:
		r.load(c)
	}
}

func (r *recordReel) load(c *Cabinet) {
	file, status := c.ledger.Replay(r.score.ID)
	if status == ledger.ReplayLoading {
		return
	}
	mode := r.mode
	r.mode = nil
	// A replay that is gone or damaged is simply not shown; the bot plays instead.
	recorded, err := replay.Decode(bytes.NewReader(file))
	if err != nil {
		return
	}
	playback, name := recorded.Play(), shownName(r.score)
	value, _ := figures(r.score.Game)
	r.from = playback.Length() - ticks(c.settings.Attract.Demo)
	r.demo = &demo{
		broadcast: broadcast{mode: mode, match: playback.Match(), demo: true},
		playback:  playback, names: [2]string{name, "CPU"}, holder: name + "  " + value,
	}
}

// take returns the record game, once, if it is ready.
func (r *recordReel) take() *demo {
	d := r.demo
	if d == nil || d.playback.Position() < r.from {
		return nil
	}
	r.demo = nil
	return d
}

// scoresChanged drops everything made from the tables as they were.
func (c *Cabinet) scoresChanged() {
	c.tables.forget()
	c.program.record.mode, c.program.record.demo = nil, nil
}
