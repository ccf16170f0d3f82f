package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// SlotHeight is the room for one waiting piece, drawn in blocks of a size.
func SlotHeight(block int) int { return block * 11 / 4 }

// laterBlock is the size of the pieces after the first.
func laterBlock(block int) int { return max(block*3/4, 2) }

// DrawHold shows the piece that is kept for later.
func DrawHold(p ui.Pen, w *Well, b box, block int) {
	inside := p.Panel(b)
	p.Heading(p.Say("queue.hold"), &inside)
	drawHeld(p, w, inside, block)
}

// DrawHoldAcross is DrawHold in one line.
func DrawHoldAcross(p ui.Pen, w *Well, b box) {
	p.Panel(b)
	inside := b.Inset(p.U(3), p.U(1))
	block := max(min(inside.W/8, (inside.H-p.U(1))/2), 2)
	slot := inside.CutRight(block * 9 / 2)
	p.Label(p.Say("queue.hold"), inside, p.Strong(p.Sizes.Tiny, p.Accent.Lit(0.2)), ui.Centre)
	drawHeld(p, w, slot, block)
}

func drawHeld(p ui.Pen, w *Well, inside box, block int) {
	if !p.Calm {
		p.Canvas.Fill(inside, paint.White().Faded(0.3*(1-ui.Progress(w.Effects.holdAge, flashTicks))))
	}
	p.WarmUpTiles(block)
	if kind, stored := w.Game.Stored(); stored && !w.Hidden {
		tile := kind.Tile()
		if !w.Game.CanHold() {
			tile = engine.Garbage
		}
		p.Piece(w.Game.Geometry().Shape(kind, 0), tile, inside, block)
	}
}

// NextHeight is the height that DrawNext needs.
func NextHeight(p ui.Pen, previews, block int) int {
	return p.HeadingHeight() + SlotHeight(block) + (previews-1)*SlotHeight(laterBlock(block))
}

// Queued is the previews that need a panel beside the well.
func (w *Well) Queued() []engine.Kind {
	previews := w.Game.Previews()
	if w.Figures.NextAbove && len(previews) > 0 {
		return previews[1:]
	}
	return previews
}

func drawPreview(p ui.Pen, w *Well, kind engine.Kind, b box, block int) {
	if !w.Hidden {
		p.Piece(w.Game.Geometry().Shape(kind, 0), kind.Tile(), b, block)
	}
}

// DrawNext lists the previews downwards.
func DrawNext(p ui.Pen, w *Well, b box, block int) {
	inside := p.Panel(b)
	p.Heading(p.Say("queue.next"), &inside)
	for i, kind := range w.Queued() {
		drawPreview(p, w, kind, inside.CutTop(SlotHeight(block)), block)
		if i == 0 {
			block = laterBlock(block)
		}
	}
}

// DrawNextAcross lists the previews in one row. The first is at the left, large and lit.
func DrawNextAcross(p ui.Pen, w *Well, b box) {
	inside := p.Panel(b)
	p.Heading(p.Say("queue.next"), &inside)
	queued := w.Queued()
	inside.H += p.U(1)
	first := inside.CutLeft(inside.W * 3 / (2*len(queued) + 1))
	if len(queued) > 1 {
		p.Canvas.Fill(first, p.Accent.Faded(0.25))
	}
	for i, kind := range queued {
		slot := first
		if i > 0 {
			slot = inside.Column(i-1, len(queued)-1)
		}
		drawPreview(p, w, kind, slot, max(min(slot.W*10/45, (slot.H-p.U(2))/2, p.U(9)), 2))
	}
}

// DrawNextAbove stands the next piece in a tray over the well, in the columns where it will enter.
func DrawNextAbove(p ui.Pen, w *Well, tray box) {
	p.Panel(tray)
	name := box{X: tray.X, Y: tray.Y, W: 3 * w.Block, H: tray.H}.Inset(p.U(3), 0)
	p.Label(p.Say("queue.next"), name, p.Strong(p.Sizes.Tiny, p.Accent.Lit(0.2)), ui.Centre)
	kind := w.Game.Previews()[0]
	entering := w.boundsOf(w.Game.Geometry().Spawn(kind))
	drawPreview(p, w, kind, box{X: entering.X, Y: tray.Y, W: entering.W, H: tray.H}, w.Block)
}
