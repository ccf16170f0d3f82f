package ledger

import (
	"cmp"
	"fmt"
	"slices"
)

// A Ranking is the order of a score table.
type Ranking uint8

// In every ranking a continued game is below all uncontinued ones, and a tie
// goes to the game that finished first.
const (
	ByScore Ranking = iota // highest score
	ByTime                 // fewest ticks; only completed games are ranked
	ByGrade                // highest grade, then fewest ticks to reach it
	ByStage                // highest stage, then fewest ticks
	ByLevel                // highest level, then highest grade, then fewest ticks
	ByPlace                // best place in a battle; winners by fewest ticks, and the rest by most
)

func rankingNames() []string { return []string{"score", "time", "grade", "stage", "level", "place"} }

func (r Ranking) String() string {
	if names := rankingNames(); int(r) < len(names) {
		return names[r]
	}
	return fmt.Sprintf("Ranking(%d)", uint8(r))
}

// MarshalText returns the ranking's name.
func (r Ranking) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a ranking's name.
func (r *Ranking) UnmarshalText(text []byte) error {
	i := slices.Index(rankingNames(), string(text))
	if i < 0 {
		return fmt.Errorf("unknown ranking %q: use score, time, grade, stage, level or place", text)
	}
	*r = Ranking(i)
	return nil
}

// Ranked reports whether the game competes for a place in its table.
func (g Game) Ranked() bool {
	return !g.Unranked && (g.Completed || g.Table.Ranking != ByTime)
}

// SortKey orders the games of one table: the smaller key is the better game.
func (g Game) SortKey() [3]int64 {
	continued := int64(min(g.Continues, 1))
	switch g.Table.Ranking {
	case ByTime:
		return [3]int64{continued, int64(g.Ticks)}
	case ByGrade:
		return [3]int64{continued, -int64(g.Grade), int64(g.GradeTicks)}
	case ByStage:
		return [3]int64{continued, -int64(g.Stage), int64(g.Ticks)}
	case ByLevel:
		return [3]int64{continued, -(int64(g.Level)<<16 + int64(g.Grade)), int64(g.Ticks)}
	case ByPlace:
		if g.Stage == 1 {
			return [3]int64{continued, 1, int64(g.Ticks)}
		}
		return [3]int64{continued, int64(g.Stage), -int64(g.Ticks)}
	default:
		return [3]int64{continued, -int64(g.Points)}
	}
}

func compareScores(a, b Score) int {
	keyA, keyB := a.SortKey(), b.SortKey()
	return cmp.Or(slices.Compare(keyA[:], keyB[:]), cmp.Compare(a.ID, b.ID))
}
