package operator

import (
	"slices"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/forecast"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	// enoughGames is how many of a cabinet's own games say more than the bots' do.
	enoughGames = 20
	// forecastTicks of the bots' games are played in each frame: about 2 ms of work on a PC.
	forecastTicks = 400
)

// difficulties is the page that sets a mode's difficulty, beside the length of game that each would give.
type difficulties struct {
	editor
	ledger *ledger.Ledger
	// forecasts are kept while the menu is open.
	forecasts map[ledger.Table]*forecast.Forecast
}

func difficultyName(d model.Difficulty) text.ID {
	return [...]text.ID{
		model.EasyDifficulty: "difficulty.easy", model.NormalDifficulty: "difficulty.normal",
		model.HardDifficulty: "difficulty.hard",
	}[d]
}

func (d difficulties) entry(name string) menu.Entry {
	return menu.Link("difficulty.title", "difficulty.help", func() *menu.Page { return d.page(name) }).
		Showing(text.New(difficultyName(d.Current().Mode(name).Difficulty)))
}

func (d difficulties) page(name string) *menu.Page {
	// unfinished are the forecasts that the entries wait for.
	var unfinished []*forecast.Forecast
	levels := []model.Difficulty{model.EasyDifficulty, model.NormalDifficulty, model.HardDifficulty}
	inUse := slices.Index(levels, d.Current().Mode(name).Difficulty)
	page := &menu.Page{Title: text.New("difficulty.title"), Cursor: inUse}
	page.Entries = func() (entries []menu.Entry) {
		if d.Current().Mode(name) == nil {
			return nil
		}
		unfinished = nil
		for _, level := range levels {
			entry, waitsFor := d.choice(name, level)
			if waitsFor != nil {
				unfinished = append(unfinished, waitsFor)
			}
			entries = append(entries, entry)
		}
		return entries
	}
	page.Work = func() bool {
		if len(unfinished) == 0 {
			return false
		}
		leastKnown := slices.MinFunc(unfinished, func(a, b *forecast.Forecast) int { return a.Rounds() - b.Rounds() })
		return leastKnown.Advance(forecastTicks)
	}
	return page
}

func (d difficulties) choice(name string, level model.Difficulty) (entry menu.Entry, waitsFor *forecast.Forecast) {
	set := func(s *model.Settings, mode *model.Mode) {
		mode.Difficulty = level
		mode.SetGravity(s.Curves)
	}
	entry = menu.Action(difficultyName(level), "difficulty.from_bots", func() menu.Outcome {
		d.Edit(func(s *model.Settings) { set(s, s.Mode(name)) })
		return menu.Outcome{Report: text.New("difficulty.own_table")}
	})
	mode := *d.Current().Mode(name)
	if mode.Difficulty == level {
		entry.Key, entry.Label = string(entry.Label.ID), text.New("difficulty.in_use", text.Phrase("name", entry.Label))
	}
	set(d.Current(), &mode)
	table := scores.KeyOf(&mode)
	if games, mean := d.ledger.MeanLength(table); games >= enoughGames {
		entry.Value, entry.Help = length(mean), text.New("difficulty.from_games", text.Count(games))
		return entry, nil
	}
	if d.forecasts[table] == nil {
		d.forecasts[table] = forecast.New(&mode)
	}
	bots := d.forecasts[table]
	entry.Value = text.New("difficulty.measuring")
	if bots.Rounds() > 0 {
		entry.Value = expectedLength(bots.Range())
	}
	if bots.Done() {
		return entry, nil
	}
	return entry, bots
}

func expectedLength(low, high int) text.Message {
	// To the nearest ten seconds, since eight games tell no more.
	rounded := func(name string, ticks int) text.Arg {
		exact := time.Duration(ticks) * time.Second / engine.TicksPerSecond
		return text.Phrase(name, length(exact.Round(10*time.Second)))
	}
	switch {
	case high >= forecast.MaxTicks:
		return text.New("difficulty.at_least", rounded("length", low))
	case high-low < 10*engine.TicksPerSecond:
		return text.New("difficulty.about", rounded("length", low))
	default:
		return text.New("difficulty.between", rounded("low", low), rounded("high", high))
	}
}
