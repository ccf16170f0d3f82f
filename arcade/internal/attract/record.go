package attract

import (
	"bytes"
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
	"bitfall/arcade/text"
)

// seekTicks is how much of a replay is skipped in one tick: far less than a frame's work.
const seekTicks = 1000

// record is one of the cabinet's best games, got ready to show a little on each tick.
type record struct {
	mode  *model.Mode
	score ledger.Score
	// revision is that of the tables in which the score was the best.
	revision int
	// runner is nil until the replay has loaded. It starts at the tick from, so that the demo ends where the game did.
	runner *runner.Runner
	from   int
	replay *replay.Replay
}

// chooseRecord takes the next mode that has a record with a replay.
func (d *demos) chooseRecord(s *model.Settings) {
	d.record = nil
	modes := demoModes(s)
	for range modes {
		mode := s.Mode(modes[d.records%len(modes)])
		d.records++
		// A daily game of today, or of a day to come by this clock, would give its pieces away.
		top := slices.DeleteFunc(d.tables.Top(mode), func(score ledger.Score) bool {
			return mode.Daily && score.Day >= d.tables.Today()
		})
		if len(top) > 0 && top[0].HasReplay {
			d.record = &record{mode: mode, score: top[0], revision: d.tables.Revision()}
			return
		}
	}
}

func (d *demos) prepareRecord(s *model.Settings) {
	switch r := d.record; {
	case r == nil:
	case r.revision != d.tables.Revision():
		d.record = nil
	case r.runner == nil:
		d.loadRecord(s)
	default:
		for range min(seekTicks, r.from-r.runner.Match().Steps()) {
			r.runner.Step()
		}
	}
}

func (d *demos) loadRecord(s *model.Settings) {
	file, status := d.fetch(d.record.score.ID)
	if status == ledger.ReplayLoading {
		return
	}
	// A replay that is gone or damaged is simply not shown; the bot plays instead.
	recorded, err := replay.Decode(bytes.NewReader(file))
	if err != nil {
		d.record = nil
		return
	}
	d.record.replay = recorded
	d.record.runner, d.record.from = runner.Replay(recorded), recorded.Length()-model.Ticks(s.Attract.Demo)
}

// takeRecord returns the record game, once, if it is ready.
func (d *demos) takeRecord(l *text.Language) *demo {
	r := d.record
	if r == nil || r.runner == nil || r.runner.Match().Steps() < r.from || r.revision != d.tables.Revision() {
		return nil
	}
	d.record = nil
	page := d.demoOf(r.mode, r.runner, runner.SeatingOf(r.replay))
	page.announcer.Guests = r.replay.Info.Guests
	if r.replay.Info.BothSeats {
		page.holderSide = engine.Side(r.replay.Info.Seat)
	}
	figure, _ := scores.Figures(l, r.score.Game)
	page.holder, page.line = &r.score, d.tables.ShownName(r.score)+"  "+figure
	return page
}
