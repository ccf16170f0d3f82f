package scores

import (
	"slices"
	"strings"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const (
	// Alphabet is what initials are made of, in the order that the stick scrolls through.
	Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- "
	// NoName stands for initials that were never entered, or that may not be shown.
	NoName = "---"
)

// Blocked reports whether initials read as a blocked name. It sees through padding, as in "A.S", and through
// look-alikes, as in "A55".
func Blocked(blocked []string, name string) bool {
	bare := strings.NewReplacer(" ", "", ".", "", "-", "").Replace(name)
	return slices.ContainsFunc(blocked, func(rude string) bool { return readsAs(name, rude) || readsAs(bare, rude) })
}

func readsAs(name, rude string) bool {
	return slices.EqualFunc([]rune(name), []rune(rude), func(written, meant rune) bool {
		return written == meant || strings.ContainsRune(standsFor(written), meant)
	})
}

func standsFor(written rune) string {
	if '0' <= written && written <= '9' {
		return [...]string{"OD", "IL", "Z", "E", "A", "S", "G", "T", "B", "G"}[written-'0']
	}
	if written == 'V' {
		return "U"
	}
	return ""
}

// ShownName hides initials that have been blocked since they were entered. They return if they are unblocked.
func (t *Tables) ShownName(score ledger.Score) string {
	if score.Name == "" || Blocked(t.blocked, score.Name) {
		return NoName
	}
	return score.Name
}

// PersonalBest compares a game with the best that some initials have made before it.
type PersonalBest struct {
	// Known is false if the initials have no score in the table.
	Known, Beaten bool
	Name          string
	Best          ledger.Game
}

// PersonalBest is for a game that has not been given the initials yet.
func (t *Tables) PersonalBest(game ledger.Game, name string) PersonalBest {
	best, known := t.ledger.BestOf(game.Table, name)
	own, earlier := game.SortKey(), best.SortKey()
	return PersonalBest{known, known && game.Ranked() && slices.Compare(own[:], earlier[:]) < 0, name, best.Game}
}

// Show puts a known best in the results.
func (b PersonalBest) Show(l *text.Language, r *model.Results) {
	r.Best, r.NewBest = model.Item{}, b.Beaten
	if !b.Known {
		return
	}
	label := text.ID("scores.best_of")
	if b.Beaten {
		label = "scores.best_before"
	}
	r.Best.Label = l.Say(label, text.Word("name", b.Name))
	r.Best.Value, _ = Figures(l, b.Best)
}

// Show puts the ranks in the results.
func (k Ranks) Show(r *model.Results) {
	r.Rank, r.TodayRank, r.WeekRank, r.MonthRank = k.AllTime, k.Today, k.Week, k.Month
}
