// Package themes holds the built-in looks, and reads and writes an operator's theme folder.
package themes

import (
	"cmp"
	"embed"
	"fmt"
	"image"
	"slices"

	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

//go:embed *.toml
var builtInFiles embed.FS

const defaultName = "modern"

// Colors are a theme's colours, by what they are for.
type Colors struct {
	Text, Muted, Accent, Highlight paint.Color
	Danger, Good                   paint.Color
	Panel, Well, Grid              paint.Color
	Players                        [2]paint.Color
}

// Theme is a look. It never changes once loaded.
type Theme struct {
	Style  art.Style
	Colors Colors
	// Pieces are in the order of a block sheet.
	Pieces [art.Tiles]paint.Color
	Face   *typeface.Face
	// Backgrounds has at least one entry.
	Backgrounds []Background

	// These are nil unless the theme's folder replaces them.
	Blocks, Logo, Panel *art.Picture
	SeatPanels, Wells   [2]*art.Picture

	// Warnings name each part of the folder that could not be used.
	Warnings []string
}

// Background is a landscape, or a picture in its place.
type Background struct {
	Sky art.Sky
	// File is a PNG that is known to decode, or nil. Packed, it takes a fraction of the memory.
	File []byte
}

// loadBuiltIn returns a theme that ships in the program.
func loadBuiltIn(name string) (*Theme, error) {
	source, err := builtInFiles.ReadFile(name + ".toml")
	if err != nil {
		return nil, fmt.Errorf("no built-in theme is called %q; use modern, pixel or contrast", name)
	}
	t := &Theme{Face: typeface.New()}
	t.apply(t.parse(source))
	return t, nil
}

// Load returns the theme in a folder or, if dir is empty, the built-in one of that name.
// It always returns a whole theme: what cannot be used is named in Warnings, and the built-in part stands in.
func Load(name, dir string) *Theme {
	if dir != "" {
		return loadFolder(dir)
	}
	t, err := loadBuiltIn(name)
	if err != nil {
		t, _ = loadBuiltIn(defaultName)
		t.warn("%v", err)
	}
	return t
}

func (t *Theme) warn(format string, details ...any) {
	t.Warnings = append(t.Warnings, "Theme: "+fmt.Sprintf(format, details...))
}

// Block describes one cell, of a tile counted from 0.
func (t *Theme) Block(tile int, state art.BlockState, size int) art.Block {
	return art.Block{Sheet: t.Blocks, Color: t.Pieces[tile], Size: int32(size), Tile: uint8(tile), State: state, Style: t.Style}
}

// Wordmark describes the logo for a cabinet's name.
func (t *Theme) Wordmark(name string, w, h int) art.Logo {
	return art.Logo{
		Picture: t.Logo, Face: t.Face, Name: name, W: w, H: h,
		Cool: t.Colors.Accent, Warm: t.Colors.Highlight, Bits: t.Pieces, Style: t.Style,
	}
}

// WellFrame describes the rim of a seat's well.
func (t *Theme) WellFrame(seat, corner, run int) art.Frame {
	return art.Frame{
		Picture: t.Wells[seat], Edge: t.Colors.Players[seat],
		Corner: int32(corner), Run: int32(run), Kind: art.WellFrame, Style: t.Style,
	}
}

// PanelFrame describes a panel. One whose edge is in a player's colour belongs to that seat.
func (t *Theme) PanelFrame(edge paint.Color, corner, run int) art.Frame {
	picture := t.Panel
	if seat := slices.Index(t.Colors.Players[:], edge); seat >= 0 {
		picture = cmp.Or(t.SeatPanels[seat], picture)
	}
	return art.Frame{
		Picture: picture, Edge: edge, Fill: t.Colors.Panel,
		Corner: int32(corner), Run: int32(run), Kind: art.PanelFrame, Style: t.Style,
	}
}

// Cover returns the background's picture, scaled and cropped to fill w by h, or nil if it has none.
func (b *Background) Cover(w, h int, style art.Style) *image.RGBA {
	picture, err := decodePNG(b.File)
	if err != nil {
		return nil
	}
	from := picture.Bounds()
	cropW, cropH := max(min(from.Dx(), from.Dy()*w/h), 1), max(min(from.Dy(), from.Dx()*h/w), 1)
	corner := from.Min.Add(image.Pt((from.Dx()-cropW)/2, (from.Dy()-cropH)/2))
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	paint.Rect(img, img.Rect, paint.Black())
	paint.Scale(img, img.Rect, picture, image.Rect(0, 0, cropW, cropH).Add(corner), style == art.Pixel)
	return img
}
