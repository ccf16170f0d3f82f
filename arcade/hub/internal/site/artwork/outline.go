package artwork

import (
	"image"
	"math"

	"bitfall/assets/paint"
)

// slack is how far an outline may stray from the pixels' edges. It is enough to straighten a staircase.
const slack = 1.3

// outlines traces the shapes in a field, which must not touch its border. Each runs clockwise around ink.
func outlines(field *paint.Field) (all [][]image.Point) {
	inked := func(x, y int) bool { return field.At(x, y) < 0 }
	var starts []image.Point
	edges := map[image.Point][]image.Point{}
	for y := field.Rect.Min.Y + 1; y < field.Rect.Max.Y-1; y++ {
		for x := field.Rect.Min.X + 1; x < field.Rect.Max.X-1; x++ {
			if !inked(x, y) {
				continue
			}
			corners := [...]image.Point{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}, {x, y}}
			for side, covered := range [...]bool{inked(x, y-1), inked(x+1, y), inked(x, y+1), inked(x-1, y)} {
				if from := corners[side]; !covered {
					starts, edges[from] = append(starts, from), append(edges[from], corners[side+1])
				}
			}
		}
	}
	for _, at := range starts {
		loop := []image.Point{at}
		for len(edges[at]) > 0 {
			next := edges[at][0]
			edges[at], at = edges[at][1:], next
			loop = append(loop, at)
		}
		if simple := simplify(loop); len(simple) >= 3 {
			all = append(all, simple)
		}
	}
	return all
}

// simplify is the method of Douglas and Peucker. It leaves out the last point.
func simplify(path []image.Point) []image.Point {
	from, span := path[0], path[len(path)-1].Sub(path[0])
	length := math.Hypot(float64(span.X), float64(span.Y))
	farthest, distance := 0, slack
	for i, point := range path {
		p := point.Sub(from)
		d := math.Hypot(float64(p.X), float64(p.Y))
		if length > 0 {
			d = math.Abs(float64(p.X*span.Y-p.Y*span.X)) / length
		}
		if d > distance {
			farthest, distance = i, d
		}
	}
	if farthest == 0 {
		return []image.Point{from}
	}
	return append(simplify(path[:farthest+1]), simplify(path[farthest:])...)
}
