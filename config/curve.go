package config

import (
	"math/big"

	"bitfall/arcade/engine"
)

// speedUnit is what a curve's values measure.
type speedUnit uint8

const (
	framesPerRow speedUnit = iota
	rowsPerFrame
	secondsPerRow
)

// inG converts a value to rows a frame.
func (u speedUnit) inG(value *big.Rat) *big.Rat {
	g := new(big.Rat).Set(value)
	if u == secondsPerRow {
		g.Mul(g, big.NewRat(engine.TicksPerSecond, 1))
	}
	if u != rowsPerFrame {
		g.Inv(g)
	}
	return g
}

// interpolation fills the levels between two points.
type interpolation uint8

const (
	linear interpolation = iota
	step
	geometric
)

// point is a value at a level, and the line that gave it.
type point struct {
	level int
	value *big.Rat
	line  int
}

// curve is a gravity curve as the file gives it.
type curve struct {
	name                string
	unit                speedUnit
	interpolate         interpolation
	points, lock, entry []point
}

func curveNames(curves []curve) []string {
	return mapped(curves, func(c curve) string { return c.name })
}

// levels is the range over which the curve says anything.
func (c *curve) levels() span {
	levels := span{engine.MaxLevel, 0}
	for _, points := range [][]point{c.points, c.lock, c.entry} {
		if len(points) > 0 {
			levels = span{min(levels.low, points[0].level), max(levels.high, points[len(points)-1].level)}
		}
	}
	return levels
}

// paces resolves the curve. It has an entry only where something changes, so that equal curves come out equal.
func (c *curve) paces() engine.Curve {
	if len(c.points) == 0 {
		return nil
	}
	speeds := mapped(c.interpolate.fill(c.points), c.speedOf())
	lock, entry := c.delays(c.lock), c.delays(c.entry)
	var paces engine.Curve
	var previous engine.Pace
	for level, last := 0, c.levels().high; level <= last; level++ {
		speed := speeds[min(max(level-c.points[0].level, 0), len(speeds)-1)]
		if pace := (engine.Pace{Speed: speed, LockDelay: lock(level), EntryDelay: entry(level)}); pace != previous {
			previous, pace.Level = pace, level
			paces = append(paces, pace)
		}
	}
	return paces
}

// speedOf returns a converter that does not repeat its work along a step.
func (c *curve) speedOf() func(*big.Rat) engine.Speed {
	var last *big.Rat
	var speed engine.Speed
	return func(value *big.Rat) engine.Speed {
		if value != last {
			last, speed = value, engine.Speed{Rows: engine.MaxRowsPerTick, Ticks: 1}
			if g := c.unit.inG(value); g.Cmp(big.NewRat(engine.MaxRowsPerTick, 1)) < 0 {
				speed.Rows, speed.Ticks = simplest(g, engine.MaxSpeedTicks)
			}
		}
		return speed
	}
}

// delays gives a delay by level. Below the first point the mode's own delay holds.
func (c *curve) delays(points []point) func(level int) int {
	how := c.interpolate
	if how == geometric {
		how = linear // a delay may be 0, which no ratio reaches
	}
	values := how.fill(points)
	return func(level int) int {
		if len(points) == 0 || level < points[0].level {
			return engine.RulesDelay
		}
		return int(rounded(values[min(level-points[0].level, len(values)-1)]))
	}
}

// fill gives the value at every level from the first point to the last.
func (how interpolation) fill(points []point) []*big.Rat {
	var values []*big.Rat
	for i, p := range points {
		if i > 0 && p.level-points[i-1].level > 1 {
			values = append(values, how.between(points[i-1], p)...)
		}
		values = append(values, p.value)
	}
	return values
}

func (how interpolation) between(from, to point) []*big.Rat {
	steps := to.level - from.level
	next := func(value *big.Rat) *big.Rat { return value }
	switch how {
	case linear:
		rise := new(big.Rat).Sub(to.value, from.value)
		rise.Quo(rise, big.NewRat(int64(steps), 1))
		next = func(value *big.Rat) *big.Rat { return new(big.Rat).Add(value, rise) }
	case geometric:
		ratio := root(new(big.Rat).Quo(to.value, from.value), steps)
		next = func(value *big.Rat) *big.Rat {
			product, _ := preciseFloat().Mul(preciseFloat().SetRat(value), ratio).Rat(nil)
			return product
		}
	case step:
	}
	values := []*big.Rat{next(from.value)}
	for len(values) < steps-1 {
		values = append(values, next(values[len(values)-1]))
	}
	return values
}
