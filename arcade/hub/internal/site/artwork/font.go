package artwork

import (
	"encoding/binary"
	"image"
	"maps"
	"math/bits"
	"slices"
	"unicode"

	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

const (
	// Letters are traced at a capital height of tracedSize pixels, each of unitsPerPixel font units.
	tracedSize, unitsPerPixel = 175, 4
	unitsPerEm                = 1000
	ascent, descent           = 950, -250
	// These bound every glyph.
	widest, mostPoints, mostContours = 2000, 1000, 32
)

// Font is the game's stroke face as a TrueType file, with the letters of the Latin languages that ship.
func Font() []byte {
	face, cut := typeface.New(), typeface.Cut{Size: tracedSize, Weight: typeface.Bold}
	letters := []rune{}
	for r := ' '; r <= 'ÿ'; r++ {
		if r <= '~' || r == '\u00a0' || r == '¡' || r == '¿' || r >= 'À' && unicode.IsLetter(r) {
			letters = append(letters, r)
		}
	}
	letters = append(letters, 'Œ', 'œ', '’', '\u202f')

	// Glyph 0 is for a missing letter, and is empty.
	var glyphs []byte
	offsets, metrics := long(0, 0), short(unitsPerEm/2, 0)
	for _, r := range letters {
		advance := face.Advance(r, cut)
		field := paint.NewField(image.Rect(-tracedSize/4, -tracedSize/2, advance+tracedSize/4, tracedSize*3/2), 1)
		face.Trace(field, r, cut.Gap()/2, 0, cut)
		data, left := glyph(outlines(field))
		glyphs = append(glyphs, data...)
		offsets = append(offsets, long(len(glyphs))...)
		metrics = append(metrics, short(advance*unitsPerPixel, left)...)
	}
	tables := headers(len(letters) + 1)
	tables["glyf"], tables["loca"], tables["hmtx"], tables["cmap"] = glyphs, offsets, metrics, characterMap(letters)
	return pack(tables)
}

// glyph encodes outlines of straight lines, and gives their left edge.
func glyph(outlines [][]image.Point) (data []byte, left int) {
	if len(outlines) == 0 {
		return nil, 0
	}
	const onCurve = 1
	var ends, xs, ys []int
	for _, outline := range outlines {
		for _, p := range outline {
			xs, ys = append(xs, p.X*unitsPerPixel), append(ys, (tracedSize-p.Y)*unitsPerPixel)
		}
		ends = append(ends, len(xs)-1)
	}
	steps := func(values []int) (data []byte) {
		last := 0
		for _, value := range values {
			data, last = append(data, short(value-last)...), value
		}
		return data
	}
	data = slices.Concat(short(len(ends), slices.Min(xs), slices.Min(ys), slices.Max(xs), slices.Max(ys)),
		short(ends...), short(0), slices.Repeat([]byte{onCurve}, len(xs)), steps(xs), steps(ys))
	return padded(data), slices.Min(xs)
}

// headers are the tables that depend only on the number of glyphs. Their fields are in the OpenType specification.
func headers(glyphs int) map[string][]byte {
	const version1, magic, bold, capHeight = 1 << 16, 0x5F0F3CF5, 700, tracedSize * unitsPerPixel
	name := short('B', 'i', 't', 'f', 'a', 'l', 'l')
	return map[string][]byte{
		"head": slices.Concat(long(version1, version1, 0, magic), short(3, unitsPerEm), make([]byte, 16),
			short(-widest, -widest, widest, widest, 0, 8, 2, 1, 0)),
		"hhea": slices.Concat(long(version1), short(ascent, descent, 0, widest, 0, 0, widest, 1), make([]byte, 14),
			short(glyphs)),
		"maxp": slices.Concat(long(version1), short(glyphs, mostPoints, mostContours, 0, 0, 2), make([]byte, 16)),
		"OS/2": slices.Concat(short(2, 600, bold, 5), make([]byte, 54), short(0x40, ' ', 0x202f, ascent, descent, 0,
			ascent, -descent), long(1, 0), short(500, capHeight, 0, ' ', 1)),
		"name": slices.Concat(short(0, 1, 18, 3, 1, 0x409, 1, len(name), 0), name),
		"post": slices.Concat(long(3*version1, 0), short(-120, 70), make([]byte, 20)),
	}
}

// characterMap is in format 12, with a group for each letter.
func characterMap(letters []rune) []byte {
	table := slices.Concat(short(0, 1, 3, 10), long(12), short(12, 0), long(16+12*len(letters), 0, len(letters)))
	for i, r := range letters {
		table = append(table, long(int(r), int(r), i+1)...)
	}
	return table
}

func pack(tables map[string][]byte) []byte {
	const headerSize, entrySize = 12, 16
	power := bits.Len(uint(len(tables))) - 1
	directory := slices.Concat(long(1<<16),
		short(len(tables), entrySize<<power, power, entrySize*len(tables)-entrySize<<power))
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table, sum := padded(tables[tag]), uint32(0)
		for word := range slices.Chunk(table, 4) {
			sum += binary.BigEndian.Uint32(word)
		}
		directory = binary.BigEndian.AppendUint32(append(directory, tag...), sum)
		directory = append(directory, long(headerSize+entrySize*len(tables)+len(body), len(tables[tag]))...)
		body = append(body, table...)
	}
	return append(directory, body...)
}

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func short(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func long(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data
}
