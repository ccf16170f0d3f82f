package ui

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// Tag is a lit key with a word on it.
func (p Pen) Tag(words Text, b Box, size int, colour paint.Color) {
	p.Label(words, b.Inset(p.U(2), 0), p.Stamped(size, p.LitPlate(b, colour)), Centre)
}

// TagHeight is the usual height of a Tag.
func (p Pen) TagHeight() int { return p.Sizes.Body + p.U(6) }

// Heading takes a line off the top of a panel for a title, and rules it off.
func (p Pen) Heading(words Text, inside *Box) {
	line := inside.CutTop(p.Sizes.Tiny + p.U(4))
	if p.Theme.Style == art.Glossy {
		p.Wash(line, p.Accent, 0, 0.24)
	}
	p.Label(words, line, p.Strong(p.Sizes.Tiny, p.Accent.Lit(0.2)), Centre)
	p.Rule(inside)
}

// HeadingHeight is what a panel's margins and heading take.
func (p Pen) HeadingHeight() int { return p.Sizes.Tiny + p.U(4) + 2*p.U(2) + p.Hairline() }

// DialogTitle takes the top of a dialog for its title and its timer.
func (p Pen) DialogTitle(words Text, seconds int, inside *Box) {
	line := inside.CutTop(p.U(18))
	align := Centre
	if seconds > 0 {
		align = Left
	}
	p.Countdown(seconds, &line)
	p.Label(words, line, p.Display(p.Sizes.Large, p.Colors.Text), align)
	p.Rule(inside)
}

// Countdown takes the right end of a line for the seconds left, if there is a timer.
func (p Pen) Countdown(seconds int, line *Box) {
	if seconds <= 0 {
		return
	}
	colour := p.Colors.Highlight
	if seconds <= 5 {
		colour = p.Colors.Danger
	}
	p.Tag(p.Digits(seconds), line.CutRight(max(p.U(20), 18)).AtMost(line.W, p.TagHeight()), p.Sizes.Body, colour)
	line.CutRight(p.U(3))
}

// Prompt draws an invitation that blinks between lit and half lit, and returns its width.
func (p Pen) Prompt(words Text, b Box, size int, colour paint.Color) int {
	opacity := float32(1)
	if p.Age%engine.TicksPerSecond >= 42 && !p.Frozen {
		opacity = 0.5
	}
	return p.FadedLabel(words, b, p.Display(size, colour), Centre, opacity)
}
