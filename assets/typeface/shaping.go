package typeface

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"bitfall/assets/paint"
)

// wordGlyph is glyphs that a font has joined and placed. Lengths are in capital heights.
type wordGlyph struct {
	width  float32
	glyphs []placedGlyph
}

type placedGlyph struct {
	*outlineGlyph
	at paint.Point
}

// leastWordSize is the capital height below which other scripts cannot be read.
const leastWordSize = 9

func (*wordGlyph) size(cut Cut) float32 { return float32(max(cut.Size, leastWordSize)) }

func (w *wordGlyph) advance(cut Cut) int { return int(w.width*w.size(cut) + 0.7) }

// trace never leans, as these scripts have no italics.
func (w *wordGlyph) trace(field *paint.Field, at paint.Point, cut Cut) {
	// Glyphs that only touch would show a seam.
	const overlap = 0.15
	size := w.size(cut)
	at.Y -= round((size - float32(cut.Size)) / 2)
	for _, g := range w.glyphs {
		x0, y0 := at.X+g.at.X*size, at.Y+g.at.Y*size
		low, high := g.bounds()
		from := paint.Point{X: x0 + low.X*size, Y: y0 + low.Y*size}
		to := paint.Point{X: x0 + high.X*size, Y: y0 + high.Y*size}
		closest := 0
		field.Add(from, to, func(x, y float32) (distance float32) {
			distance, closest = g.distance((x-x0)/size, (y-y0)/size, closest)
			return size*distance - overlap
		})
	}
}

func (g *outlineGlyph) bounds() (low, high paint.Point) {
	for i, s := range g.stretches {
		if i == 0 {
			low, high = s.low, s.high
		}
		low = paint.Point{X: min(low.X, s.low.X), Y: min(low.Y, s.low.Y)}
		high = paint.Point{X: max(high.X, s.high.X), Y: max(high.Y, s.high.Y)}
	}
	return low, high
}

// covers reports whether there is a font, and it can draw every character.
func (f *fontFile) covers(text []rune) bool {
	return !slices.ContainsFunc(text, func(r rune) bool {
		glyph, _ := f.outline(r)
		return glyph == nil && !unicode.In(r, unicode.Cf, unicode.Variation_Selector)
	})
}

// shapeWord joins and places the letters of one script.
func (f *fontFile) shapeWord(text []rune) (_ *wordGlyph, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	defer catch(&err)
	if err := f.readShapingTables(); err != nil {
		return nil, err
	}
	f.renewAllowance()
	input := shaping.Input{
		Text: text, RunEnd: len(text), Face: f.shapingFace, Size: fixed.I(outlineEm),
		Script: language.LookupScript(text[0]), Direction: di.DirectionLTR,
	}
	if runsRightToLeft(text[0]) {
		input.Direction = di.DirectionRTL
	}
	// These scripts have no capitals, and their marks reach far above and below the letters.
	word, capital := &wordGlyph{}, wideCapital*float32(fixed.I(outlineEm))
	shaped := f.shaper.Shape(input).Glyphs
	for _, g := range shaped[:min(len(shaped), longestPiece)] {
		outline, err := f.glyph(sfnt.GlyphIndex(g.GlyphID), capital)
		if err != nil {
			return nil, err
		}
		at := paint.Point{X: word.width + float32(g.XOffset)/capital, Y: -float32(g.YOffset) / capital}
		word.glyphs = append(word.glyphs, placedGlyph{outline, at})
		word.width += min(max(float32(g.Advance)/capital, 0), widestGlyph)
	}
	return word, nil
}

// readShapingTables waits until a font is wanted for shaping, as it takes the whole of it into memory.
func (f *fontFile) readShapingTables() error {
	if f.shapingFace != nil {
		return nil
	}
	loaders, err := opentype.NewLoaders(f.content)
	if err != nil {
		return err
	}
	tables, err := font.NewFont(loaders[f.index])
	if err != nil {
		return err
	}
	f.shapingFace = font.NewFace(tables)
	return nil
}
