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
	if !p.Calm {
		p.Canvas.Fill(inside, paint.White().Faded(0.3*(1-ui.Progress(w.Effects.holdAge, flashTicks))))
	}
	p.WarmUpTiles(block)
	if kind, stored := w.Game.Stored(); stored {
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

// DrawNext lists the previews downwards.
func DrawNext(p ui.Pen, game *engine.Game, b box, block int) {
	inside := p.Panel(b)
	p.Heading(p.Say("queue.next"), &inside)
	for i, kind := range game.Previews() {
		p.Piece(game.Geometry().Shape(kind, 0), kind.Tile(), inside.CutTop(SlotHeight(block)), block)
		if i == 0 {
			block = laterBlock(block)
		}
	}
}

// DrawNextAcross has the first preview large on the left, and the others in reading order beside it.
func DrawNextAcross(p ui.Pen, game *engine.Game, b box) {
	inside := p.Panel(b)
	p.Heading(p.Say("queue.next"), &inside)
	previews := game.Previews()
	columns := len(previews) / 2
	first := inside.CutLeft(inside.W * 4 / (4 + 3*columns))
	for i, kind := range previews {
		slot := first
		if i > 0 {
			slot = inside.Row((i-1)/columns, 2).Column((i-1)%columns, columns)
		}
		p.Piece(game.Geometry().Shape(kind, 0), kind.Tile(), slot, max(min(slot.W*10/43, slot.H*2/5, p.U(9)), 2))
	}
}
