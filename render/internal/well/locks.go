package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

func drawLockFlash(p ui.Pen, w *Well) {
	lock := &w.Effects.lock
	if lock.age >= flashTicks || lock.Lines > 0 {
		return
	}
	strength := 0.8 * (1 - ui.Progress(lock.age, flashTicks))
	if p.Calm {
		strength /= 3
	}
	for _, cell := range lock.Cells {
		p.Canvas.Fill(w.cell(cell.X, cell.Y+lock.Risen).Moved(0, stackOffset(p, w)), paint.White().Faded(strength))
	}
}

// drawTrail leaves a streak of light in each column that a hard drop fell through.
func drawTrail(p ui.Pen, w *Well) {
	lock := &w.Effects.lock
	if lock.age >= trailTicks || lock.Dropped == 0 || p.Calm {
		return
	}
	left := 1 - ui.Progress(lock.age, trailTicks)
	colour := p.TileColor(lock.Piece.Kind.Tile()).Lit(0.25)
	var drawn [engine.Width]bool
	for i, cell := range lock.Cells {
		if drawn[cell.X] {
			continue
		}
		drawn[cell.X] = true
		streak := w.cell(cell.X, cell.Y)
		streak.H = ui.Scale(min(lock.Dropped, 11)*w.Block, 0.4+0.6*left)
		streak.Y -= streak.H
		p.Wash(streak, colour, 0, 0.5*left)
		for spark := range 2 {
			luck := paint.Noise(cell.X+i, spark+cell.Y)
			x := streak.X + ui.Scale(w.Block, paint.Noise(spark, cell.X))
			y := streak.Bottom() - ui.Scale(4*w.Block, luck*(1.3-left)) - w.Block
			p.Canvas.Fill(box{X: x, Y: y, W: max(w.Block/16, 1), H: ui.Scale(w.Block, left)}, colour.Lit(0.7).Faded(left))
		}
	}
}

// drawBursts shows clears: a beam along each row, then its blocks flying apart.
func drawBursts(p ui.Pen, w *Well) {
	for i := range w.Effects.bursts {
		burst := &w.Effects.bursts[i]
		for y, row := 0, 0; burst.age < burstTicks && row < burst.Lines; y++ {
			if !burst.Rows.Has(y) {
				continue
			}
			drawBeam(p, w, w.row(y), burst)
			for x, tile := range burst.tiles[row] {
				drawSplinters(p, w, x, y, tile, burst)
			}
			row++
		}
	}
}

func drawBeam(p ui.Pen, w *Well, row box, burst *burst) {
	left := 1 - ui.Progress(burst.age, beamTicks)
	if p.Calm {
		p.Canvas.Fill(row, paint.White().Faded(0.25*left))
		return
	}
	colour := p.Colors.Players[w.Seat]
	if burst.Lines == 4 || burst.Spin != engine.NoSpin {
		colour = p.Colors.Highlight
	}
	beam := row.Centred(row.W+2*ui.Scale(Rim(p), 1-left), ui.Scale(row.H, 0.85*left))
	p.Canvas.Fill(beam, colour.Faded(0.5+left))
	p.Canvas.Fill(beam.Centred(beam.W, ui.Scale(beam.H, 0.2+0.5*left)), colour.Lit(0.9))
}

func drawSplinters(p ui.Pen, w *Well, x, y int, tile engine.Tile, burst *burst) {
	age := burst.age - max(x-4, 5-x)
	if p.Calm || age < 0 {
		return
	}
	cell, t := w.cell(x, y), float32(age)
	power := 0.8 + 0.12*float32(burst.Lines)
	for i := range 3 {
		seed := (y*engine.Width+x)*3 + i
		life := t / (20 + 20*paint.Noise(seed, 1))
		if life >= 1 {
			continue
		}
		across := (float32(x)-4.5)*0.014 + (paint.Noise(seed, 2)-0.5)*0.16
		up := 0.04 + 0.22*paint.Noise(seed, 3)
		px, py := cell.MidX()+ui.Scale(w.Block, across*power*t), cell.MidY()+ui.Scale(w.Block, (0.006*t-up*power)*t)
		if i == 0 && seed%2 == 0 {
			p.Twinkle(px, py, w.Block, p.Colors.Highlight, life)
			continue
		}
		side := max(ui.Scale(w.Block, (0.22+0.24*paint.Noise(seed, 4))*(1-life*life)), 1)
		chip := box{X: px - side/2, Y: py - side/2, W: side, H: side}
		p.Canvas.Fill(chip, p.TileColor(tile))
		p.Canvas.Fill(chip.CutTop(side/3), p.TileColor(tile).Lit(0.6))
	}
}
