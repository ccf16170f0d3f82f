package config

import (
	"fmt"
	"strings"
	"unicode"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

const goalForms = `"endless", "40 lines", "90 seconds", "2 minutes", "level 15" or "18 garbage rows"`

func goal(target *engine.Goal) field {
	return field{
		read:    store(target, parseGoal),
		literal: func() string { return lenient.Quote(goalText(*target)) },
		allowed: "a goal such as " + goalForms,
		shape:   schema{Type: "string", Pattern: "^(endless|[0-9.]+ (lines?|garbage rows?|seconds?|minutes?)|level [0-9]+)$"},
	}
}

// parseGoal reads a word and a number, in either order.
func parseGoal(n *lenient.Node) (g engine.Goal, bad problems) {
	text := strings.ReplaceAll(lenient.Fold(n.Text), "_", " ")
	word := strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	amount := *n
	amount.Text = strings.TrimSpace(strings.Replace(text, word, "", 1))
	if strings.Contains(n.Text, "-") {
		word = ""
	}
	switch word {
	case "endless":
		if amount.Text == "" {
			return g, nil
		}
	case "lines", "line":
		g.Kind, bad = engine.GoalLines, whole(&g.Amount, 1, 100_000).read(&amount)
	case "garbage rows", "garbage row", "garbage lines", "garbage", "dig":
		g.Kind, bad = engine.GoalDig, whole(&g.Amount, 1, 100_000).read(&amount)
	case "level":
		g.Kind, bad = engine.GoalLevel, whole(&g.Amount, 1, engine.MaxLevel).read(&amount)
	case "seconds", "second", "sec", "s":
		g.Kind, bad = engine.GoalTicks, scaled(&g.Amount, engine.TicksPerSecond, 1, 24*hourSeconds).read(&amount)
	case "minutes", "minute", "min":
		g.Kind, bad = engine.GoalTicks, scaled(&g.Amount, 60*engine.TicksPerSecond, 0, 24*60).read(&amount)
	}
	if amount.Text == "" || g.Kind == engine.Endless || bad == nil && g.Amount == 0 {
		return g, refuseValue(n, "is not a goal", goalForms)
	}
	return g, bad
}

func goalText(g engine.Goal) string {
	const minute = 60 * engine.TicksPerSecond
	switch {
	case g.Kind == engine.GoalLines:
		return text.Counted(g.Amount, "line")
	case g.Kind == engine.GoalDig:
		return text.Counted(g.Amount, "garbage row")
	case g.Kind == engine.GoalLevel:
		return fmt.Sprintf("level %d", g.Amount)
	case g.Kind == engine.GoalTicks && g.Amount%minute == 0:
		return text.Counted(g.Amount/minute, "minute")
	case g.Kind == engine.GoalTicks:
		return text.Counted(float64(g.Amount)/engine.TicksPerSecond, "second")
	default:
		return "endless"
	}
}

// goalMessage stands in for an inherited description that a new goal has made untrue.
func goalMessage(g engine.Goal) text.Message {
	const second, minute = engine.TicksPerSecond, 60 * engine.TicksPerSecond
	switch {
	case g.Kind == engine.GoalLines:
		return text.New("aim.lines", text.Count(g.Amount))
	case g.Kind == engine.GoalLevel:
		return text.New("aim.level", text.Digits("level", g.Amount))
	case g.Kind == engine.GoalDig:
		return text.New("aim.dig", text.Count(g.Amount))
	case g.Kind != engine.GoalTicks:
		return text.New("aim.endless")
	case g.Amount%minute == 0:
		return text.New("aim.minutes", text.Count(g.Amount/minute))
	case g.Amount%second == 0:
		return text.New("aim.seconds", text.Count(g.Amount/second))
	default:
		fraction := strings.TrimRight(fmt.Sprintf("%02d", g.Amount%second*100/second), "0")
		return text.New("aim.split_seconds", text.Number("whole", g.Amount/second),
			text.Phrase("point", text.New("number.decimal")), text.Word("fraction", fraction))
	}
}
