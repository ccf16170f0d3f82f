// Package arena draws a battle: the small wells around the players' own, and the attacks that fly between them all.
package arena

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

type box = ui.Box

// Layout is the places of a battle's wells.
type Layout struct {
	// Stations are the areas for each half. A lone player leaves the other's empty.
	Stations [arcade.Seats]box
	// Wells are the cells of each side. Arrange leaves those of the seats for the caller to fill in.
	Wells [engine.MaxSides]box
	// slots hold each small well with its face and name.
	slots [engine.MaxSides]box
	size  slotSize
}

// slotSize is what all the small wells share. Where a face has no room above its well, it is on the back.
type slotSize struct {
	rows, cell int
	faceAbove  bool
}

const (
	// faceCells is the side of a face above a well.
	faceCells = 8
	// leastSlotWidth is the pixels that a name takes in the narrowest letters.
	leastSlotWidth = 25
	// These are the widths, in units, that a station needs: alone with a column on each side, and one of two.
	loneWidth, sharedWidth = 204, 126
)

// Arrange shares an area between the small wells and the stations: a lone one, or else both.
// The wells stand on both sides of one player and between two, and above either on a vertical screen.
func Arrange(p ui.Pen, b *arcade.Battle, lone arcade.Lone, area box) (l Layout) {
	var room [engine.MaxSides]engine.Side
	small := room[:0]
	for side := range b.Match.Sides() {
		if !b.Wells[side].Seated {
			small = append(small, side)
		}
	}
	rows, gap := b.Match.Game(0).Rules().Height, p.U(2)
	switch {
	case len(small) == 0:
	case p.Vertical:
		l.place(p, rows, small, area.CutTop(min(area.H*27/100, p.U(104))))
		area.CutTop(gap)
	case lone.Present:
		wing := min((area.W-p.U(loneWidth))/2-gap, p.U(100))
		area = area.AtMost(p.U(loneWidth+24)+2*(wing+gap), area.H)
		l.place(p, rows, small, area.CutLeft(wing), area.CutRight(wing))
		area = area.Inset(gap, 0)
	default:
		middle := min(max(area.W-2*p.U(sharedWidth+26), p.U(60)), p.U(130))
		l.place(p, rows, small, area.Centred(middle, area.H))
		width := (area.W-middle)/2 - gap
		l.Stations = [arcade.Seats]box{area.CutLeft(width), area.CutRight(width)}
		return l
	}
	if lone.Present {
		l.Stations[lone.Half] = area
	} else {
		width := area.W/2 - gap/2
		l.Stations = [arcade.Seats]box{area.CutLeft(width), area.CutRight(width)}
	}
	return l
}

// place deals the sides out among areas of one size, each a grid that gives them the largest cells.
func (l *Layout) place(p ui.Pen, rows int, sides []engine.Side, areas ...box) {
	each, across := (len(sides)+len(areas)-1)/len(areas), 1
	for columns := 1; columns <= min(each, max(areas[0].W/leastSlotWidth, 1)); columns++ {
		size := fit(p, rows, areas[0].W/columns, areas[0].H/((each+columns-1)/columns))
		if columns == 1 || size.cell > l.size.cell || size.cell == l.size.cell && size.faceAbove && !l.size.faceAbove {
			l.size, across = size, columns
		}
	}
	down := (each + across - 1) / across
	for i, side := range sides {
		group, index := i/each, i%each
		row := index / across
		slot := areas[group].Row(row, down).Column(index%across, across)
		inRow := min(min(each, len(sides)-group*each)-row*across, across)
		slot.X += (across - inRow) * slot.W / 2
		l.slots[side] = slot.AtMost(max(engine.Width*l.size.cell+p.U(14), leastSlotWidth), l.size.height(p))
		frame := l.slots[side]
		l.Wells[side] = frame.CutBottom(rows*l.size.cell+2*rim(p)).Centred(engine.Width*l.size.cell, rows*l.size.cell)
	}
}

// rim is the thickness of a small well's frame.
func rim(p ui.Pen) int { return p.U(0.8) }

func nameHeight(p ui.Pen) int { return p.Sizes.Tiny + p.U(4) }

func (s slotSize) height(p ui.Pen) int {
	height := s.rows*s.cell + 2*rim(p) + nameHeight(p)
	if s.faceAbove {
		height += faceCells * s.cell
	}
	return height
}

// fit finds the size for a slot. A face above the well is worth a third of its cells' size.
func fit(p ui.Pen, rows, w, h int) slotSize {
	widest := min((w-2*rim(p)-p.U(3))/engine.Width, p.U(5))
	h -= 2*rim(p) + nameHeight(p) + p.U(2)
	bare, faced := min(widest, h/rows), min(widest, h/(rows+faceCells))
	if faced >= 2 && 3*faced >= 2*bare {
		return slotSize{rows, faced, true}
	}
	return slotSize{rows, max(bare, 1), false}
}
