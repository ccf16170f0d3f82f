package attract

import (
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	// skippedTicks is the part of the countdown that a passer-by is spared.
	skippedTicks = engine.ReadyTicks - 30
	// lingerTicks is how long a demo's final board stays up.
	lingerTicks = 150
	// demosPerRecord is the bot's demos between two record games.
	demosPerRecord = 2
)

// demos decides what the demo page plays next.
type demos struct {
	out    *model.Outbox
	tables *scores.Tables
	fetch  func(ledger.ID) ([]byte, ledger.ReplayStatus)
	seeds  engine.Random
	// byBot counts the bot's demos, and records the modes that have had their turn for a record game.
	byBot, records int
	// record is the record game being got ready, or nil.
	record *record
}

// demo is a game that nobody is paying for: the bot's, or a replay of a record.
type demo struct {
	runner    *runner.Runner
	announcer announcer.Announcer
	tables    *scores.Tables
	// holder is the score that a record game made, and nil for the bot's. Its line is that score, worded.
	holder *ledger.Score
	line   string
	// holderSide is the holder's well.
	holderSide engine.Side
	// ended counts the ticks since the match ran out.
	ended int
}

func demoModes(s *model.Settings) []string {
	if len(s.Attract.Modes) > 0 {
		return s.Attract.Modes
	}
	return s.Cabinet.Modes
}

func (d *demos) next(s *model.Settings, l *text.Language) *demo {
	page := d.takeRecord(l)
	if page == nil {
		modes := demoModes(s)
		page = d.botDemo(s.Mode(modes[d.byBot%len(modes)]), bot.Skill(s.Attract.Skill))
		d.byBot++
		if d.byBot%demosPerRecord == 0 && s.Attract.Records {
			d.chooseRecord(s)
		}
	}
	page.announcer.Start()
	return page
}

func (d *demos) botDemo(mode *model.Mode, skill bot.Skill) *demo {
	setup := mode.Rules.SetupFor(model.Seats)
	setup.Seed, setup.Level = d.seeds.Next(), mode.DemoLevel
	var bots []runner.Controller
	for range model.SeatingFor(setup.Format, model.LeftSeat) {
		bots = append(bots, runner.Bot{Player: bot.New(skill, d.seeds.Next()), From: skippedTicks})
	}
	r := runner.New(setup, runner.WithRivals(&setup, bots...)...)
	for range skippedTicks {
		r.Step()
	}
	return d.demoOf(mode, r, model.SeatingFor(setup.Format, model.LeftSeat))
}

func (d *demos) demoOf(mode *model.Mode, r *runner.Runner, seating model.Seating) *demo {
	return &demo{
		runner: r, tables: d.tables,
		announcer: announcer.Announcer{Out: d.out, Mode: mode, Match: r.Match(), Seating: seating, Demo: true},
	}
}

func (*demo) screen() model.Screen { return model.ScreenDemo }

// advance plays a record game to its end, continues and all, and the bot's until the page's time is up.
func (d *demo) advance(now moment) bool {
	byBot, speakers := d.holder == nil, announcer.Muted
	if now.sounds {
		speakers = announcer.Whole
	}
	if byBot && d.runner.Match().Over() {
		d.ended++
	} else if stepped := d.runner.Step(); stepped {
		d.announcer.Step(speakers)
	} else {
		d.ended++
	}
	return d.ended < lingerTicks && (!byBot || now.age < model.Ticks(now.settings.Demo))
}

func (d *demo) show(v *model.View) {
	l, mode := v.Language, d.announcer.Mode
	names := [model.Seats]string{l.Say("seat.cpu"), l.Say("seat.cpu")}
	v.Caption, v.Subcaption = l.Say("attract.demo"), l.Name(mode.Title)
	if d.holder != nil {
		v.Caption, v.Subcaption, names[d.holderSide] = l.Say("attract.record"), d.line, d.tables.ShownName(*d.holder)
	}
	d.announcer.ShowAlone(d.tables.ToBeat(l, mode), names, v)
}
