package config

import (
	"fmt"
	"math/big"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/config/lenient"
)

// gravityKeys adjust one mode's gravity. The operator menu can set each.
func gravityKeys(m *arcade.Mode, curves []arcade.Curve) []key {
	return []key{
		{"gravity", curveName(m, curves), "The speed at each level."},
		{"gravity_points", gravityPoints(&m.Points),
			"Speeds in G that replace the curve's for this mode, each until the next. The menu's editor sets them."},
		{"difficulty", choice(&m.Difficulty, "difficulty", "normal", "easy", "hard"),
			"Easy halves every speed below 20G, and hard doubles it. Each also changes the lock delay by a third."},
	}
}

func gravityPoints(target *[]arcade.GravityPoint) field {
	var written []point
	list := pointList(&written, "speed", func(n *lenient.Node) (*big.Rat, problems) {
		g, bad := speed(n)
		if bad == nil && g.Cmp(big.NewRat(1, slowestTicks)) < 0 {
			bad = refuse(n, "a row takes over an hour", "give the speed in rows a frame")
		}
		return g, bad
	})
	read := list.read
	list.read = store(target, func(n *lenient.Node) ([]arcade.GravityPoint, problems) {
		if bad := read(n); bad != nil || len(written) == 0 {
			return nil, bad
		}
		exact := (&curve{unit: rowsPerFrame}).speedOf()
		return mapped(written, func(p point) arcade.GravityPoint {
			return arcade.GravityPoint{Level: p.level, Speed: exact(p.value)}
		}), nil
	})
	list.literal = func() string {
		return listLiteral(*target, func(p arcade.GravityPoint) string { return pointLiteral(p.Level, p.Speed) })
	}
	return list
}

// pointLiteral writes the speed as a fraction, so that it reads back exactly.
func pointLiteral(level int, s engine.Speed) string {
	return fmt.Sprintf(`[%d, "%d/%d"]`, level, s.Rows, s.Ticks)
}

// setGravity follows any change to the modes.
func setGravity(s *arcade.Settings) {
	for i := range s.Modes {
		s.Modes[i].SetGravity(s.Curves)
	}
}
