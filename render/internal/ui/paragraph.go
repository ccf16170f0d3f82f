package ui

import (
	"bytes"
	"unicode/utf8"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/typeface"
)

// breakLine splits off the first line, between words if it can.
func (p Pen) breakLine(words Text, ink art.Ink, width int) (line, rest Text) {
	end := p.fitting(words, ink, width)
	if newline := bytes.IndexByte(words[:end], '\n'); newline >= 0 {
		return words[:newline], words[newline+1:]
	}
	if end == len(words) {
		return words, nil
	}
	// A run of spaces divides hints, so it is the best place to break.
	if wide := bytes.LastIndex(words[:end+1], []byte("  ")); wide > end/3 {
		return bytes.TrimRight(words[:wide], " ·"), bytes.TrimLeft(words[wide:], " ·")
	}
	if gap := p.lastBreak(words, end); gap > 0 {
		end = gap
	} else if end == 0 {
		_, end = p.Theme.Face.Next(words, p.reading())
	}
	return words[:end], bytes.TrimLeft(words[end:], " ")
}

// lastBreak is the last offset, up to end, at which a line may end. It is 0 if there is none.
func (p Pen) lastBreak(words Text, end int) (last int) {
	// Thai needs a dictionary to find its words, so the space between two phrases is better than any guess.
	const thaiFirst, thaiLast = 0xE00, 0xEFF
	lastSpace := 0
	for i := 0; i <= end; {
		before, _ := utf8.DecodeLastRune(words[:i])
		after, _ := utf8.DecodeRune(words[i:])
		if after == ' ' {
			last, lastSpace = i, i
		} else if typeface.BreaksBetween(before, after) && (lastSpace <= end/3 || after < thaiFirst || after > thaiLast) {
			last = i
		}
		_, size := p.Theme.Face.Next(words[i:], p.reading())
		i += size
	}
	return last
}

// Pitch is the distance between the lines of a text. It is LineHeight, but for scripts that cannot be so small.
func Pitch(words Text, ink art.Ink) int {
	size := int(ink.Size)
	return max(LineHeight(size), size+2*typeface.Overhang(words, ink.Cut)+1)
}

// ParagraphHeight is the height of a text wrapped to a width.
func (p Pen) ParagraphHeight(words Text, ink art.Ink, width int) (height int) {
	for pitch := Pitch(words, ink); len(words) > 0; height += pitch {
		_, words = p.breakLine(words, ink, width)
	}
	return height
}

// Paragraph wraps text in the middle of a box. If shrinking is not enough, it shows a page at a time.
func (p Pen) Paragraph(words Text, b Box, ink art.Ink, align Alignment) {
	for p.ParagraphHeight(words, ink, b.W) > b.H && p.CanShrink(ink) {
		ink = Smaller(ink)
	}
	pitch := Pitch(words, ink)
	lines, perPage := p.ParagraphHeight(words, ink, b.W)/pitch, max(b.H/pitch, 1)
	if lines == 0 {
		return
	}
	const ticksPerPage = 3 * engine.TicksPerSecond
	first := p.Age / ticksPerPage % ((lines + perPage - 1) / perPage) * perPage
	b = b.Centred(b.W, min(lines, perPage)*pitch)
	for i := 0; len(words) > 0 && i < first+perPage; i++ {
		var line Text
		line, words = p.breakLine(words, ink, b.W)
		if i >= first {
			p.Label(line, b.CutTop(pitch).Inset(-Scale(int(ink.Size), ink.Slant()), 0), ink, align)
		}
	}
}
