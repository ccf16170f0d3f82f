package main

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/engine"
)

// drill is the game on which one style is tuned. Most have a short well, so that risk shows in few games.
type drill struct {
	name, unit string
	style      plan.Style

	system     engine.System
	height     int
	randomizer engine.Randomizer
	terms      plan.Terms
	// known is the pieces in view.
	known  int
	effort plan.Effort

	pace  func(*progress) engine.Pace
	ended func(*progress) bool
	// pay is the fitness of a turn, and forfeit what topping out costs.
	pay     func(*progress, *turn) float64
	forfeit float64
}

func drills() []drill {
	return []drill{spinner(), rusher(), racer(), fighter(), stacker(), slider(), survivor()}
}

func speed(rows, ticks int64, lockDelay int) engine.Pace {
	return engine.Pace{Speed: engine.Speed{Rows: rows, Ticks: ticks}, LockDelay: lockDelay}
}

// rising is slow for the first pieces of a drill, and then 20G.
func rising(after int) func(*progress) engine.Pace {
	return func(p *progress) engine.Pace {
		if p.pieces < after {
			return speed(1, 30, 30)
		}
		return speed(20, 1, 30)
	}
}

func spinner() drill {
	return drill{
		name: "spinner", unit: "hundreds of points", style: plan.Spinner,
		system: engine.Modern, height: 16, randomizer: engine.DealBag,
		terms: plan.Terms{Hold: true, Spins: true}, known: 3, effort: plan.Effort{Width: 4},
		pace: rising(100), ended: func(p *progress) bool { return p.pieces >= 140 },
		// Time scores nothing here, but a demo should not dawdle.
		pay: func(p *progress, t *turn) float64 { return modernPoints(p, t) - 0.03*float64(t.Ticks) }, forfeit: 100,
	}
}

func rusher() drill {
	d := spinner()
	d.name, d.style, d.pay = "rusher", plan.Rusher, modernPoints
	d.pace = func(*progress) engine.Pace { return speed(1, 60, 30) }
	d.ended = func(p *progress) bool { return p.ticks >= 3000 }
	return d
}

// modernPoints is Modern's score, in hundreds.
func modernPoints(_ *progress, t *turn) float64 {
	points := [...][5]float64{
		engine.NoSpin: {0, 1, 3, 5, 8}, engine.MiniSpin: {0, 2, 4, 16}, engine.FullSpin: {0, 8, 12, 16},
	}[t.Placement.Spin][t.Lines]
	if t.chained && (t.Lines == 4 || t.Placement.Spin != engine.NoSpin) {
		points *= 1.5
	}
	if t.perfect {
		points += 15
	}
	return points
}

func racer() drill {
	const lines = 40
	return drill{
		name: "racer", unit: "ticks, negated", style: plan.Racer,
		system: engine.Modern, height: 18, randomizer: engine.DealBag,
		terms: plan.Terms{Hold: true, LinesLeft: lines}, known: 3, effort: plan.Effort{Width: 5},
		pace:  func(*progress) engine.Pace { return speed(1, 60, 30) },
		ended: func(p *progress) bool { return p.lines >= lines },
		pay:   func(_ *progress, t *turn) float64 { return -float64(t.Ticks) }, forfeit: 2000,
	}
}

func fighter() drill {
	versus := &engine.Versus{
		Lines: [4]int{0, 1, 2, 4}, Spins: [3]int{2, 4, 6}, Minis: [2]int{0, 1}, BackToBack: 1, Perfect: 10,
		Combo: []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5},
	}
	return drill{
		name: "fighter", unit: "rows of attack", style: plan.Fighter,
		system: engine.Modern, height: 20, randomizer: engine.DealBag,
		terms: plan.Terms{Hold: true, Spins: true, Versus: versus}, known: 6, effort: plan.Effort{Width: 8},
		pace: rising(210), ended: func(p *progress) bool { return p.ticks >= 5400 },
		pay: func(_ *progress, t *turn) float64 { return float64(t.Attack) }, forfeit: 40,
	}
}

// stacker is Classic from level 18, until the survivor takes over for level 29.
func stacker() drill {
	const firstRise, lastLine = 130, 222
	level := func(p *progress) int { return 18 + max(p.lines-firstRise+10, 0)/10 }
	return drill{
		name: "stacker", unit: "thousands of points", style: plan.Stacker,
		system: engine.Classic, height: 20, randomizer: engine.DealClassic, known: 2,
		effort: plan.Effort{Width: 4, Guesses: 3},
		pace: func(p *progress) engine.Pace {
			if level(p) == 18 {
				return speed(1, 3, 0)
			}
			return speed(1, 2, 0)
		},
		ended: func(p *progress) bool { return p.lines >= lastLine },
		pay: func(p *progress, t *turn) float64 {
			return [...]float64{0, 0.04, 0.1, 0.3, 1.2}[t.Lines] * float64(level(p)+1)
		},
		forfeit: 400,
	}
}

// survivor is Classic at level 29.
func survivor() drill {
	d := stacker()
	d.name, d.unit, d.style = "survivor", "pieces", plan.Survivor
	d.pace = func(*progress) engine.Pace { return speed(1, 1, 0) }
	d.ended = func(p *progress) bool { return p.lines >= 150 }
	d.pay = func(*progress, *turn) float64 { return 1 }
	d.forfeit = 0
	return d
}

// slider is Master at 20G.
func slider() drill {
	return drill{
		name: "slider", unit: "points for each quarter level", style: plan.Slider,
		system: engine.Master, height: 17, randomizer: engine.DealHistory, known: 2, effort: plan.Effort{Width: 4},
		pace: rising(0), ended: func(p *progress) bool { return p.pieces >= 400 },
		pay:     func(_ *progress, t *turn) float64 { return [...]float64{0, 1, 6, 15, 28}[t.Lines] },
		forfeit: 300,
	}
}

// frozen marks the weights that a drill says nothing about, and Roofs, which fixes the scale.
func (d *drill) frozen() plan.Weights {
	w := plan.Weights{Roofs: 1}
	if !d.terms.Spins {
		w.Slot0, w.Slot1, w.Slot2, w.Spin1, w.Spin2, w.Spin3, w.Mini, w.SpentT, w.Chain = 1, 1, 1, 1, 1, 1, 1, 1, 1
	}
	if !d.terms.Hold {
		w.HeldI, w.HeldT, w.Time = 1, 1, 1
	}
	if d.system != engine.Classic {
		w.Closing, w.Stranded = 1, 1
	}
	if d.terms.Versus == nil {
		w.Attack = 1
	}
	return w
}
