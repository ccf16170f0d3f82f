package typeface

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bitfall/assets/paint"
)

// strokeSource has a line for each letter: the centre lines of its strokes, divided by bars.
// y runs from 0 at the top of a capital to gridHeight on the baseline. Accents are centred on x = 0.
//
//go:embed strokes.txt
var strokeSource string

const (
	gridHeight = 12
	// shortDrop is how many steps lower an accent sits on a small letter.
	shortDrop    = 3.8
	accentWeight = 0.75
	// accentRise is the steps from a letter up to its accent. The other two are shares of the capital height.
	accentRise     = 3.4
	accentGap      = 0.09
	heaviestAccent = 0.15
)

type stroke struct {
	points []paint.Point
	accent bool
	// above says that it is an accent over its letter.
	above bool
}

type strokeGlyph struct {
	width   float32
	strokes []stroke
}

func parseStrokes() map[rune]*strokeGlyph {
	glyphs := map[rune]*strokeGlyph{}
	for line := range strings.Lines(strokeSource) {
		name, drawing, _ := strings.Cut(line, " ")
		glyph := &strokeGlyph{}
		for path := range strings.SplitSeq(drawing, "|") {
			var s stroke
			for pair := range strings.FieldsSeq(path) {
				across, down, _ := strings.Cut(pair, ",")
				x, _ := strconv.ParseFloat(across, 32)
				y, _ := strconv.ParseFloat(down, 32)
				s.points = append(s.points, paint.Point{X: float32(x), Y: float32(y)})
				glyph.width = max(glyph.width, float32(x))
			}
			glyph.strokes = append(glyph.strokes, s)
		}
		glyphs[parseName(name)] = glyph
	}
	return glyphs
}

// composeStrokes returns nil if the face lacks the letter or one of its accents.
func composeStrokes(glyphs map[rune]*strokeGlyph, base rune, marks []rune) *strokeGlyph {
	plain := glyphs[base]
	if plain == nil || len(marks) == 0 {
		return plain
	}
	composed := &strokeGlyph{width: plain.width, strokes: slices.Clone(plain.strokes)}
	for _, mark := range marks {
		accent := glyphs[mark]
		if accent == nil || !unicode.IsMark(mark) {
			return nil
		}
		var drop float32
		if isShort(base) && !hangsBelow(mark) {
			drop = shortDrop
		}
		for _, s := range accent.strokes {
			moved := stroke{accent: true, above: !hangsBelow(mark)}
			for _, p := range s.points {
				moved.points = append(moved.points, paint.Point{X: p.X + plain.width/2, Y: p.Y + drop})
			}
			composed.strokes = append(composed.strokes, moved)
		}
	}
	return composed
}

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }

func (c Cut) stem() float32 { return max(round(float32(c.Size)*float32(c.Weight)/100), 1) }

// pitch is the width of a grid step, in pixels.
func (c Cut) pitch() float32 {
	if c.Narrow {
		return 0.05 * float32(c.Size)
	}
	return 0.07 * float32(c.Size)
}

func (g *strokeGlyph) advance(cut Cut) int {
	return int(g.width*cut.pitch()+0.5) + int(cut.stem()) + cut.Gap()
}

// trace puts every stem's edges on whole pixels, which is what keeps small text sharp.
func (g *strokeGlyph) trace(field *paint.Field, at paint.Point, cut Cut) {
	size, stem := float32(cut.Size), cut.stem()
	for _, s := range g.strokes {
		pen := pen{field: field, half: stem / 2, slant: cut.Slant(), baseline: at.Y + size}
		if s.accent {
			pen.half = max(round(min(stem*accentWeight, size*heaviestAccent)), 1) / 2
		}
		var lift float32
		if s.above {
			// A heavy stem would swallow the gap under an accent.
			lift = max(round(stem/2+pen.half+size*accentGap-accentRise/gridHeight*(size-stem)), 0)
		}
		inset := round(stem/2-pen.half) + pen.half
		points := make([]paint.Point, len(s.points))
		for i, p := range s.points {
			points[i] = paint.Point{
				X: at.X + inset + round(p.X*cut.pitch()),
				Y: at.Y - lift + inset + round(p.Y/gridHeight*(size-stem)),
			}
		}
		pen.path(slices.Compact(points))
	}
}

// pen draws strokes with mitred joints, and ends that are cut level or upright.
type pen struct {
	field                 *paint.Field
	half, slant, baseline float32
}

func (p pen) path(points []paint.Point) {
	last := len(points) - 1
	if last == 0 {
		p.segment(points[0], points[0], 1, 1)
	}
	closed := points[0] == points[last]
	for i := range last {
		before, after := float32(1), float32(1)
		if i > 0 || closed {
			before = mitre(points[(i+last-1)%last], points[i], points[i+1])
		}
		if i+1 < last || closed {
			after = mitre(points[i], points[i+1], points[(i+1)%last+1])
		}
		p.segment(points[i], points[i+1], before, after)
	}
}

// mitre is how far a stroke runs on past the joint at b, in half stems.
func mitre(a, b, c paint.Point) float32 {
	turn := math.Atan2(float64(c.Y-b.Y), float64(c.X-b.X)) - math.Atan2(float64(b.Y-a.Y), float64(b.X-a.X))
	return min(max(paint.Abs(float32(math.Tan(turn/2))), 0.1), 1)
}

func (p pen) segment(a, b paint.Point, before, after float32) {
	low, high := paint.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, paint.Point{X: max(a.X, b.X), Y: max(a.Y, b.Y)}
	from := paint.Point{X: low.X - p.half + p.slant*(p.baseline-high.Y-p.half-p.field.Reach), Y: low.Y - p.half}
	to := paint.Point{X: high.X + p.half + p.slant*(p.baseline-low.Y+p.half+p.field.Reach), Y: high.Y + p.half}
	length := paint.Hypot(b.X-a.X, b.Y-a.Y)
	dx, dy := float32(1), float32(0)
	if length > 0 {
		dx, dy = (b.X-a.X)/length, (b.Y-a.Y)/length
	}
	// A diagonal runs on until its box cuts it.
	perBefore, perAfter := 1/before, 1/after
	if dx != 0 && dy != 0 {
		perBefore, perAfter = 0, 0
	}
	p.field.Add(from, to, func(x, y float32) float32 {
		x -= p.slant * (p.baseline - y)
		along, across := (x-a.X)*dx+(y-a.Y)*dy, paint.Abs((x-a.X)*dy-(y-a.Y)*dx)
		ends := paint.Greater(-along*perBefore, (along-length)*perAfter)
		box := paint.Greater(paint.Greater(low.X-x, x-high.X), paint.Greater(low.Y-y, y-high.Y))
		return paint.Greater(paint.Greater(across, ends), box) - p.half
	})
}
