package ui

import (
	"bytes"

	"bitfall/assets/art"
	"bitfall/assets/typeface"
)

// Alignment is where in its box a line stands.
type Alignment uint8

// The alignments.
const (
	Left Alignment = iota
	Centre
	Right
)

// Line is a line of text as it was drawn, for Kit.Watch.
type Line struct {
	// Text is all that was to be shown. Cut says that its end was left off.
	Text string
	Cut  bool
	// Room is the box that it was given, and Taken the box of its capitals or ideographs. Nothing shows outside Clip.
	Room, Taken, Clip Box
}

func (p Pen) report(words Text, cut bool, room, taken Box) {
	if p.Watch != nil {
		room, taken = p.upright(room), p.upright(taken)
		p.Watch(Line{Text: string(words), Cut: cut, Room: room, Taken: taken, Clip: p.upright(p.clip)})
	}
}

func (p Pen) reading() typeface.Reading {
	return typeface.Reading{Region: typeface.RegionOf(p.Language.Tag()), Hurried: p.Hurried}
}

// Width is the pixels that a line takes.
func (p Pen) Width(words Text, ink art.Ink) int {
	width := 0
	for len(words) > 0 {
		piece, size := p.Theme.Face.Next(words, p.reading())
		width, words = width+p.Theme.Face.Advance(piece, ink.Cut), words[size:]
	}
	return max(width-ink.Gap(), 0)
}

// write draws text with the top-left corner of its first capital at x, y.
func (p Pen) write(words Text, x, y int, ink art.Ink, opacity float32) {
	p.pieces = p.Theme.Face.AppendLine(p.pieces[:0], words, p.reading())
	for _, piece := range p.pieces {
		letter := art.Letter{Face: p.Theme.Face, Rune: piece, Ink: ink}
		switch {
		case piece == ' ':
		case piece == typeface.Blank:
			p.blanks = true
		case p.Hurried && typeface.Borrowed(piece):
			// There are too many of these to paint ahead, and a line of them would hold up the frame.
			p.Canvas.Fade(p.letters.Soon(p.Canvas, letter), x, y, opacity)
		default:
			p.Canvas.Fade(p.letters.Get(p.Canvas, letter), x, y, opacity)
		}
		x += p.Theme.Face.Advance(piece, ink.Cut)
	}
}

// TakeBlanks reports whether any letter has been left out for want of its font, since it was last asked.
func (k *Kit) TakeBlanks() bool {
	blanks := k.blanks
	k.blanks = false
	return blanks
}

// WarmUpLetters asks for the sprites of some characters. It is for a frame that is WarmingUp.
func (p Pen) WarmUpLetters(letters string, ink art.Ink) { p.write(p.Text(letters), 0, 0, ink, 1) }

// Label draws one line in a box, shrunk or cut short to fit. It returns the width that it took.
func (p Pen) Label(words Text, b Box, ink art.Ink, align Alignment) int {
	return p.FadedLabel(words, b, ink, align, 1)
}

// FadedLabel is Label at an opacity from 0 to 1.
func (p Pen) FadedLabel(words Text, b Box, ink art.Ink, align Alignment, opacity float32) int {
	if len(words) == 0 || b.W <= 0 {
		return 0
	}
	words = words.composed()
	if ink.Italic {
		words = p.Upper(words)
	}
	ink = p.Fitted(words, ink, b.W)
	shown, width := words, p.Width(words, ink)
	cut := width > b.W
	if cut {
		ellipsis := p.Text("…")
		shown = words[:p.fitting(words, ink, b.W-p.Width(ellipsis, ink)-ink.Gap())]
		shown, width = p.Join(shown, ellipsis), p.Width(shown, ink)+ink.Gap()+p.Width(ellipsis, ink)
	}
	slant := Scale(int(ink.Size), ink.Slant())
	x, y := b.X+(b.W-width-slant)*int(align)/2, b.Y+(b.H-int(ink.Size))/2
	p.write(shown, x, y, ink, opacity)
	if p.Watch != nil {
		capitals := Box{X: x, Y: y, W: width + slant, H: int(ink.Size)}
		p.report(words, cut, b, capitals.Inset(0, -typeface.Overhang(shown, ink.Cut)))
	}
	if p.WarmingUp && bytes.ContainsAny(shown, "0123456789") {
		p.WarmUpLetters("0123456789", ink)
		p.write(p.Number(1000), 0, 0, ink, 1)
	}
	return width
}

// Pair draws a name at the left of a box and its value at the right.
func (p Pen) Pair(name, value Text, b Box, nameInk, valueInk art.Ink) {
	room := max(b.W-p.Width(name, nameInk)-p.U(4), b.W/2)
	taken := p.Label(value, Box{X: b.Right() - room, Y: b.Y, W: room, H: b.H}, valueInk, Right)
	if taken > 0 {
		b.W -= taken + p.U(3)
	}
	p.Label(name, b, nameInk, Left)
}

// fitting is how many bytes of a text fit in a width.
func (p Pen) fitting(words Text, ink art.Ink, width int) int {
	width += ink.Gap()
	for i := 0; i < len(words); {
		piece, size := p.Theme.Face.Next(words[i:], p.reading())
		width -= p.Theme.Face.Advance(piece, ink.Cut)
		if width < 0 {
			return i
		}
		i += size
	}
	return len(words)
}

// Cells draws a line with each character in a cell of one width, from the top-left corner of a box.
func (p Pen) Cells(words Text, b Box, cell int, ink art.Ink) {
	x := b.X
	for rest := words; len(rest) > 0; {
		piece, size := p.Theme.Face.Next(rest, p.reading())
		advance, taken := p.Theme.Face.Advance(piece, ink.Cut), cell
		if typeface.Borrowed(piece) {
			taken = max(cell, advance)
		}
		p.write(rest[:size], x+(taken-advance)/2, b.Y, ink, 1)
		x, rest = x+taken, rest[size:]
	}
	p.report(words, false, b, Box{X: b.X, Y: b.Y, W: x - b.X, H: int(ink.Size)})
}
