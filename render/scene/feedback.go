package scene

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// How long each effect lasts, in ticks.
const (
	flashTicks    = 9
	trailTicks    = 14
	beamTicks     = 16
	burstTicks    = 46
	calloutTicks  = 84
	shatterTicks  = 36
	collapseTicks = 75
)

func (s *Scene) drawLockFlash(w *well) {
	lock := &w.effects.lock
	if lock.age >= flashTicks || lock.Lines > 0 {
		return
	}
	strength := 0.8 * (1 - progress(lock.age, flashTicks))
	if s.calm {
		strength /= 3
	}
	for _, cell := range lock.Cells {
		s.canvas.Fill(w.cell(cell.X, cell.Y+lock.Risen).Moved(0, s.stackOffset(w)), paint.White().Faded(strength))
	}
}

// drawTrail leaves a streak of light in each column that a hard drop fell through.
func (s *Scene) drawTrail(w *well) {
	lock := &w.effects.lock
	if lock.age >= trailTicks || lock.Dropped == 0 || s.calm {
		return
	}
	left := 1 - progress(lock.age, trailTicks)
	colour := s.tileColor(lock.Piece.Kind.Tile()).Lit(0.25)
	var drawn [engine.Width]bool
	for i, cell := range lock.Cells {
		if drawn[cell.X] {
			continue
		}
		drawn[cell.X] = true
		streak := w.cell(cell.X, cell.Y)
		streak.H = scale(min(lock.Dropped, 11)*w.block, 0.4+0.6*left)
		streak.Y -= streak.H
		s.wash(streak, colour, 0, 0.5*left)
		for spark := range 2 {
			luck := paint.Noise(cell.X+i, spark+cell.Y)
			x, y := streak.X+scale(w.block, paint.Noise(spark, cell.X)), streak.Bottom()-scale(4*w.block, luck*(1.3-left))
			s.canvas.Fill(box{X: x, Y: y - w.block, W: max(w.block/16, 1), H: scale(w.block, left)}, colour.Lit(0.7).Faded(left))
		}
	}
}

// drawBursts shows clears: a beam along each row, then its blocks flying apart.
func (s *Scene) drawBursts(w *well) {
	for i := range w.effects.bursts {
		burst := &w.effects.bursts[i]
		for y, row := 0, 0; burst.age < burstTicks && row < burst.Lines; y++ {
			if !burst.Rows.Has(y) {
				continue
			}
			s.drawBeam(w, w.row(y), burst)
			for x, tile := range burst.tiles[row] {
				s.drawSplinters(w, x, y, tile, burst)
			}
			row++
		}
	}
}

func (s *Scene) drawBeam(w *well, row box, burst *burst) {
	left := 1 - progress(burst.age, beamTicks)
	if s.calm {
		s.canvas.Fill(row, paint.White().Faded(0.25*left))
		return
	}
	colour := s.colors.Players[w.seat]
	if burst.Lines == 4 || burst.Spin != engine.NoSpin {
		colour = s.colors.Highlight
	}
	beam := row.Centred(row.W+2*scale(s.rim(), 1-left), scale(row.H, 0.85*left))
	s.canvas.Fill(beam, colour.Faded(0.5+left))
	s.canvas.Fill(beam.Centred(beam.W, scale(beam.H, 0.2+0.5*left)), colour.Lit(0.9))
}

func (s *Scene) drawSplinters(w *well, x, y int, tile engine.Tile, burst *burst) {
	age := burst.age - max(x-4, 5-x)
	if s.calm || age < 0 {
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
		px, py := cell.MidX()+scale(w.block, across*power*t), cell.MidY()+scale(w.block, (0.006*t-up*power)*t)
		if i == 0 && seed%2 == 0 {
			s.twinkle(px, py, w.block, s.colors.Highlight, life)
			continue
		}
		side := max(scale(w.block, (0.22+0.24*paint.Noise(seed, 4))*(1-life*life)), 1)
		chip := box{X: px - side/2, Y: py - side/2, W: side, H: side}
		s.canvas.Fill(chip, s.tileColor(tile))
		s.canvas.Fill(chip.CutTop(side/3), s.tileColor(tile).Lit(0.6))
	}
}

// shatterTick is when the collapse reaches a row.
func shatterTick(y, rows int) int { return 4 + (rows-1-y)*shatterTicks/rows }

// drawCollapse breaks the colour off a lost stack, from the top down, and lets it fall. The grey board stays.
func (s *Scene) drawCollapse(w *well) {
	if w.overAge == 0 || s.calm {
		return
	}
	if w.game.Phase() != engine.ToppedOut {
		s.drawFireworks(w)
		return
	}
	rows := shownRows(w.game)
	for y := range rows {
		t := float32(w.overAge - shatterTick(y, rows))
		if t <= 0 || t > collapseTicks {
			continue
		}
		for x := range engine.Width {
			if tile := w.game.Tile(x, y); tile != engine.Empty {
				across, up := (paint.Noise(x, y)-0.5)*0.12, 0.2*paint.Noise(y, x+11)
				cell := w.cell(x, y).Moved(scale(w.block, across*t), scale(w.block, (0.011*t-up)*t))
				s.canvas.Draw(s.block(tile, art.Settled, w.block), cell.X, cell.Y)
			}
		}
	}
}

func (s *Scene) drawFireworks(w *well) {
	const shells, sparks, ticks = 7, 12, 44
	for shell := range shells {
		life := float32(w.overAge-shell*14) / ticks
		if life < 0 || life >= 1 {
			continue
		}
		x, y := w.X+scale(w.W, 0.2+0.6*paint.Noise(shell, 1)), w.Y+scale(w.H, 0.12+0.55*paint.Noise(shell, 2))
		reach := float32(w.block) * 7 * life * (1 - life/2)
		for i := range sparks {
			dx, dy := paint.Noise(shell, i+3)-0.5, paint.Noise(i+3, shell+9)-0.5
			per := reach / max(paint.Hypot(dx, dy), 0.3)
			s.twinkle(x+int(dx*per), y+int(dy*per+life*life*float32(w.block)), w.block, s.colors.Highlight, 0.4+0.6*life)
		}
	}
}

// featWords names a lock, in a large line and a smaller one under it.
func featWords(lock *engine.Lock) (headline, detail string) {
	lines := [...]string{"", "SINGLE", "DOUBLE", "TRIPLE", "FOUR LINES"}[lock.Lines]
	switch {
	case lock.Perfect:
		return "PERFECT", "CLEAR"
	case lock.Spin == engine.FullSpin:
		return "T-SPIN", lines
	case lock.Spin == engine.MiniSpin:
		return "T-SPIN", "MINI"
	case lock.Lines == 4:
		return "QUAD!", lines
	default:
		return "", ""
	}
}

// drawCallouts stacks words in the upper part of a well. They slide in, and fade out.
func (s *Scene) drawCallouts(w *well) {
	if w.overAge > 0 {
		return
	}
	area := w.Inset(s.u(2), 0)
	area.CutTop(w.H / 5)
	line := func(text string, size int, colour paint.Color, age int) {
		if text == "" || age >= calloutTicks {
			return
		}
		slide := scale(2*w.block, 1-s.arrival(age, 9))
		opacity := min(progress(age+1, 3), progress(calloutTicks-age, 10))
		s.fadedLabel(text, area.CutTop(size*3/2).Moved(slide, 0), s.display(size, colour), centre, opacity)
	}
	if feat := &w.effects.feat; feat.age < calloutTicks {
		headline, detail := featWords(&feat.Lock)
		colour := s.colors.Highlight
		if feat.Spin != engine.NoSpin && !feat.Perfect {
			colour = s.tileColor(engine.T.Tile())
		}
		if feat.BackToBack && showsChains(w.game) {
			line("BACK-TO-BACK", s.sizes.body, s.colors.Accent, feat.age)
		}
		line(headline, s.sizes.big, colour, feat.age)
		line(detail, s.sizes.body, colour, feat.age)
		if feat.Combo > 0 && showsChains(w.game) {
			line(s.join("COMBO ×", s.number(feat.Combo)), s.sizes.large, s.colors.Good, feat.age)
		}
		if feat.Sent > 0 {
			line(s.join("ATTACK +", s.number(feat.Sent)), s.sizes.body, s.colors.Danger, feat.age)
		} else if feat.Points > 0 && w.game.Rules().Versus == nil {
			line(s.join("+", s.grouped(feat.Points)), s.sizes.body, s.colors.Text, feat.age)
		}
	}
	if grade, _, graded := w.game.Grade(); graded {
		line("GRADE", s.sizes.large, s.colors.Highlight, w.effects.gradeAge)
		line(grade.String(), s.sizes.huge, s.colors.Highlight, w.effects.gradeAge)
	}
	line("LEVEL UP", s.sizes.large, s.colors.Accent, w.effects.levelAge)
}
