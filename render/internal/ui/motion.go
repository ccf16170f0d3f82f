package ui

import "bitfall/assets/paint"

// Pulse swings between 0 and 1 in a few steps, so that most frames redraw nothing. Reduced motion holds it still.
func (p Pen) Pulse(period int) float32 {
	if p.Calm {
		return 0.5
	}
	const steps = 6
	return paint.Abs(float32(int(p.Clock%int64(period))*2*steps/period-steps)) / steps
}

// Arrival eases from 0 to 1 over some ticks. With reduced motion, things are in place at once.
func (p Pen) Arrival(age, ticks int) float32 {
	if p.Calm {
		return 1
	}
	left := 1 - Progress(age, ticks)
	return 1 - left*left*left
}

// Progress runs from 0 to 1 over some ticks.
func Progress(age, ticks int) float32 { return paint.Clamp(float32(age) / float32(max(ticks, 1))) }
