package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/sfnt"

	"bitfall/assets/paint"
)

// table returns a font's table of some name, in place.
func table(file []byte, name string) []byte {
	_, record, _ := bytes.Cut(file, []byte(name))
	return file[binary.BigEndian.Uint32(record[4:]):][:binary.BigEndian.Uint32(record[8:])]
}

// nestedFont has an A that is made of eight Bs, each of eight Cs, and so on to G: 262,144 copies in all.
func nestedFont(t *testing.T) []byte {
	file := slices.Clone(gomono.TTF)
	font, err := sfnt.Parse(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range "ABCDEF" {
		index, _ := font.GlyphIndex(nil, r)
		glyph := table(file, "glyf")[binary.BigEndian.Uint32(table(file, "loca")[4*index:]):]
		const positioned, more = 0x02, 0x20
		parts := bytes.Repeat([]byte{0, positioned | more, 0, byte(index + 1), 0, 0}, 8)
		parts[len(parts)-5] = positioned
		copy(glyph, slices.Concat([]byte{0xFF, 0xFF}, make([]byte, 8), parts))
	}
	return file
}

func TestFontsThatCannotBeDrawnAreRefused(t *testing.T) {
	if _, err := Parse(nestedFont(t)); !errors.Is(err, ErrTooIntricate) {
		t.Errorf("letters within letters: got %v", err)
	}
	blank := slices.Clone(gomono.TTF)
	clear(table(blank, "loca"))
	if _, err := Parse(blank); !errors.Is(err, ErrNoLetters) {
		t.Errorf("empty letters: got %v", err)
	}
}

func TestSkippingStretchesChangesNoDistance(t *testing.T) {
	file, err := openFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range "@&8g" {
		glyph, _ := file.outline(r)
		all := stretch{low: paint.Point{X: -9, Y: -9}, high: paint.Point{X: 9, Y: 9}}
		for _, s := range glyph.stretches {
			all.edges = append(all.edges, s.edges...)
		}
		for i := range 900 {
			x, y := float32(i%30)/20-0.3, float32(i/30)/18-0.3
			got, _ := glyph.distance(x, y, i%len(glyph.stretches))
			if want, _ := (&outlineGlyph{stretches: []stretch{all}}).distance(x, y, 0); paint.Abs(got-want) > 1e-5 {
				t.Fatalf("%c at %v, %v: got %v, want %v", r, x, y, got, want)
			}
		}
	}
}

// FuzzDamagedFont overwrites part of a good font, and draws with what is left.
func FuzzDamagedFont(f *testing.F) {
	for _, name := range []string{"head", "hhea", "maxp", "cmap", "loca", "glyf", "hmtx", "OS/2"} {
		record := bytes.Index(gomono.TTF, []byte(name))
		f.Add(uint32(record+8), []byte{0, 0, 1, 0})
		f.Add(binary.BigEndian.Uint32(gomono.TTF[record+8:])+18, []byte{0, 1})
	}
	f.Fuzz(func(t *testing.T, offset uint32, damage []byte) {
		file := slices.Clone(gomono.TTF)
		copy(file[int(offset)%len(file):], damage)
		face, err := Parse(file)
		if err != nil {
			return
		}
		for _, r := range "!A0gЖ" {
			cut := Cut{Size: 12}
			picture(face, r, cut)
			if advance := face.Advance(r, cut); advance < 0 || advance > 3*int(cut.Size) {
				t.Errorf("%c is %d pixels wide", r, advance)
			}
		}
	})
}
