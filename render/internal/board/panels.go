package board

import (
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

// DrawPanels draws all that stands around a well, under its player's name.
// It gives the well any room that is left for call-outs.
func (b *Layout) DrawPanels(p ui.Pen, w *well.Well, name string) {
	if !b.tray.Empty() {
		well.DrawNextAbove(p, w, b.tray)
	}
	switch b.arrangement {
	case flanked:
		drawFlanks(p, w, name, b.first, b.second)
	case sided:
		drawSide(p, w, name, b.second)
	case stacked:
		drawStrips(p, w, name, b.first, b.second)
	}
}

// DrawNameTag shows who sits at the pen's seat.
func DrawNameTag(p ui.Pen, name string, b box) { p.Tag(p.Text(name), b, p.Sizes.Body, p.Accent) }

func drawFlanks(p ui.Pen, w *well.Well, name string, first, second box) {
	gap, rules, list := p.U(2), w.Game.Rules(), w.Figures.Shown()
	block := min(w.Block, (first.W-p.U(10))*2/9, p.U(9))
	DrawNameTag(p, name, first.CutTop(p.TagHeight()))
	first.CutTop(gap)
	if rules.Hold {
		well.DrawHold(p, w, first.CutTop(p.HeadingHeight()+well.SlotHeight(block)), block)
		first.CutTop(gap)
	}
	if queued := len(w.Queued()); queued > 0 {
		well.DrawNext(p, w, second.CutTop(well.NextHeight(p, queued, block)), block)
		second.CutTop(gap)
	}
	if w.Figures.Chains {
		badge := p.Sizes.Tiny + p.U(6)
		chain := first.CutTop(badge + gap)
		combo := first.CutTop(badge + gap)
		well.DrawChains(p, w, chain.CutTop(badge), combo.CutTop(badge), true)
	}
	onRight := min(len(list), 3)
	if w.Figures.PieceCounts {
		onRight = len(list)
		drawPieceCounts(p, w.Game, first.CutTop(min(first.H, p.U(130))))
		first.CutTop(gap)
	}
	unplaced := drawGauges(p, list[:onRight], &second)
	drawGauges(p, list[onRight-len(unplaced):], &first)
	drawSplits(p, w.Figures, &second)
	w.Aside = first
}

func drawSide(p ui.Pen, w *well.Well, name string, column box) {
	gap, rules := p.U(2), w.Game.Rules()
	block := min(w.Block, p.U(8))
	if rules.Previews > 2 && column.H < p.U(280) {
		block = min(block, max(p.U(6.8), 4))
	}
	DrawNameTag(p, name, column.CutTop(p.TagHeight()))
	column.CutTop(gap)
	if queued := len(w.Queued()); queued > 0 {
		well.DrawNext(p, w, column.CutTop(well.NextHeight(p, queued, block)), block)
		column.CutTop(gap)
	}
	if rules.Hold {
		well.DrawHold(p, w, column.CutTop(p.HeadingHeight()+well.SlotHeight(block)), block)
		column.CutTop(gap)
	}
	least, _ := gaugeHeight(p)
	counts := engine.Kinds*(p.Sizes.Small+p.U(2)) + p.U(4)
	if w.Figures.PieceCounts && column.H >= counts+3*(least+gap) {
		drawPieceCounts(p, w.Game, column.CutTop(counts))
		column.CutTop(gap)
	}
	const gaugesBeforeSplits = 5
	splits := column
	splits.H -= gaugesBeforeSplits * (least + gap)
	drawSplits(p, w.Figures, &splits)
	column.CutTop(splits.Y - column.Y)
	drawGauges(p, w.Figures.Shown(), &column)
}

func drawStrips(p ui.Pen, w *well.Well, name string, above, below box) {
	gap, rules, list := p.U(2), w.Game.Rules(), w.Figures.Shown()
	// The queue needs the whole width, to be read in one row.
	top := above.CutTop(max(p.TagHeight(), above.H*3/10))
	above.CutTop(gap)
	DrawNameTag(p, name, top.CutLeft(p.U(44)).AtMost(p.U(44), p.TagHeight()))
	top.CutLeft(gap)
	if rules.Hold {
		well.DrawHoldAcross(p, w, top)
	}
	if len(w.Queued()) > 0 {
		well.DrawNextAcross(p, w, above)
	} else {
		drawSplits(p, w.Figures, &above)
	}
	least, best := gaugeHeight(p)
	if counts := p.Sizes.Small + p.U(14); w.Figures.PieceCounts && below.H >= counts+2*(least+gap) {
		drawPieceCounts(p, w.Game, below.CutBottom(counts))
		below.CutBottom(gap)
	}
	rows := max(min((below.H+gap)/(least+gap), (len(list)+1)/2), 1)
	grid := box{X: below.X, Y: below.Y, W: below.W + gap, H: min(below.H+gap, rows*(best+gap))}
	for i := range min(len(list), 2*rows) {
		cell := grid.Row(i/2, rows)
		if i < len(list)-1 || i%2 == 1 {
			cell = cell.Column(i%2, 2)
		}
		cell.W, cell.H = cell.W-gap, cell.H-gap
		drawGauge(p, &list[i], cell)
	}
}
