package typeface

import (
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"bitfall/assets/paint"
)

const (
	outlineEm  = 1024
	curveSteps = 5
)

// outlineGlyph is a letter of a font file, flattened. A capital runs from y = 0 to y = 1.
type outlineGlyph struct {
	width float32
	edges [][2]paint.Point
}

// loadOutline returns nil if there is no font, or it has no such letter.
func loadOutline(file *sfnt.Font, r rune) *outlineGlyph {
	if file == nil {
		return nil
	}
	var buffer sfnt.Buffer
	em := fixed.I(outlineEm)
	index, err := file.GlyphIndex(&buffer, r)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := file.GlyphAdvance(&buffer, index, em, font.HintingNone)
	if err != nil {
		return nil
	}
	capital := 0.7 * float32(em)
	if metrics, err := file.Metrics(&buffer, em, font.HintingNone); err == nil && metrics.CapHeight > em/4 {
		capital = float32(metrics.CapHeight)
	}
	segments, err := file.LoadGlyph(&buffer, index, em, nil)
	if err != nil {
		return nil
	}
	return &outlineGlyph{width: min(max(float32(advance)/capital, 0), 3), edges: flatten(segments, capital)}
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
	field.Add(from, to, func(x, y float32) float32 {
		y = (y - at.Y) / size
		return size * g.distance((x-at.X)/size-cut.Slant()*(1-y), y)
	})
}

func (g *outlineGlyph) distance(x, y float32) float32 {
	nearest, winding := paint.Point{X: 9}, 0
	for _, edge := range g.edges {
		a, b := edge[0], edge[1]
		ex, ey, px, py := b.X-a.X, b.Y-a.Y, x-a.X, y-a.Y
		t := paint.Clamp((px*ex + py*ey) / (ex*ex + ey*ey))
		if dx, dy := px-t*ex, py-t*ey; dx*dx+dy*dy < nearest.X*nearest.X+nearest.Y*nearest.Y {
			nearest = paint.Point{X: dx, Y: dy}
		}
		switch side := ex*py - ey*px; {
		case a.Y <= y && b.Y > y && side > 0:
			winding++
		case a.Y > y && b.Y <= y && side < 0:
			winding--
		}
	}
	if winding != 0 {
		return -paint.Hypot(nearest.X, nearest.Y)
	}
	return paint.Hypot(nearest.X, nearest.Y)
}
