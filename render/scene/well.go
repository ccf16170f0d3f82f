package scene

import (
	"strings"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// well is one game's place on the screen.
type well struct {
	// box is the cells, those over the rim included.
	box
	// reach is as far as its sparks may fly, which keeps them off the other seat's piece.
	reach   box
	block   int
	game    *engine.Game
	effects *wellEffects
	seat    int
	danger  bool
	// banner and advice are words across the well.
	banner, advice string
	// watermark tells passers-by that nobody is playing.
	watermark string
	// overAge is the ticks since play stopped, or 0.
	overAge int
	// badges asks for the chain badges over the rim, when there is no room beside the well.
	badges bool
}

// shownRows is the visible rows, and up to two above them in which pieces enter.
func shownRows(game *engine.Game) int { return min(game.Rules().Height+2, game.Field().Ceiling()) }

func (w *well) cell(x, y int) box {
	return box{X: w.X + x*w.block, Y: w.Bottom() - (y+1)*w.block, W: w.block, H: w.block}
}

func (w *well) row(y int) box {
	b := w.cell(0, y)
	b.W = w.W
	return b
}

// rim is the thickness of a well's frame.
func (s *Scene) rim() int { return s.u(8) / 2 }

// drawWell draws the piece in play last, so that no effect hides it.
func (s *Scene) drawWell(w *well) {
	frame := s.theme.WellFrame(w.seat, s.u(8), s.frameRun())
	if w.danger {
		frame.Edge = s.colors.Danger
	}
	s.frame(w.box, frame)
	s.drawWellBack(w)
	s.drawWatermark(w)
	s.drawIncoming(w)
	s.setClip(w.box)
	s.drawTrail(w)
	s.drawStack(w)
	s.drawLockFlash(w)
	s.drawCollapse(w)
	s.setClip(w.reach)
	s.drawBursts(w)
	s.drawCallouts(w)
	s.drawBanner(w, w.banner, w.game.Phase() == engine.ToppedOut)
	s.drawAdvice(w)
	s.setClip(w.box)
	s.drawPiece(w)
	s.unclip()
	if s.rehearsal.running {
		s.rehearseWell(*w)
	}
}

func (s *Scene) drawWellBack(w *well) {
	height, tint := w.game.Rules().Height, s.colors.Players[w.seat]
	body := w.box
	entry := body.CutTop(w.H - height*w.block)
	s.canvas.Fill(entry, s.colors.Well.Mix(tint, 0.07))
	s.drawWellFloor(body, w.block, tint)
	if s.view.Settings.Display.Grid {
		line := max(w.block/32, 1)
		for x := 1; x < engine.Width; x++ {
			s.canvas.Fill(box{X: w.X + x*w.block - (line+1)/2, Y: body.Y, W: line, H: body.H}, s.colors.Grid)
		}
		for y := 1; y < height; y++ {
			s.canvas.Fill(box{X: w.X, Y: body.Y + y*w.block - (line+1)/2, W: w.W, H: line}, s.colors.Grid)
		}
	}
	if w.danger {
		tint = s.colors.Danger
		s.wash(box{X: w.X, Y: w.Y, W: w.W, H: 6 * w.block}, tint, 0.2+0.3*s.pulse(48), 0)
		s.icon(art.Warning, w.X+w.block, w.Y+w.block, w.block*2/3, tint)
		s.icon(art.Warning, w.Right()-w.block, w.Y+w.block, w.block*2/3, tint)
	}
	if entry.H > 0 {
		for x := range engine.Width {
			s.canvas.Fill(box{X: w.X + x*w.block, Y: body.Y - s.hairline(), W: w.block, H: s.hairline()}.Inset(w.block/5, 0), tint.Faded(0.7))
		}
	}
	if w.badges && !w.danger && w.overAge == 0 {
		corner := box{X: w.X, Y: w.Y, W: 3 * w.block, H: 2 * w.block}.Inset(s.u(1), 0).AtMost(s.u(32), s.sizes.tiny+s.u(4))
		s.drawChains(w.game, corner, corner.Moved(7*w.block, 0), false)
	}
}

// drawWatermark is large lettering on the back of the well, behind the stack.
func (s *Scene) drawWatermark(w *well) {
	ink := s.display(s.sizes.huge, s.colors.Well.Opaque().Mix(s.colors.Players[w.seat], 0.42))
	ink.Top, ink.Finish = ink.Bottom.Lit(0.12), art.Bare
	b := box{X: w.X, Y: w.Y + w.H*12/25, W: w.W, H: s.u(26)}.Inset(s.u(4), 0)
	if first, second, two := strings.Cut(w.watermark, " "); two {
		ink = s.fitted(first, ink, b.W)
		s.label(first, b, ink, centre)
		s.label(second, b.Moved(0, lineHeight(int(ink.Size))), ink, centre)
	} else {
		s.label(first, b, ink, centre)
	}
}

// drawWellFloor lets the seat's colour rise from the floor. The bands are the fill itself, not a second layer.
func (s *Scene) drawWellFloor(body box, block int, tint paint.Color) {
	if s.theme.Style == art.Glossy {
		const bands = 16
		for i := range bands {
			strength := float32(bands-i) / bands
			s.canvas.Fill(body.CutBottom(block/2), s.colors.Well.Mix(tint, 0.16*strength*strength))
		}
	}
	s.canvas.Fill(body, s.colors.Well)
}

// drawIncoming is the garbage meter, let into the left of the frame.
func (s *Scene) drawIncoming(w *well) {
	if w.game.Rules().Versus == nil {
		return
	}
	track := box{X: w.X - s.rim() - s.u(1), Y: w.Y, W: s.rim() + s.u(1) - s.hairline(), H: w.H}
	s.canvas.Fill(track, paint.Black())
	rows, colour := w.game.Incoming(), s.colors.Highlight
	if rows >= 4 {
		colour = s.colors.Danger.Lit(0.4 * s.pulse(30))
	}
	for y := range shownRows(w.game) {
		segment := track.CutBottom(w.block).Inset(s.hairline(), s.hairline())
		if y < rows {
			s.canvas.Fill(segment, colour)
		} else {
			s.canvas.Fill(segment, s.colors.Muted.Faded(0.14))
		}
	}
}

func (s *Scene) drawStack(w *well) {
	game, rows := w.game, shownRows(w.game)
	left, length := game.Delay()
	lift := s.stackOffset(w)
	for y := range rows {
		// A full row goes from the middle outwards.
		gone := 0
		if game.ClearingRows().Has(y) {
			gone = scale(engine.Width/2+1, progress(2*(length-left), length))
		}
		dead := game.Phase() == engine.ToppedOut && w.overAge > shatterTick(y, rows)
		for x := range engine.Width {
			tile := game.Tile(x, y)
			if tile == engine.Empty || max(x-4, 5-x) <= gone {
				continue
			}
			if dead {
				tile = engine.Garbage
			}
			cell := w.cell(x, y)
			s.canvas.Draw(s.block(tile, art.Settled, w.block), cell.X, cell.Y+lift)
		}
		if dead {
			s.canvas.Fill(w.row(y), s.colors.Well.Faded(0.45))
		}
	}
}

// stackOffset jolts the stack by a little after a hard drop, or as garbage comes up.
func (s *Scene) stackOffset(w *well) int {
	lock := &w.effects.lock
	if s.calm || lock.age >= 4 || lock.Dropped == 0 && lock.Risen == 0 {
		return 0
	}
	if lock.Risen > 0 {
		return w.block * (4 - lock.age) / 10
	}
	return w.block * (2 - lock.age/2) / 20
}

func (s *Scene) drawPiece(w *well) {
	geometry := w.game.Geometry()
	if ghost, shown := w.game.Ghost(); shown {
		s.drawCells(w, geometry.Cells(ghost), ghost.Kind.Tile(), art.Ghost)
	}
	piece, inPlay := w.game.Piece()
	if !inPlay {
		return
	}
	cells := geometry.Cells(piece)
	s.drawCells(w, cells, piece.Kind.Tile(), art.Live)
	// The piece pales as its lock delay runs out.
	if rested, limit := w.game.LockTimer(); rested > 0 && limit > 0 {
		for _, cell := range cells {
			s.canvas.Fill(w.cell(cell.X, cell.Y), paint.White().Faded(0.35*progress(rested, limit)))
		}
	}
}

func (s *Scene) drawCells(w *well, cells [4]engine.Point, tile engine.Tile, state art.BlockState) {
	sprite := s.block(tile, state, w.block)
	for _, cell := range cells {
		at := w.cell(cell.X, cell.Y)
		s.canvas.Draw(sprite, at.X, at.Y)
	}
}

// drawBanner lays large words across a well. A count, or a word over a piece in play, has no band behind it.
func (s *Scene) drawBanner(w *well, text string, lost bool) {
	if text == "" {
		return
	}
	colour := s.colors.Highlight
	if lost {
		colour = s.colors.Danger
	}
	band := box{X: w.X, Y: w.Y + w.H*2/5, W: w.W}.Inset(0, -s.u(15))
	if len(text) == 1 || text == "GO!" {
		s.label(text, band.Inset(s.u(3), 0), s.display(s.sizes.huge, colour), centre)
		return
	}
	s.canvas.Fill(band, s.colors.Well.Opaque().Faded(0.85))
	s.canvas.Fill(band.CutTop(s.u(0.7)), colour)
	s.canvas.Fill(band.CutBottom(s.u(0.7)), colour)
	s.label(text, band.Inset(s.u(3), 0), s.display(s.sizes.big, colour), centre)
}

// drawAdvice writes a station's message under where a banner goes.
func (s *Scene) drawAdvice(w *well) {
	if w.advice == "" {
		return
	}
	ink := s.strong(s.sizes.small, s.colors.Text)
	b := box{X: w.X, Y: w.Y + w.H*2/5 + s.u(18), W: w.W, H: s.paragraphHeight(w.advice, ink, w.W-2*s.u(3)) + s.u(3)}
	s.canvas.Fill(b, s.colors.Well.Opaque().Mix(s.accent, 0.2).Faded(0.8))
	s.paragraph(w.advice, b.Inset(s.u(3), 0), ink, centre)
}
