package well

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// shatterTick is when the collapse reaches a row.
func shatterTick(y, rows int) int { return 4 + (rows-1-y)*shatterTicks/rows }

// drawCollapse breaks the colour off a lost stack, from the top down, and lets it fall. The grey board stays.
func drawCollapse(p ui.Pen, w *Well) {
	if w.OverAge == 0 || p.Calm {
		return
	}
	if w.Figures.Stop.Stopped {
		return
	}
	if w.Game.Phase() != engine.ToppedOut {
		drawFireworks(p, w)
		return
	}
	rows := ShownRows(w.Game)
	for y := range rows {
		t := float32(w.OverAge - shatterTick(y, rows))
		if t <= 0 || t > CollapseTicks {
			continue
		}
		for x := range engine.Width {
			if tile := w.Game.Tile(x, y); tile != engine.Empty {
				across, up := (paint.Noise(x, y)-0.5)*0.12, 0.2*paint.Noise(y, x+11)
				cell := w.cell(x, y).Moved(ui.Scale(w.Block, across*t), ui.Scale(w.Block, (0.011*t-up)*t))
				p.Canvas.Draw(p.Block(tile, art.Settled, w.Block), cell.X, cell.Y)
			}
		}
	}
}

func drawFireworks(p ui.Pen, w *Well) {
	const shells, sparks, ticks = 7, 12, 44
	for shell := range shells {
		life := float32(w.OverAge-shell*14) / ticks
		if life < 0 || life >= 1 {
			continue
		}
		x, y := w.X+ui.Scale(w.W, 0.2+0.6*paint.Noise(shell, 1)), w.Y+ui.Scale(w.H, 0.12+0.55*paint.Noise(shell, 2))
		for i := range sparks {
			dx, dy := sparkOffset(shell, i, life, w.Block)
			p.Twinkle(x+dx, y+dy, w.Block, p.Colors.Highlight, 0.4+0.6*life)
		}
	}
}

// sparkOffset is how far one spark of a shell has flown, at a share of its life.
func sparkOffset(shell, spark int, life float32, block int) (x, y int) {
	dx, dy := paint.Noise(shell, spark+3)-0.5, paint.Noise(spark+3, shell+9)-0.5
	reach := float32(block) * 7 * life * (1 - life/2)
	per, fall := reach/max(paint.Hypot(dx, dy), 0.3), life*life*float32(block)
	return int(dx * per), int(dy*per + fall)
}
