package scene

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/assets/paint"
)

// headingHeight is what a panel's margins and heading take.
func (s *Scene) headingHeight() int { return s.sizes.tiny + s.u(4) + 2*s.u(2) + s.hairline() }

// slotHeight is the room for one waiting piece, drawn in blocks of a size.
func slotHeight(block int) int { return block * 11 / 4 }

// laterBlock is the size of the pieces after the first.
func laterBlock(block int) int { return max(block*3/4, 2) }

func (s *Scene) drawHold(w *well, b box, block int) {
	inside := s.panel(b)
	s.heading("HOLD", &inside)
	if !s.calm {
		s.canvas.Fill(inside, paint.White().Faded(0.3*(1-progress(w.effects.holdAge, flashTicks))))
	}
	s.rehearseTiles(block)
	if kind, stored := w.game.Stored(); stored {
		tile := kind.Tile()
		if !w.game.CanHold() {
			tile = engine.Garbage
		}
		s.piece(w.game.Geometry().Shape(kind, 0), tile, inside, block)
	}
}

func (s *Scene) nextHeight(previews, block int) int {
	return s.headingHeight() + slotHeight(block) + (previews-1)*slotHeight(laterBlock(block))
}

// drawNext lists the previews downwards.
func (s *Scene) drawNext(game *engine.Game, b box, block int) {
	inside := s.panel(b)
	s.heading("NEXT", &inside)
	for i, kind := range game.Previews() {
		s.piece(game.Geometry().Shape(kind, 0), kind.Tile(), inside.CutTop(slotHeight(block)), block)
		if i == 0 {
			block = laterBlock(block)
		}
	}
}

// drawNextAcross has the first preview large on the left, and the others in reading order beside it.
func (s *Scene) drawNextAcross(game *engine.Game, b box) {
	inside := s.panel(b)
	s.heading("NEXT", &inside)
	previews := game.Previews()
	columns := len(previews) / 2
	first := inside.CutLeft(inside.W * 4 / (4 + 3*columns))
	for i, kind := range previews {
		slot := first
		if i > 0 {
			slot = inside.Row((i-1)/columns, 2).Column((i-1)%columns, columns)
		}
		s.piece(game.Geometry().Shape(kind, 0), kind.Tile(), slot, max(min(slot.W*10/43, slot.H*2/5, s.u(9)), 2))
	}
}

// countsPieces reports whether the pieces come so unevenly that players keep count of them.
func countsPieces(game *engine.Game) bool {
	rules := game.Rules()
	return rules.System == engine.Classic || rules.Randomizer == engine.DealClassic
}

// drawPieceCounts lists how many of each piece have come, downwards or, in a wide box, across.
func (s *Scene) drawPieceCounts(game *engine.Game, b box) {
	inside := s.panel(b)
	across := b.W > 2*b.H
	if across {
		inside = b.Inset(s.u(1), s.u(2))
	} else if b.H >= s.headingHeight()+engine.Kinds*(s.sizes.small+s.u(3)) {
		s.heading("PIECES", &inside)
	}
	for kind := range engine.Kind(engine.Kinds) {
		count, ink := s.number(game.Stats().Dealt[kind]), s.strong(s.sizes.small, s.colors.Text)
		figure := inside.Row(int(kind), engine.Kinds)
		picture := figure.CutLeft(figure.W / 2)
		if across {
			picture = inside.Column(int(kind), engine.Kinds)
			figure = picture.CutBottom(s.sizes.small + s.u(2))
		}
		s.piece(game.Geometry().Shape(kind, 0), kind.Tile(), picture, max(min(picture.W/5, (picture.H-s.u(2))/2), 2))
		s.label(count, figure, ink, centre)
	}
}

// drawTally charts a game's clears by kind.
func (s *Scene) drawTally(game *engine.Game, b box) {
	inside := s.panel(b)
	s.heading("CLEARS", &inside)
	inside = inside.Inset(s.u(2), s.u(1))
	stats := game.Stats()
	names := [...]string{"SINGLE", "DOUBLE", "TRIPLE", "QUAD", "T-SPIN"}
	counts := [...]int{stats.Clears[0], stats.Clears[1], stats.Clears[2], stats.Clears[3], stats.Spins}
	rows := len(names)
	if game.Rules().System != engine.Modern {
		rows--
	}
	for i := range rows {
		row := inside.Row(i, rows).Inset(0, s.u(1))
		s.meter(row.CutBottom(s.u(1.4)), progress(counts[i], max(slices.Max(counts[:]), 4)), s.theme.Pieces[[...]int{3, 1, 2, 4, 5}[i]])
		s.pair(names[i], s.number(counts[i]), row, s.strong(s.sizes.tiny, s.colors.Muted), s.strong(s.sizes.small, s.colors.Text))
	}
}
