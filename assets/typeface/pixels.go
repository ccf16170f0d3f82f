package typeface

import (
	_ "embed"
	"image"
	"slices"
	"strings"

	"bitfall/assets/paint"
)

// pixelSource is sheets of letters: a line of names, then their pictures side by side.
//
//go:embed pixels.txt
var pixelSource string

// narrowSource has the capitals and digits that can be condensed, in the same form.
//
//go:embed narrow.txt
var narrowSource string

type pixelGlyph struct {
	width int
	dots  []image.Point
}

// parsePixels reads sheets. A later picture of a letter replaces an earlier one.
func parsePixels(source string) map[rune]*pixelGlyph {
	glyphs := map[rune]*pixelGlyph{}
	for sheet := range strings.SplitSeq(source, "\n\n") {
		lines := strings.Split(sheet, "\n")
		names := strings.Fields(lines[0])
		for _, name := range names {
			glyphs[parseName(name)] = &pixelGlyph{}
		}
		for y, line := range lines[1:] {
			for i, row := range strings.Fields(line) {
				glyph := glyphs[parseName(names[i])]
				for x, mark := range row {
					if mark == '#' {
						glyph.dots = append(glyph.dots, image.Pt(x, y))
						glyph.width = max(glyph.width, x+1)
					}
				}
			}
		}
	}
	return glyphs
}

// composePixels returns nil if the face lacks the letter or one of its accents.
func composePixels(glyphs map[rune]*pixelGlyph, base rune, marks []rune) *pixelGlyph {
	plain := glyphs[base]
	if plain == nil || len(marks) == 0 {
		return plain
	}
	composed := &pixelGlyph{width: plain.width, dots: slices.Clone(plain.dots)}
	for _, mark := range marks {
		accent := glyphs[mark]
		if accent == nil {
			return nil
		}
		offset := image.Pt((plain.width-accent.width+1)/2, -3)
		if hangsBelow(mark) {
			offset.Y = PixelSize
		} else if isShort(base) {
			offset.Y = -1
		}
		for _, dot := range accent.dots {
			composed.dots = append(composed.dots, dot.Add(offset))
		}
	}
	return composed
}

func (g *pixelGlyph) advance(Cut) int { return g.width + 1 }

func (g *pixelGlyph) trace(field *paint.Field, at paint.Point, _ Cut) {
	for _, dot := range g.dots {
		x, y := at.X+float32(dot.X), at.Y+float32(dot.Y)
		field.AddBox(paint.Point{X: x, Y: y}, paint.Point{X: x + 1, Y: y + 1})
	}
}
