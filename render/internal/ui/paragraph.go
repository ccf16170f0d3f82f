package ui

import (
	"bytes"
	"unicode/utf8"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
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
	if space := bytes.LastIndexByte(words[:end+1], ' '); space > 0 {
		end = space
	} else if end == 0 {
		_, end = utf8.DecodeRune(words)
	}
	return words[:end], bytes.TrimLeft(words[end:], " ")
}

// ParagraphHeight is the height of a text wrapped to a width.
func (p Pen) ParagraphHeight(words Text, ink art.Ink, width int) (height int) {
	for ; len(words) > 0; height += LineHeight(int(ink.Size)) {
		_, words = p.breakLine(words, ink, width)
	}
	return height
}

// Paragraph wraps text in the middle of a box. If shrinking is not enough, it shows a page at a time.
func (p Pen) Paragraph(words Text, b Box, ink art.Ink, align Alignment) {
	for p.ParagraphHeight(words, ink, b.W) > b.H && p.CanShrink(ink) {
		ink = Smaller(ink)
	}
	pitch := LineHeight(int(ink.Size))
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
