package tv

import (
	"context"
	"slices"
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/scoreboard"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/text"
)

const (
	// recordLength is about how long a record stays up. It is time enough for its player to enter initials.
	recordLength = 45 * time.Second
	mostRecords  = 2
)

type heardRecord struct {
	games.Record
	at time.Time
}

type shownRecord struct {
	scoreboard.Row
	slide slide
	// Feat is such as "2ND THIS WEEK". Best says that no game was ever better.
	Feat        string
	Best, Named bool
}

func (t *TV) followRecords(ctx context.Context) {
	after, _ := t.house.View.Position()
	for {
		records, changed := t.games.Watch(after)
		for _, r := range records {
			after = r.Seq
			t.addRecord(r)
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		}
	}
}

func (t *TV) addRecord(r games.Record) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.records = slices.DeleteFunc(t.records, func(old heardRecord) bool { return old.Game == r.Game })
	t.records = slices.Insert(t.records, 0, heardRecord{r, t.house.Now()})
	if len(t.records) > mostRecords {
		// The best ever is not pushed off by a lesser one.
		last := len(t.records) - 1
		if old := t.records[last]; old.Ranks.AllTime == 1 && t.isFresh(old) && t.records[last-1].Ranks.AllTime != 1 {
			t.records[last-1] = old
		}
		t.records = t.records[:last]
	}
	t.Changed()
}

func (t *TV) isFresh(r heardRecord) bool { return t.house.Now().Sub(r.at).Abs() < recordLength }

// shownRecords reads each game again, since it may have been named, outdone or hidden.
func (t *TV) shownRecords(ctx context.Context, l *text.Language) (shown []shownRecord, err error) {
	t.mutex.Lock()
	records := slices.Clone(t.records)
	t.mutex.Unlock()
	for _, r := range records {
		if !t.isFresh(r) {
			continue
		}
		game, err := t.games.Game(ctx, r.Game)
		if err != nil {
			return nil, err
		}
		period, place, words := feat(t.games.RanksOf(game), game.Table.Daily)
		if game.Rank == 0 || place == 0 {
			continue
		}
		shown = append(shown, shownRecord{
			Row: t.board.RowOf(l, game), slide: slide{r.Table, period},
			Feat: l.Say(words, text.Phrase("place", text.New(text.Ordinal(place), text.Count(place)))),
			Best: period == games.AllTime && place == 1, Named: game.Name != scores.NoName,
		})
	}
	return shown, nil
}

// feat is a game's place in the longest period whose table it is on, or 0.
func feat(ranks games.Ranks, daily bool) (period games.Period, place int, words text.ID) {
	on := func(rank int) bool { return 0 < rank && rank <= tableRows }
	switch {
	case !daily && on(ranks.AllTime):
		return games.AllTime, ranks.AllTime, "dialog.rank_all_time"
	case !daily && on(ranks.Month):
		return games.Month, ranks.Month, "dialog.rank_month"
	case !daily && on(ranks.Week):
		return games.Week, ranks.Week, "dialog.rank_week"
	case on(ranks.Day):
		return games.Today, ranks.Day, "dialog.rank_today"
	default:
		return games.Today, 0, ""
	}
}
