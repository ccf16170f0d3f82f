package model

import (
	"slices"

	"bitfall/arcade/engine"
)

// Difficulty makes a mode slower or faster than its curve.
type Difficulty uint8

// The difficulties.
const (
	NormalDifficulty Difficulty = iota
	EasyDifficulty
	HardDifficulty
)

// GravityPoint is a speed that holds from a level until the next point.
type GravityPoint struct {
	Level int
	Speed engine.Speed
}

// SetGravity works out Rules.Gravity from the mode's Curve, Points and Difficulty.
func (m *Mode) SetGravity(curves []Curve) {
	i := slices.IndexFunc(curves, func(c Curve) bool { return c.Name == m.Curve })
	if i < 0 || len(curves[i].Paces) == 0 {
		return
	}
	m.Rules.Gravity = m.Difficulty.applied(withPoints(curves[i].Paces, m.Points), m.Rules.LockDelay)
}

// withPoints takes a curve's delays, and the speeds of the points if there are any.
func withPoints(curve engine.Curve, points []GravityPoint) engine.Curve {
	if len(points) == 0 {
		return curve
	}
	var merged engine.Curve
	var previous engine.Pace
	for level := range max(curve[len(curve)-1].Level, points[len(points)-1].Level) + 1 {
		if len(points) > 1 && points[1].Level <= level {
			points = points[1:]
		}
		pace := curve.At(level)
		pace.Level, pace.Speed = 0, points[0].Speed
		if pace != previous {
			previous, pace.Level = pace, level
			merged = append(merged, pace)
		}
	}
	return merged
}

// applied halves or doubles every speed. It also changes the lock delay by a third, which is all that counts at 20G.
func (d Difficulty) applied(curve engine.Curve, lockDelay int) engine.Curve {
	if d == NormalDifficulty {
		return curve
	}
	curve = slices.Clone(curve)
	for i := range curve {
		pace := &curve[i]
		if pace.LockDelay == engine.RulesDelay {
			pace.LockDelay = lockDelay
		}
		if d == EasyDifficulty {
			pace.Speed, pace.LockDelay = halved(pace.Speed), min(pace.LockDelay+pace.LockDelay/3, engine.MaxDelay)
		} else {
			pace.Speed, pace.LockDelay = doubled(pace.Speed), pace.LockDelay-pace.LockDelay/3
		}
	}
	return curve
}

// halved leaves 20G alone, since it is a way of playing and not only a speed.
func halved(s engine.Speed) engine.Speed {
	switch {
	case s.Rows == engine.MaxRowsPerTick*s.Ticks:
		return s
	case 2*s.Ticks <= engine.MaxSpeedTicks:
		return engine.Speed{Rows: s.Rows, Ticks: 2 * s.Ticks}
	default:
		return engine.Speed{Rows: (s.Rows + 1) / 2, Ticks: s.Ticks}
	}
}

func doubled(s engine.Speed) engine.Speed {
	return engine.Speed{Rows: min(2*s.Rows, engine.MaxRowsPerTick*s.Ticks), Ticks: s.Ticks}
}

// Plot says how to show a Menu's curve.
type Plot struct {
	// From and To are the levels that the mode's games can reach. If To is 0, they rise without end.
	From, To int
	// Points are marked, and the Selected one stands out.
	Points   []GravityPoint
	Selected int
}
