package trial

import (
	"math"
	"strings"

	"bitfall/arcade/engine"
)

// target is something that the top skill is meant to do in a built-in mode.
type target struct{ text, verdict string }

func judged(text string, met bool) target {
	if met {
		return target{text, "met"}
	}
	return target{text, "missed"}
}

func (r *Report) targets() []target {
	share := func(games, percent int) bool { return 100*games >= percent*len(r.games) }
	if r.opponent != nil {
		if !strings.HasPrefix(r.games[0].Opponent, "Cold Clear 2") || r.opponent.CPU < 10 {
			return nil
		}
		return []target{judged("55% won, forfeits aside", share(r.ended(completed)-r.forfeits(), 55))}
	}
	switch r.plan.Mode {
	case "marathon":
		return []target{
			judged("every game completed", share(r.ended(completed), 100)),
			judged("70% of lines from big clears", r.bigClearPercent() >= 70),
		}
	case "dig":
		return []target{judged("every game completed", share(r.ended(completed), 100))}
	case "master2":
		high := r.count(func(g *result) bool { return g.Grade == "S9" || g.grade.Rank() >= engine.M.Rank() })
		return []target{judged("S9 or better in 90% of games", share(high, 90))}
	case "master", "inferno":
		return []target{judged("GM in 80% of games", share(r.grandMasters(), 80))}
	case "classic":
		const text, level = "999,999 from level 18 in 98% of games", 18
		if r.plan.Level != level {
			return []target{{text, "not tried; add --level 18"}}
		}
		return []target{judged(text, share(r.count(func(g *result) bool { return g.Score >= maxout }), 98))}
	case "sprint":
		return []target{judged("median under 30 s", median(r.sorted(finishTicks)) < 30*engine.TicksPerSecond)}
	default:
		return nil
	}
}

// finishTicks counts a game that was lost as slower than any that was finished.
func finishTicks(g *result) int {
	if !g.Completed {
		return math.MaxInt32
	}
	return g.Ticks
}
