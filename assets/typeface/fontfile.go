package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"

	shapingfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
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
	// widestGlyph is in capital heights. wideCapital is the share of an em that makes an ideograph look as tall as they.
	widestGlyph = 3
	wideCapital = 0.78
	// maxEdges bounds the time to draw a letter. A plain one has about a hundred.
	maxEdges = 8000
	// The bytes that may be read for one letter. TrueType packs up to 128 points in a byte,
	// and PostScript outlines are read again after each subroutine.
	trueTypeAllowance   = 16 << 10
	postScriptAllowance = 512 << 10
)

// fontFile is a TrueType or OpenType font. It is safe for concurrent use.
type fontFile struct {
	mu   sync.Mutex
	font *sfnt.Font
	// source is nil for a font of the system, which is trusted.
	source *meteredReader
	// content is the whole file, and index the font's place in it.
	content opentype.Resource
	index   int
	// forWide says that the font was chosen for ideographs.
	forWide     bool
	shapingFace *shapingfont.Face
	shaper      shaping.HarfbuzzShaper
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
	f := &fontFile{source: newMeteredReader(file), content: bytes.NewReader(file)}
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
	f.mu.Lock()
	defer f.mu.Unlock()
	defer catch(&err)
	f.renewAllowance()
	index, err := f.font.GlyphIndex(nil, r)
	if err != nil || index == 0 {
		return nil, err
	}
	if isWide(r) {
		return f.glyph(index, wideCapital*float32(fixed.I(outlineEm)))
	}
	return f.glyph(index, f.capital())
}

// capital is the height of a capital, in the units that glyphs are read in.
func (f *fontFile) capital() float32 {
	em := fixed.I(outlineEm)
	if metrics, err := f.font.Metrics(nil, em, font.HintingNone); err == nil && metrics.CapHeight > em/4 {
		return float32(metrics.CapHeight)
	}
	return 0.7 * float32(em)
}

// glyph needs mu.
func (f *fontFile) glyph(index sfnt.GlyphIndex, capital float32) (*outlineGlyph, error) {
	f.renewAllowance()
	var buffer sfnt.Buffer
	em := fixed.I(outlineEm)
	advance, err := f.font.GlyphAdvance(&buffer, index, em, font.HintingNone)
	if err != nil {
		return nil, err
	}
	segments, err := f.font.LoadGlyph(&buffer, index, em, nil)
	if err != nil {
		return nil, err
	}
	edges := flatten(segments[:min(len(segments), maxEdges)], capital)
	if max(len(segments), len(edges)) > maxEdges {
		return nil, ErrTooIntricate
	}
	return newOutline(min(max(float32(advance)/capital, 0), widestGlyph), edges), nil
}

func (f *fontFile) renewAllowance() {
	if f.source != nil {
		f.source.left = f.source.allowance
	}
}
