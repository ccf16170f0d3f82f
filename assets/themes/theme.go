// Package themes holds the built-in looks, and reads and writes an operator's theme folder.
package themes

import (
	"cmp"
	"embed"
	"errors"
	"slices"

	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes/folder"
	"bitfall/assets/typeface"
	"bitfall/config/lenient"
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

// Theme is a look. Its fields never change once it is loaded.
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

	// Warnings name each part of the folder that could not be used in loading, in English.
	Warnings []string

	faults *faultList
}

// loadBuiltIn returns a theme that ships in the program.
func loadBuiltIn(name string) (*Theme, error) {
	source, err := builtInFiles.ReadFile(name + ".toml")
	if err != nil {
		return nil, errors.New(unknownTheme(name).String())
	}
	t := &Theme{Face: typeface.New(), faults: new(faultList)}
	settings := settingsReader{file: settingsFile, faults: t.faults}
	settings.apply(t, settings.parse(source))
	return t, nil
}

func unknownTheme(name string) text.Message {
	return text.New("theme.unknown", text.Word("name", lenient.Excerpt(name, 40)))
}

// Open returns the theme in a folder or, if dir is empty, the built-in one of that name. files is the folder's listing.
// It always returns a whole theme: what cannot be used is named in Faults, and the built-in part stands in.
// It is quick, as each background stays on disk until its Picture is asked for.
func Open(name, dir string, files folder.Listing) *Theme {
	var t *Theme
	if dir != "" {
		t = openFolder(dir, files.Looks())
	} else {
		t = openBuiltIn(name)
	}
	t.Warnings = t.Faults().English
	return t
}

func openBuiltIn(name string) *Theme {
	t, err := loadBuiltIn(name)
	if err != nil {
		t, _ = loadBuiltIn(defaultName)
		t.faults.add(name, unknownTheme(name))
	}
	return t
}

// Load is Open, but also tries every background and keeps its File in memory.
func Load(name, dir string) *Theme {
	t := Open(name, dir, folder.List(dir))
	for i := range t.Backgrounds {
		t.Backgrounds[i].readIn()
	}
	t.Warnings = t.Faults().English
	return t
}

// Check tries every file of a theme's folder but the sounds, and names those that would not be used.
func Check(dir string) []folder.Unused {
	t := Open(defaultName, dir, folder.List(dir))
	for i := range t.Backgrounds {
		t.Backgrounds[i].try()
	}
	return t.faults.unused()
}

// Block describes one cell, of a tile counted from 0.
func (t *Theme) Block(tile int, state art.BlockState, size int) art.Block {
	return art.Block{
		Sheet: t.Blocks, Color: t.Pieces[tile], Size: int32(size), Tile: uint8(tile), State: state, Style: t.Style,
	}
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

// SeatPanelFrame describes a panel that belongs to a seat.
func (t *Theme) SeatPanelFrame(seat, corner, run int) art.Frame {
	frame := t.SharedPanelFrame(t.Colors.Players[seat], corner, run)
	frame.Picture = cmp.Or(t.SeatPanels[seat], t.Panel)
	return frame
}

// SharedPanelFrame describes a panel that belongs to no seat.
func (t *Theme) SharedPanelFrame(edge paint.Color, corner, run int) art.Frame {
	return art.Frame{
		Picture: t.Panel, Edge: edge, Fill: t.Colors.Panel,
		Corner: int32(corner), Run: int32(run), Kind: art.PanelFrame, Style: t.Style,
	}
}

// PanelFrame guesses a panel's seat from the colour of its edge, which two seats and the accent may share.
// SeatPanelFrame and SharedPanelFrame do not guess.
func (t *Theme) PanelFrame(edge paint.Color, corner, run int) art.Frame {
	if seat := slices.Index(t.Colors.Players[:], edge); seat >= 0 {
		return t.SeatPanelFrame(seat, corner, run)
	}
	return t.SharedPanelFrame(edge, corner, run)
}
