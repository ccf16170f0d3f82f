package typeface

import (
	"math"
	"slices"

	"golang.org/x/image/font/sfnt"

	"bitfall/assets/paint"
)

const (
	curveSteps   = 5
	stretchEdges = 16
)

// outlineGlyph is a letter of a font file, flattened. A capital runs from y = 0 to y = 1.
type outlineGlyph struct {
	width     float32
	stretches []stretch
}

// stretch is some edges that follow one another, and the box around them.
type stretch struct {
	low, high paint.Point
	edges     [][2]paint.Point
}

func newOutline(width float32, edges [][2]paint.Point) *outlineGlyph {
	g := &outlineGlyph{width: width}
	for run := range slices.Chunk(edges, stretchEdges) {
		s := stretch{low: run[0][0], high: run[0][0], edges: run}
		for _, edge := range run {
			for _, p := range edge {
				s.low = paint.Point{X: min(s.low.X, p.X), Y: min(s.low.Y, p.Y)}
				s.high = paint.Point{X: max(s.high.X, p.X), Y: max(s.high.Y, p.Y)}
			}
		}
		g.stretches = append(g.stretches, s)
	}
	return g
}

func flatten(segments sfnt.Segments, capital float32) (edges [][2]paint.Point) {
	var pen paint.Point
	for _, segment := range segments {
		controls := []paint.Point{pen}
		for _, p := range segment.Args[:max(int(segment.Op), 1)] {
			controls = append(controls, paint.Point{X: float32(p.X) / capital, Y: 1 + float32(p.Y)/capital})
		}
		steps := curveSteps
		if len(controls) == 2 {
			steps = 1
		}
		for step := 1; step <= steps; step++ {
			next := bezier(slices.Clone(controls), float32(step)/float32(steps))
			if segment.Op != sfnt.SegmentOpMoveTo && next != pen {
				edges = append(edges, [2]paint.Point{pen, next})
			}
			pen = next
		}
	}
	return edges
}

func bezier(points []paint.Point, t float32) paint.Point {
	for ; len(points) > 1; points = points[:len(points)-1] {
		for i, next := range points[1:] {
			points[i] = paint.Point{X: points[i].X*(1-t) + next.X*t, Y: points[i].Y*(1-t) + next.Y*t}
		}
	}
	return points[0]
}

func (g *outlineGlyph) advance(cut Cut) int { return int(g.width*float32(cut.Size) + 0.7) }

func (g *outlineGlyph) trace(field *paint.Field, at paint.Point, cut Cut) {
	size := float32(cut.Size)
	from := paint.Point{X: at.X - 0.3*size, Y: at.Y - 0.5*size}
	to := paint.Point{X: at.X + (g.width+0.4)*size, Y: at.Y + 1.4*size}
	closest := 0
	field.Add(from, to, func(x, y float32) (distance float32) {
		y = (y - at.Y) / size
		distance, closest = g.distance((x-at.X)/size-cut.Slant()*(1-y), y, closest)
		return size * distance
	})
}

// distance is negative inside the letter. It also returns the nearest stretch, and is quickest if it starts from that
// of a point close by: most others are then too far off to look into.
func (g *outlineGlyph) distance(x, y float32, start int) (distance float32, closest int) {
	leastSquare, winding := float32(9*9), 0
	for step := range g.stretches {
		i := start + step
		if i >= len(g.stretches) {
			i -= len(g.stretches)
		}
		s := &g.stretches[i]
		dx := paint.Greater(paint.Greater(s.low.X-x, x-s.high.X), 0)
		dy := paint.Greater(paint.Greater(s.low.Y-y, y-s.high.Y), 0)
		if dx*dx+dy*dy < leastSquare {
			if square := s.squareDistance(x, y); square < leastSquare {
				leastSquare, closest = square, i
			}
		}
		if dy == 0 && x <= s.high.X {
			winding += s.crossings(x, y)
		}
	}
	distance = float32(math.Sqrt(float64(leastSquare)))
	if winding != 0 {
		return -distance, closest
	}
	return distance, closest
}

func (s *stretch) squareDistance(x, y float32) float32 {
	least := float32(math.MaxFloat32)
	for _, edge := range s.edges {
		ex, ey, px, py := edge[1].X-edge[0].X, edge[1].Y-edge[0].Y, x-edge[0].X, y-edge[0].Y
		t := paint.Clamp((px*ex + py*ey) / (ex*ex + ey*ey))
		if dx, dy := px-t*ex, py-t*ey; dx*dx+dy*dy < least {
			least = dx*dx + dy*dy
		}
	}
	return least
}

// crossings counts the edges that pass to the right of a point going down, less those going up.
func (s *stretch) crossings(x, y float32) (winding int) {
	for _, edge := range s.edges {
		a, b := edge[0], edge[1]
		switch side := (b.X-a.X)*(y-a.Y) - (b.Y-a.Y)*(x-a.X); {
		case a.Y <= y && b.Y > y && side > 0:
			winding++
		case a.Y > y && b.Y <= y && side < 0:
			winding--
		}
	}
	return winding
}
