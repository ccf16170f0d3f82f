package scene

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// typeSizes are capital heights in pixels. At 240 lines the first three are all the pixel face.
type typeSizes struct{ tiny, small, body, large, big, huge int }

type alignment uint8

const (
	left alignment = iota
	centre
	right
)

// size is the capital height to use for a height in units.
func (s *Scene) size(units float32) int { return usableSize(s.u(units)) }

func usableSize(pixels int) int {
	if pixels < typeface.StrokeSize-1 {
		return typeface.PixelSize
	}
	return max(pixels, typeface.StrokeSize)
}

// plain is the ink for sentences.
func (s *Scene) plain(size int, colour paint.Color) art.Ink {
	return art.Ink{Cut: typeface.Cut{Size: int16(size), Weight: typeface.Regular}, Top: colour, Bottom: colour, Style: s.theme.Style}
}

// strong is the ink for labels and figures.
func (s *Scene) strong(size int, colour paint.Color) art.Ink {
	ink := s.plain(size, colour)
	ink.Weight, ink.Finish = typeface.Bold, art.Shadowed
	if size >= s.sizes.large {
		ink.Top, ink.Bottom = colour.Lit(0.55), colour.Lit(-0.08)
	}
	return ink
}

// display is the ink for headlines, which label sets in capitals. It reads over anything.
func (s *Scene) display(size int, colour paint.Color) art.Ink {
	return art.Ink{
		Cut: typeface.Cut{Size: int16(size), Weight: typeface.Heavy, Italic: true},
		Top: colour.Lit(0.75), Bottom: colour, Finish: art.Embossed, Style: s.theme.Style,
	}
}

func (s *Scene) width(text string, ink art.Ink) int { return s.theme.Face.Width(text, ink.Cut) }

// lineHeight is the pitch of lines of text.
func lineHeight(size int) int { return size*8/5 - 1 }

// smaller is the next size down. Sizes come in steps, which keeps the number of sprites small.
func smaller(ink art.Ink) art.Ink {
	if ink.Size <= typeface.StrokeSize {
		ink.Size, ink.Narrow = typeface.PixelSize, false
	} else {
		ink.Size = max(ink.Size*6/7, typeface.StrokeSize)
	}
	return ink
}

func (s *Scene) canShrink(ink art.Ink) bool {
	return ink.Size > typeface.PixelSize && int(smaller(ink).Size) >= s.u(3.8)
}

// fitted shrinks an ink until a text is no wider than width, or as far as stays legible.
func (s *Scene) fitted(text string, ink art.Ink, width int) art.Ink {
	for s.width(text, ink)+scale(int(ink.Size), ink.Slant()) > width && s.canShrink(ink) {
		ink = smaller(ink)
	}
	return ink
}

// write draws text with the top-left corner of its first capital at x, y, and returns where it ends.
func (s *Scene) write(text string, x, y int, ink art.Ink, opacity float32) int {
	for _, r := range text {
		if r != ' ' {
			s.canvas.Fade(s.letters.Get(s.canvas, art.Letter{Face: s.theme.Face, Rune: r, Ink: ink}), x, y, opacity)
		}
		x += s.theme.Face.Advance(r, ink.Cut)
	}
	return x
}

// label draws one line in a box, shrunk or cut short to fit. It returns the width that it took.
func (s *Scene) label(text string, b box, ink art.Ink, align alignment) int {
	return s.fadedLabel(text, b, ink, align, 1)
}

func (s *Scene) fadedLabel(text string, b box, ink art.Ink, align alignment, opacity float32) int {
	if text == "" || b.W <= 0 {
		return 0
	}
	if text = norm.NFC.String(text); ink.Italic {
		text = s.upper(text)
	}
	ink = s.fitted(text, ink, b.W)
	width, ellipsis := s.width(text, ink), ""
	if width > b.W {
		ellipsis = "…"
		text = text[:s.fitting(text, ink, b.W-s.width(ellipsis, ink)-ink.Gap())]
		width = s.width(text, ink) + ink.Gap() + s.width(ellipsis, ink)
	}
	x, y := b.X+(b.W-width-scale(int(ink.Size), ink.Slant()))*int(align)/2, b.Y+(b.H-int(ink.Size))/2
	s.write(ellipsis, s.write(text, x, y, ink, opacity), y, ink, opacity)
	s.rehearseFigures(text, ink)
	return width
}

// pair draws a name at the left of a box and its value at the right.
func (s *Scene) pair(name, value string, b box, nameInk, valueInk art.Ink) {
	room := max(b.W-s.width(name, nameInk)-s.u(4), b.W/2)
	if taken := s.label(value, box{X: b.Right() - room, Y: b.Y, W: room, H: b.H}, valueInk, right); taken > 0 {
		b.W -= taken + s.u(3)
	}
	s.label(name, b, nameInk, left)
}

// fitting is how many bytes of a text fit in a width.
func (s *Scene) fitting(text string, ink art.Ink, width int) int {
	width += ink.Gap()
	for i, r := range text {
		if width -= s.theme.Face.Advance(r, ink.Cut); width < 0 {
			return i
		}
	}
	return len(text)
}

// breakLine splits off the first line, between words if it can.
func (s *Scene) breakLine(text string, ink art.Ink, width int) (line, rest string) {
	end := s.fitting(text, ink, width)
	if newline := strings.IndexByte(text[:end], '\n'); newline >= 0 {
		return text[:newline], text[newline+1:]
	}
	if end == len(text) {
		return text, ""
	}
	// A run of spaces divides hints, so it is the best place to break.
	if wide := strings.LastIndex(text[:end+1], "  "); wide > end/3 {
		return strings.TrimRight(text[:wide], " ·"), strings.TrimLeft(text[wide:], " ·")
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
		end = space
	} else if end == 0 {
		_, end = utf8.DecodeRuneInString(text)
	}
	return text[:end], strings.TrimLeft(text[end:], " ")
}

// paragraphHeight is the height of a text wrapped to a width.
func (s *Scene) paragraphHeight(text string, ink art.Ink, width int) (height int) {
	for ; text != ""; height += lineHeight(int(ink.Size)) {
		_, text = s.breakLine(text, ink, width)
	}
	return height
}

// paragraph wraps text in the middle of a box. If shrinking is not enough, it shows a page at a time.
func (s *Scene) paragraph(text string, b box, ink art.Ink, align alignment) {
	for s.paragraphHeight(text, ink, b.W) > b.H && s.canShrink(ink) {
		ink = smaller(ink)
	}
	pitch := lineHeight(int(ink.Size))
	lines, perPage := s.paragraphHeight(text, ink, b.W)/pitch, max(b.H/pitch, 1)
	if lines == 0 {
		return
	}
	const ticksPerPage = 3 * engine.TicksPerSecond
	first := s.view.Age / ticksPerPage % ((lines + perPage - 1) / perPage) * perPage
	b = b.Centred(b.W, min(lines, perPage)*pitch)
	for i := 0; text != "" && i < first+perPage; i++ {
		var line string
		if line, text = s.breakLine(text, ink, b.W); i >= first {
			s.label(line, b.CutTop(pitch).Inset(-scale(int(ink.Size), ink.Slant()), 0), ink, align)
		}
	}
}

// The methods below make strings without allocating. They share one buffer, which the next Draw reuses.

func (s *Scene) since(start int) string {
	return unsafe.String(unsafe.SliceData(s.figures[start:]), len(s.figures)-start)
}

func (s *Scene) join(parts ...string) string {
	start := len(s.figures)
	for _, part := range parts {
		s.figures = append(s.figures, part...)
	}
	return s.since(start)
}

func (s *Scene) upper(text string) string {
	start := len(s.figures)
	for _, r := range text {
		s.figures = utf8.AppendRune(s.figures, unicode.ToUpper(r))
	}
	return s.since(start)
}

func (s *Scene) number(n int) string {
	start := len(s.figures)
	s.figures = strconv.AppendInt(s.figures, int64(n), 10)
	return s.since(start)
}

// grouped has a comma between thousands.
func (s *Scene) grouped(n int) string {
	if n < 1000 {
		return s.number(n)
	}
	return s.join(s.grouped(n/1000), ",", s.number(1000 + n%1000)[1:])
}

// hundredths writes 205 as "2.05".
func (s *Scene) hundredths(n int) string {
	return s.join(s.number(n/100), ".", s.number(100 + n%100)[1:])
}

// clock is minutes and seconds, and hundredths too if precise.
func (s *Scene) clock(ticks int, precise bool) string {
	seconds := ticks / engine.TicksPerSecond
	text := s.join(s.number(seconds/60), ":", s.number(100 + seconds%60)[1:])
	if !precise {
		return text
	}
	return s.join(text, ".", s.number(100 + ticks%engine.TicksPerSecond*100/engine.TicksPerSecond)[1:])
}
