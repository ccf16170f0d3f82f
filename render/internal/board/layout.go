// Package board lays out a well with its panels, and draws the panels: name, queue and figures.
package board

import (
	"cmp"

	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

type box = ui.Box

// arrangement is where a well's panels go.
type arrangement uint8

const (
	// flanked has a column on each side of the well, and sided a single one.
	flanked arrangement = iota
	sided
	// stacked has the queue above the well and the figures below it.
	stacked
)

// Layout is the places of a well and its panels.
type Layout struct {
	// Whole holds everything, and Well the cells, whose side is Block.
	Whole, Well ui.Box
	Block       int

	arrangement arrangement
	// first and second are the left and right columns, or the strips above and below.
	first, second box
	// tray is empty unless the next piece stands above the well.
	tray box
}

// Needs is what a Layout must allow for.
type Needs struct {
	Rows int
	// NextAbove asks for a tray over the well. ColumnLeft puts a single column on its left.
	NextAbove, ColumnLeft bool
	// LargestBlock limits the side of a cell, unless it is 0.
	LargestBlock int
}

// Narrow reports whether there is no room for badges beside the well.
func (b *Layout) Narrow() bool { return b.arrangement != flanked }

// WingWidth is the least room beside a board that is worth filling: enough for a table with the longest scores.
func WingWidth(p ui.Pen) int { return p.U(90) }

// Arrange takes the arrangement with the most room for panels that does not cost the well much of its size.
func Arrange(p ui.Pen, area box, needs Needs) Layout {
	if !needs.NextAbove {
		return arrange(p, area, needs, 0)
	}
	const trayRows = 2
	margins := p.U(6)
	needs.Rows += trayRows
	b := arrange(p, area, needs, margins)
	b.tray = b.Well.CutTop(trayRows*b.Block+margins).Moved(0, -well.Rim(p))
	b.tray.H -= p.U(2)
	return b
}

// arrange makes the well taller than its rows by some extra pixels.
func arrange(p ui.Pen, area box, needs Needs, extra int) Layout {
	rows := needs.Rows
	rim, gap := well.Rim(p), p.U(3)
	column := max(p.U(44), 43)
	least, _ := gaugeHeight(p)
	queue := p.HeadingHeight() + p.U(13)
	strips := p.TagHeight() + queue + 2*least + 4*gap
	fit := func(w, h int) int { return max(min(well.BlockToFit(p, rows, w, h-extra), p.U(15)), 2) }
	blocks := [...]int{fit(area.W-2*(column+gap), area.H), fit(area.W-column-gap, area.H), fit(area.W, area.H-strips)}

	for i := range blocks {
		blocks[i] = min(blocks[i], cmp.Or(needs.LargestBlock, blocks[i]))
	}

	b := Layout{arrangement: stacked}
	if best := max(blocks[sided], blocks[stacked]); blocks[flanked]*100 >= best*80 {
		b.arrangement = flanked
	} else if blocks[sided]*100 >= best*90 {
		b.arrangement = sided
	}
	b.Block = blocks[b.arrangement]
	w, h := engine.Width*b.Block+2*rim, rows*b.Block+2*rim+extra
	if b.arrangement == stacked {
		b.Whole = area.AtMost(max(w, p.U(116)), h+strips+p.U(40))
		rest := b.Whole
		spare := rest.H - h - strips
		b.first = rest.CutTop(p.TagHeight() + queue + gap + min(spare/3, p.U(12)))
		rest.CutTop(gap)
		b.Well = rest.CutTop(h).Centred(w, h).Inset(rim, rim)
		rest.CutTop(gap)
		b.second = rest
		return b
	}
	columns := 2 - int(b.arrangement)
	column = min((area.W-w)/columns-gap, p.U(64))
	if beforeWings := (area.W-w)/2 - gap - WingWidth(p); beforeWings >= p.U(48) {
		column = min(column, beforeWings)
	}
	b.Whole = area.AtMost(w+columns*(column+gap), max(h, p.U(210)))
	if spare := area.H - b.Whole.H; spare >= p.U(44) {
		b.Whole.Y = area.Y + spare*5/6
	}
	rest := b.Whole
	if b.arrangement == sided && needs.ColumnLeft {
		b.second = rest.CutLeft(column)
		b.Well = rest.CutRight(w).Centred(w, h).Inset(rim, rim)
		return b
	}
	b.second = rest.CutRight(column)
	rest.CutRight(gap)
	b.Well = rest.CutRight(w).Centred(w, h).Inset(rim, rim)
	rest.CutRight(gap)
	b.first = rest
	return b
}
