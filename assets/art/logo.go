package art

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// GameName is the name that has a wordmark of its own.
const GameName = "BITFALL"

// Logo is a name in extruded metal letters, as large as fits in W by H. Its anchor is its middle.
type Logo struct {
	// Picture replaces the drawing, if it is set.
	Picture *Picture
	Face    *typeface.Face
	Name    string
	Region  typeface.Region
	W, H    int
	// Cool and Warm are the two metals, and Bits the colours of the falling blocks.
	Cool, Warm paint.Color
	Bits       [Tiles]paint.Color
	Style      Style
}

// word is a run of letters in one metal, on one baseline.
type word struct {
	text  string
	at    image.Point
	metal paint.Color
}

// Paint draws the logo.
func (l Logo) Paint() *image.RGBA {
	img := image.NewRGBA(image.Rect(-l.W/2, -l.H/2, l.W-l.W/2, l.H-l.H/2))
	name := norm.NFC.String(strings.TrimSpace(l.Name))
	name = strings.ToUpper(strings.NewReplacer("ß", "ss", "\u3000", " ").Replace(name))
	switch {
	case l.Picture != nil:
		from := l.Picture.Bounds()
		w := min(l.W, l.H*from.Dx()/from.Dy())
		h := w * from.Dy() / from.Dx()
		paint.Scale(img, image.Rect(-w/2, -h/2, w-w/2, h-h/2), l.Picture.Image, from, l.Style.crisp())
	case name == GameName:
		l.paintWordmark(img)
	default:
		l.paintName(img, name)
	}
	return img
}

func posterCut(size int) typeface.Cut {
	return typeface.Cut{Size: int16(max(size, typeface.PixelSize)), Weight: typeface.Poster, Italic: true}
}

// paintWordmark has a long piece for its I, and the letters of FALL dropping away under trails of bits.
func (l Logo) paintWordmark(img *image.RGBA) {
	size := min(l.H*100/205, l.W*100/(l.Face.Width(GameName, posterCut(100))+75))
	cut := posterCut(size)
	size = int(cut.Size)
	x, top := -l.Face.Width(GameName, cut)/2-size/10, -size*62/100
	var words []word
	var slot image.Point
	for i, r := range GameName {
		w := word{string(r), image.Pt(x, top+max(i-2, 0)*size*8/100), l.Cool}
		if i >= len("BIT") {
			w.metal = l.Warm
			l.paintTrail(img, w, cut, i)
		}
		if r == 'I' {
			slot = w.at
		}
		words = append(words, w)
		x += l.Face.Advance(r, cut)
	}
	l.paintWords(img, words, cut)
	if size >= 2*typeface.StrokeSize {
		l.paintLongPiece(img, slot, cut)
	}
}

// paintTrail stacks ever smaller bits over a falling letter.
func (l Logo) paintTrail(img *image.RGBA, w word, cut typeface.Cut, seed int) {
	size := float32(cut.Size)
	pitch := size / 7.5
	columns := int(float32(l.Face.Width(w.text, cut))/pitch + 0.5)
	if w.text == "L" {
		columns = 2
	}
	for column := range columns {
		rows := int(float32(seed-1)*0.6 + 2.2*paint.Noise(seed, column))
		for row := range rows {
			left := 1 - float32(row)/float32(rows+1)
			y := float32(w.at.Y) - size*0.09 - (float32(row)+0.5)*pitch
			x := float32(w.at.X) + (float32(column)+0.5)*pitch + cut.Slant()*(float32(w.at.Y)+size-y)
			colour := l.Bits[0].Mix(l.Warm, left*left).Faded(0.35 + left)
			bit := leaning(x, y, pitch*0.42*left, pitch*0.42*left, cut.Slant(), colour.Lit(0.3), colour)
			bit.Paint(img, l.Style.crisp())
		}
	}
}

func leaning(x, y, halfW, halfH, slant float32, top, bottom paint.Color) paint.Quad {
	lean := slant * halfH
	return paint.Quad{Top: top, Bottom: bottom, Corners: [4]paint.Point{
		{X: x - halfW + lean, Y: y - halfH}, {X: x + halfW + lean, Y: y - halfH},
		{X: x + halfW - lean, Y: y + halfH}, {X: x - halfW - lean, Y: y + halfH},
	}}
}

// paintLongPiece covers the stem of the I with four blocks.
func (l Logo) paintLongPiece(img *image.RGBA, at image.Point, cut typeface.Cut) {
	size, width := float32(cut.Size), float32(l.Face.Width("I", cut))
	block := Block{Color: l.Bits[0], Size: int32(size/4 + 0.5), State: Live, Style: l.Style}
	shade, side := block.gem, float32(block.Size)
	if l.Style == Pixel || block.Size < 12 {
		shade = block.pixelled
	}
	paint.Shade(img, image.Rect(at.X-1, at.Y, at.X+int(width+size/2), at.Y+int(size)), func(x, y float32) paint.Color {
		y -= float32(at.Y)
		x -= float32(at.X) + cut.Slant()*(size-y)
		down := y / size * 4
		cover := paint.Cover(paint.Abs(x-width/2)-width/2-0.3, l.Style.crisp())
		return shade(min(max(x/width, 0), 0.99)*side, (down-float32(int(down)))*side).Faded(cover)
	})
}

// paintName sets any other name on up to three lines, over a row of blocks.
func (l Logo) paintName(img *image.RGBA, name string) {
	// The pitch is in hundredths of the size. Marks above and below the letters need more.
	spacing, headroom := 150, 55
	if strings.ContainsFunc(name, func(r rune) bool {
		return unicode.In(r, unicode.Mn, unicode.Arabic) && !unicode.In(r, unicode.Inherited)
	}) {
		spacing, headroom = 180, 80
	}
	var lines []string
	size := -1
	for count := 1; count <= 3; count++ {
		split, widest := l.balance(name, count)
		if fit := min(l.W*100/(widest+70), l.H*100/(len(split)*spacing+headroom)); fit > size*11/10 {
			lines, size = split, fit
		}
	}
	cut := posterCut(size)
	size = int(cut.Size)
	pitch := size * spacing / 100
	y, width := -(len(lines)*pitch-size*(spacing-100)/100)/2-size/10, 0
	var words []word
	for i, line := range lines {
		w := l.width(line, cut)
		words = append(words, word{line, image.Pt(-w/2-size/10, y), l.Warm})
		if i < len(lines)-1 {
			words[i].metal = l.Cool
		}
		y, width = y+pitch, max(width, w)
	}
	l.paintWords(img, words, cut)
	step := float32(size) / 5
	count := int(float32(width) / step / 2)
	for i := -count; i <= count; i++ {
		half := step * 0.42 * (1 - 0.75*paint.Abs(float32(i))/float32(count+1))
		colour := l.Bits[(i+count)/2%(Tiles-1)]
		bit := leaning(float32(i)*step-step/2, float32(y)-step*0.5, half, half, cut.Slant(), colour.Lit(0.4), colour)
		bit.Paint(img, l.Style.crisp())
	}
}

func (l Logo) pieces(text string) []rune {
	return l.Face.AppendLine(nil, []byte(text), typeface.Reading{Region: l.Region})
}

func (l Logo) width(text string, cut typeface.Cut) int { return l.Face.Span(l.pieces(text), cut) }

// balance breaks a name between words into at most count lines, and gives the widest at size 100.
func (l Logo) balance(name string, count int) (lines []string, widest int) {
	lines, widest = []string{name}, l.width(name, posterCut(100))
	if count == 1 {
		return lines, widest
	}
	for _, i := range l.breaks(name, count) {
		rest, width := l.balance(strings.TrimPrefix(name[i:], " "), count-1)
		if width = max(width, l.width(name[:i], posterCut(100))); width < widest {
			lines, widest = append([]string{name[:i]}, rest...), width
		}
	}
	return lines, widest
}

// breaks are where the first of count lines may end: at any space or, in a long name with none, near an even share.
func (l Logo) breaks(name string, count int) (offsets []int) {
	const longName, near = 14, 15 // in characters, and in bytes
	anywhere := !strings.Contains(name, " ") && utf8.RuneCountInString(name) > longName
	text := []byte(name)
	for i := 0; i < len(text); {
		before, _ := utf8.DecodeLastRune(text[:i])
		after, _ := utf8.DecodeRune(text[i:])
		even := i > 0 && max(i-len(text)/count, len(text)/count-i) <= near
		if after == ' ' || anywhere && even && typeface.BreaksBetween(before, after) {
			offsets = append(offsets, i)
		}
		_, size := l.Face.Next(text[i:], typeface.Reading{Region: l.Region})
		i += size
	}
	return offsets
}

// paintWords lays down every word's slab before any face, so that neighbours merge into one casting.
func (l Logo) paintWords(img *image.RGBA, words []word, cut typeface.Cut) {
	size := int(cut.Size)
	c := casting{
		size: float32(size), outline: float32(max(size/20, 1)), keyline: float32(max(size/60, 1)),
		depth: max(size/8, 1), style: l.Style,
	}
	fields, slabs := make([]*paint.Field, len(words)), make([]*paint.Field, len(words))
	reach := int(c.outline+c.keyline) + 2
	for i, w := range words {
		bounds := image.Rect(-reach, -size/2-reach, l.width(w.text, cut)+size/3+reach, size+size/2+reach).Add(w.at)
		if strings.Contains(GameName, w.text) { // No accents or tails to leave room for.
			bounds.Min.Y, bounds.Max.Y = w.at.Y-reach, w.at.Y+size+c.depth+reach
		}
		fields[i] = paint.NewField(bounds, float32(reach))
		x := w.at.X
		for _, r := range l.pieces(w.text) {
			l.Face.Trace(fields[i], r, x, w.at.Y, cut)
			x += l.Face.Advance(r, cut)
		}
		slabs[i] = fields[i].Swept(c.depth)
		slabs[i].Paint(img, c.outline+c.keyline, l.Style.crisp(), w.metal.Lit(0.25))
	}
	for i, w := range words {
		slabs[i].Paint(img, c.outline, l.Style.crisp(), w.metal.Mix(paint.RGB(0x2A1470), 0.8).Lit(-0.75))
	}
	for i, w := range words {
		c.paintFace(img, fields[i], slabs[i], w)
	}
}

// casting is the measures of a logo's letters, in pixels.
type casting struct {
	size, outline, keyline float32
	depth                  int
	style                  Style
}

func (c casting) paintFace(img *image.RGBA, field, slab *paint.Field, w word) {
	crisp, bevel := c.style.crisp(), max(int(c.size/36), 1)
	wall := w.metal.Mix(paint.RGB(0x8A1E9C), 0.45)
	for y := field.Rect.Min.Y; y < field.Rect.Max.Y; y++ {
		metal := c.metal(w.metal, (float32(y-w.at.Y)+0.5)/c.size)
		for x := field.Rect.Min.X; x < field.Rect.Max.X; x++ {
			side := slab.At(x, y)
			if side >= 0.5 {
				continue
			}
			d := field.At(x, y)
			if d > -0.5 {
				paint.Dot(img, x, y, wall.Lit(-0.2-0.3*d/field.Reach).Faded(paint.Cover(side, crisp)))
			}
			if d >= 0.5 {
				continue
			}
			lit := paint.Cover(field.At(x+bevel/2, y+bevel), crisp) - paint.Cover(field.At(x-bevel/2, y-bevel), crisp)
			face := metal
			if lit != 0 {
				face = metal.Lit(lit*0.3 + paint.Greater(lit, 0)*0.5)
			}
			paint.Dot(img, x, y, face.Faded(paint.Cover(d, crisp)))
		}
	}
}

// metal mirrors a sky above a horizon and the ground below it.
func (c casting) metal(base paint.Color, down float32) paint.Color {
	const horizon = 0.54
	switch c.style {
	case Flat:
		return base
	case Pixel:
		down = (float32(int(down*8)) + 0.5) / 8
	case Glossy:
	}
	if down < horizon {
		return base.Lit(0.92).Mix(base.Lit(0.1), down/horizon)
	}
	deep := base
	deep.G = uint8(float32(deep.G) * 0.6)
	return deep.Lit(-0.08).Mix(base.Lit(0.35), (down-horizon)/(1-horizon))
}
