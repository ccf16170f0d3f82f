package portrait

import (
	"bitfall/arcade"
	"bitfall/assets/paint"
)

// features says where a character's eyes and mouth are. With nothing apart there is one eye.
type features struct {
	apart, eyeY, eye, mouthY float32
	// line is the colour of brows, shut eyes and lips.
	line uint32
}

func (f features) draw(b brush, mood arcade.Mood) {
	if f.apart == 0 {
		f.drawEye(b, mood, 0)
	} else {
		for side := range bothSides {
			f.drawEye(b, mood, side)
		}
	}
	f.drawMouth(b, mood)
	if mood == arcade.MoodWorried || mood == arcade.MoodHit {
		b.solid(horn(0.72, -0.18, 0.09, 0.68, -0.42, 0.01), paint.RGB(0x8CDCFF))
	}
}

// drawEye takes -1 for the left eye, 1 for the right and 0 for the only one.
func (f features) drawEye(b brush, mood arcade.Mood, side float32) {
	const stroke = 0.045
	x, y, r, line := side*f.apart, f.eyeY, f.eye, paint.RGB(f.line)
	open := func(white shape, pupil float32) {
		b.grown(white, b.outline()*0.7, line)
		b.flat(white, paint.White())
		iris := disc(x-0.15*r, y+0.2*r, pupil*r)
		b.flat(iris, line)
		b.flat(disc(x-0.15*r, y+0.2*r, pupil*r*0.55), paint.RGB(inkColor))
		b.flat(disc(x-(0.15+0.4*pupil)*r, y+(0.2-0.4*pupil)*r, pupil*r*0.3), paint.White())
	}
	switch mood {
	case arcade.MoodAttacking:
		const slant = 0.5
		open(disc(x, y, r).below(x, y-0.4*r, -side*slant), 0.5)
		b.line(stroke, line, x-1.1*r, y+(1.1*side*slant-0.45)*r, x+1.1*r, y-(1.1*side*slant+0.45)*r)
	case arcade.MoodHit:
		if side == 0 {
			b.line(stroke, line, x-r, y, x-r/2, y-r/2, x, y+r/2, x+r/2, y-r/2, x+r, y)
		} else {
			b.line(stroke, line, x+side*0.7*r, y-0.6*r, x-side*0.6*r, y, x+side*0.7*r, y+0.6*r)
		}
	case arcade.MoodWorried:
		open(disc(x, y, 1.05*r), 0.28)
		b.line(stroke*0.7, line, x-side*0.6*r, y-1.6*r, x+side*0.9*r+0.01, y-1.25*r)
	case arcade.MoodWon:
		b.line(stroke, line, x-0.85*r, y+0.3*r, x-0.4*r, y-0.35*r, x+0.4*r, y-0.35*r, x+0.85*r, y+0.3*r)
	case arcade.MoodLost:
		b.line(stroke, line, x-0.65*r, y-0.65*r, x+0.65*r, y+0.65*r)
		b.line(stroke, line, x-0.65*r, y+0.65*r, x+0.65*r, y-0.65*r)
	default:
		open(disc(x, y, r), 0.6)
	}
}

func (f features) drawMouth(b brush, mood arcade.Mood) {
	const stroke = 0.028
	y, line := f.mouthY, paint.RGB(f.line)
	switch mood {
	case arcade.MoodAttacking:
		grin := oval(0, y-0.03, 0.24, 0.17).below(0, y-0.03, 0)
		b.grown(grin, b.outline()*0.8, line)
		b.flat(grin, paint.White())
	case arcade.MoodHit:
		b.flat(oval(0, y+0.06, 0.1, 0.12), line)
	case arcade.MoodWorried:
		b.line(stroke, line, -0.2, y+0.08, -0.1, y+0.02, 0, y+0.08, 0.1, y+0.02, 0.2, y+0.08)
	case arcade.MoodWon:
		b.flat(oval(0, y-0.04, 0.22, 0.24).below(0, y-0.04, 0), line)
		b.flat(oval(0, y+0.12, 0.11, 0.06), paint.RGB(pink))
	case arcade.MoodLost:
		b.line(stroke, line, -0.16, y+0.12, -0.07, y+0.04, 0.07, y+0.04, 0.16, y+0.12)
	default:
		b.line(stroke, line, -0.15, y+0.01, -0.06, y+0.08, 0.06, y+0.08, 0.15, y+0.01)
	}
}
