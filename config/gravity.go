package config

import (
	"fmt"
	"math"
	"math/big"
	"strconv"

	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

// slowestTicks is the most that one row may take: an hour.
const slowestTicks = hourSeconds * engine.TicksPerSecond

// maxCurveLevels is as many levels as a file's curves may cover in all. Each level is worked out at start-up.
const maxCurveLevels = 10_000

func curveTable(c *curve) table {
	const help = "A gravity curve. A built-in curve's name changes that curve."
	return table{path: "gravity." + c.name, help: help, keys: []key{
		{"unit", choice(&c.unit, "unit", "frames_per_row", "g", "seconds_per_row"),
			"What the speeds measure. G is rows a frame, and a second is 60 frames."},
		{"interpolate", choice(&c.interpolate, "interpolation", "linear", "step", "geometric"),
			"How the levels between two points are filled, in the unit given."},
		{"points", pointList(&c.points, "speed", speed),
			"The first and last speeds hold beyond the ends. Faster than 20G is capped."},
		{"lock_delay_frames", pointList(&c.lock, "frames", delay),
			"Replaces the mode's lock delay, from the first level listed."},
		{"entry_delay_frames", pointList(&c.entry, "frames", delay),
			"Replaces the mode's entry delay, from the first level listed."},
	}}
}

func speed(n *lenient.Node) (*big.Rat, problems) {
	const allowed = `a speed above 0, such as 30, 0.5 or "1/60"`
	value, err := n.Number()
	switch {
	case err != nil:
		return nil, refuseValue(n, err.Error(), allowed)
	case value.Sign() == 0:
		return nil, refuse(n, "a speed is zero", "use "+allowed)
	case value.Sign() < 0:
		return nil, refuseValue(n, "is a negative speed", allowed)
	}
	if rough, _ := value.Float64(); rough == 0 || math.IsInf(rough, 0) {
		return nil, refuseValue(n, "is out of range", allowed)
	}
	return value, nil
}

func delay(n *lenient.Node) (*big.Rat, problems) {
	frames, bad := span{0, engine.MaxDelay}.whole(n)
	return big.NewRat(int64(frames), 1), bad
}

// pointList is [level, value] pairs in rising order of level. What names the value.
func pointList(target *[]point, what string, value func(*lenient.Node) (*big.Rat, problems)) field {
	allowed := fmt.Sprintf("a list of [level, %s] pairs, with levels rising from 0 to %d", what, engine.MaxLevel)
	read := func(n *lenient.Node) ([]point, problems) {
		pairs := n.Elements()
		if len(pairs) == 2 && pairs[0].Kind == lenient.Scalar && pairs[1].Kind == lenient.Scalar {
			pairs = []*lenient.Node{n} // one pair, without the outer brackets
		}
		previous := -1
		return each(pairs, func(pair *lenient.Node) (point, problems) {
			if bad := checkPair(pair, allowed); bad != nil {
				return point{}, bad
			}
			level, bad := span{0, engine.MaxLevel}.whole(pair.Items[0])
			if bad == nil {
				bad, previous = checkOrder(pair, previous, level), level
			}
			number, badValue := value(pair.Items[1])
			return point{level, number, pair.Line}, append(bad, badValue...)
		})
	}
	return field{
		read:    store(target, read),
		literal: func() string { return listLiteral(*target, point.literal) },
		allowed: allowed,
		shape: schema{Type: "array", Items: &schema{Type: "array", MinItems: 2, MaxItems: 2, Items: &schema{AnyOf: []schema{
			{Type: "number", Minimum: new(0)}, {Type: "string", Pattern: "^[0-9.]+ */ *[0-9.]+$"},
		}}}},
	}
}

func (p point) literal() string {
	value, _ := p.value.Float64()
	return fmt.Sprintf("[%d, %s]", p.level, strconv.FormatFloat(value, 'g', -1, 64))
}

func checkPair(pair *lenient.Node, allowed string) problems {
	switch {
	case pair.Kind != lenient.List:
		return refuseValue(pair, "is not a pair", allowed)
	case len(pair.Items) == 3:
		return refuse(pair, "a point has three numbers, as a decimal comma would give it",
			"write decimals with a point, as in [1, 0.5]")
	case len(pair.Items) != 2:
		return refuse(pair, "a point is not two numbers", "use "+allowed)
	default:
		return nil
	}
}

func checkOrder(pair *lenient.Node, previous, level int) problems {
	switch {
	case level == previous:
		return refuse(pair, fmt.Sprintf("level %d is repeated", level), "give each level once")
	case level < previous:
		return refuse(pair, fmt.Sprintf("level %d is out of order, after level %d", level, previous),
			"list the levels from lowest to highest")
	default:
		return nil
	}
}

// readCurves adds one file's curves, or changes those that exist.
func (r *reader) readCurves(group *lenient.Node) {
	covered := 0
	for _, n := range r.definitions(group, "curve") {
		i := indexFolded(curveNames(r.curves), n.Key)
		if i < 0 {
			i, r.curves = len(r.curves), append(r.curves, r.newCurve)
			r.curves[i].name = definedName(n)
		} else if name := r.curves[i].name; isCurveNamesake(n) {
			r.curves[i] = r.newCurve
			r.curves[i].name = name
		}
		c := &r.curves[i]
		before := *c
		if r.readTable(curveTable(c), n) {
			r.report(checkCurve(c, &before, r.newCurve.unit, n))
		}
		levels, fitted := c.levels(), covered <= maxCurveLevels
		covered += max(levels.high-levels.low+1, 0)
		if covered > maxCurveLevels {
			if fitted {
				r.report(refuse(n, fmt.Sprintf("the file's curves cover over %d levels in all", maxCurveLevels),
					"remove the curves that no mode uses, or end them at a lower level"))
			}
			c.points = nil // not worth working out
		}
	}
}

func checkCurve(c, before *curve, usual speedUnit, n *lenient.Node) (bad problems) {
	points, unit := n.Get("points"), n.Get("unit")
	switch {
	case len(c.points) == 0:
		return refuse(first(points, n), "the curve has no points", "give it at least one, as in points = [[1, 60], [20, 2]]")
	case points == nil && c.unit != before.unit:
		return refuse(unit, "the built-in curve's points are in another unit", "give points as well")
	case points != nil && unit == nil && c.unit != usual:
		return refuse(points, "the built-in curve is not in frames_per_row, so the unit of these points is unclear",
			"add a unit")
	}
	for _, p := range c.points {
		if c.unit.inG(p.value).Cmp(big.NewRat(1, slowestTicks)) < 0 {
			bad = append(bad, lenient.Problem{Line: p.line, Key: n.Path + ".points",
				Cause: fmt.Sprintf("at level %d a row takes over an hour", p.level), Fix: "check the speed and the unit"})
		}
	}
	return bad
}
