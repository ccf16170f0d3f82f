package sim

import (
	"fmt"
	"strconv"
	"strings"

	"bitfall/arcade/engine"
)

// maxTicks bounds a script, at about 46 hours of play.
const maxTicks = 10_000_000

// word is some buttons, held for some ticks.
type word struct {
	held  engine.Buttons
	ticks int
}

func parseInputs(text string) ([]word, error) {
	var words []word
	total := 0
	for i, field := range strings.Fields(text) {
		w, err := parseWord(field)
		if err != nil {
			return nil, fmt.Errorf("input %d is %q: %w", i+1, field, err)
		}
		total += w.ticks
		if total > maxTicks {
			return nil, fmt.Errorf("the inputs last more than %d ticks; shorten them", maxTicks)
		}
		words = append(words, w)
	}
	return words, nil
}

func parseWord(text string) (word, error) {
	w := word{ticks: 1}
	names, count, repeated := strings.Cut(text, "*")
	if repeated {
		var err error
		w.ticks, err = strconv.Atoi(count)
		if err != nil || w.ticks < 1 || w.ticks > maxTicks {
			return word{}, fmt.Errorf("end the word with * and a count from 1 to %d, as in left+down*20", maxTicks)
		}
	}
	for name := range strings.SplitSeq(names, "+") {
		button, err := parseButton(name)
		if err != nil {
			return word{}, err
		}
		w.held |= button
	}
	return w, nil
}

func parseButton(name string) (engine.Buttons, error) {
	buttons := map[string]engine.Buttons{
		"left": engine.Left, "right": engine.Right, "down": engine.Down,
		"cw": engine.CW, "ccw": engine.CCW, "drop": engine.Drop, "hold": engine.Hold, "wait": 0,
	}
	button, ok := buttons[strings.ToLower(name)]
	if !ok {
		return 0, fmt.Errorf("%q is not a button; use left, right, down, cw, ccw, drop, hold or wait, "+
			"with spaces between ticks and none around + or *", name)
	}
	return button, nil
}
