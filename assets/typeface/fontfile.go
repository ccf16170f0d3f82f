package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Why a file that is a font cannot be used.
var (
	ErrTooIntricate = errors.New("its letters are too intricate to draw in time")
	ErrNoLetters    = errors.New("it has no letter that can be drawn")
)

const (
	outlineEm = 1024
	// maxEdges bounds the time to draw a letter. A plain one has about a hundred.
	maxEdges = 8000
	// The bytes that may be read for one letter. TrueType packs up to 128 points in a byte,
	// and PostScript outlines are read again after each subroutine.
	trueTypeAllowance   = 16 << 10
	postScriptAllowance = 512 << 10
)

// fontFile is a TrueType or OpenType font. It is for one goroutine at a time.
type fontFile struct {
	font   *sfnt.Font
	source *meteredReader
}

// meteredReader stops a letter whose parts are made of parts: a few hundred bytes can describe billions of points.
type meteredReader struct {
	file *bytes.Reader
	// Only reads of the table of outlines count, which runs from start to end.
	start, end      int64
	allowance, left int
}

func newMeteredReader(file []byte) *meteredReader {
	m := &meteredReader{file: bytes.NewReader(file)}
	number := func(at int) int {
		var field [4]byte
		_, _ = m.file.ReadAt(field[:], int64(at)) // What lies outside the file is zero, and sfnt refuses it.
		return int(binary.BigEndian.Uint32(field[:]))
	}
	header := 0
	if bytes.HasPrefix(file, []byte("ttcf")) {
		header = number(12)
	}
	// Each table has a record of four numbers: its name, checksum, offset and length.
	const glyf, cff, otto = 0x676C7966, 0x43464620, 0x4F54544F
	outlines, allowance := glyf, trueTypeAllowance
	if number(header) == otto {
		outlines, allowance = cff, postScriptAllowance
	}
	for table := range number(header+4) >> 16 {
		if record := header + 12 + 16*table; number(record) == outlines {
			m.start, m.end = int64(number(record+8)), int64(number(record+8)+number(record+12))
		}
	}
	// Opening a font can measure two letters.
	m.allowance, m.left = allowance, 2*allowance
	return m
}

func (m *meteredReader) ReadAt(into []byte, offset int64) (int, error) {
	const leastCost = 8
	if offset >= m.start && offset < m.end {
		m.left -= max(len(into), leastCost)
	}
	if m.left < 0 {
		return 0, ErrTooIntricate
	}
	return m.file.ReadAt(into, offset)
}

// catch turns a panic over a damaged font into an error. It must be deferred.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

func openFont(file []byte) (_ *fontFile, err error) {
	defer catch(&err)
	f := &fontFile{source: newMeteredReader(file)}
	collection, err := sfnt.ParseCollectionReaderAt(f.source)
	if err != nil {
		return nil, err
	}
	if f.font, err = collection.Font(0); err != nil {
		return nil, err
	}
	return f, nil
}

// check refuses a font whose plain letters are too intricate, or which has no letter in any script.
func (f *fontFile) check() error {
	drawable := false
	for r := '!'; r <= '~' || !drawable && r <= math.MaxUint16; r++ {
		glyph, err := f.outline(r)
		if errors.Is(err, ErrTooIntricate) {
			return err
		}
		drawable = drawable || glyph != nil && len(glyph.stretches) > 0
	}
	if !drawable {
		return ErrNoLetters
	}
	return nil
}

// outline returns nil if there is no font, or it has no such letter, or that cannot be read.
func (f *fontFile) outline(r rune) (_ *outlineGlyph, err error) {
	if f == nil {
		return nil, nil
	}
	defer catch(&err)
	f.source.left = f.source.allowance
	var buffer sfnt.Buffer
	em := fixed.I(outlineEm)
	index, err := f.font.GlyphIndex(&buffer, r)
	if err != nil || index == 0 {
		return nil, err
	}
	advance, err := f.font.GlyphAdvance(&buffer, index, em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	capital := 0.7 * float32(em)
	if metrics, err := f.font.Metrics(&buffer, em, font.HintingNone); err == nil && metrics.CapHeight > em/4 {
		capital = float32(metrics.CapHeight)
	}
	segments, err := f.font.LoadGlyph(&buffer, index, em, nil)
	if err != nil {
		return nil, err
	}
	edges := flatten(segments[:min(len(segments), maxEdges)], capital)
	if max(len(segments), len(edges)) > maxEdges {
		return nil, ErrTooIntricate
	}
	return newOutline(min(max(float32(advance)/capital, 0), 3), edges), nil
}
