// Package picture reads a theme's pictures by their content, at the size that is wanted and in bounded memory.
package picture

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"runtime/debug"

	"bitfall/arcade/text"
	"bitfall/assets/paint"
)

// Limits on a picture.
const (
	MaxSide = 8192
	// maxMemory, in bytes, is for a picture that must be decoded whole. A progressive JPEG of 24 megapixels fits.
	maxMemory = 192 << 20
	// largeMemory is as much as is worth handing back to the system at once.
	largeMemory = 8 << 20
)

// Refusal is why a picture cannot be used.
type Refusal struct{ text.Message }

func (r Refusal) Error() string { return r.String() }

func refuse(id text.ID, args ...text.Arg) error { return Refusal{text.New(id, args...)} }

// Picture is a file whose header is sound. Its pixels have not been read yet.
type Picture struct {
	file *io.SectionReader
	layout
	orientation orientation
}

// layout is what a format's header tells.
type layout struct {
	// stored is the size before any turn that the camera asks for.
	stored image.Point
	// memory is about what decoding takes, in bytes.
	memory int
	// decode hands over the rows from the top, in one piece or several.
	decode func(file io.Reader, rows func(image.Image)) error
	// doubtful says that the file does not end as it should.
	doubtful bool
}

// Inspect reads a file's header. Every error is a Refusal.
func Inspect(file *io.SectionReader) (_ *Picture, err error) {
	defer explain(&err)
	format, err := recognise(file)
	if err != nil {
		return nil, err
	}
	p := &Picture{file: file}
	if p.layout, err = format.inspect(file); err != nil {
		return nil, err
	}
	width, height := text.Digits("width", p.stored.X), text.Digits("height", p.stored.Y)
	switch {
	case min(p.stored.X, p.stored.Y) < 1:
		return nil, errors.New("no pixels")
	case max(p.stored.X, p.stored.Y) > MaxSide:
		return nil, refuse("theme.picture.too_wide", width, height, text.Digits("limit", MaxSide))
	case p.memory > maxMemory:
		return nil, refuse("theme.picture.too_costly", width, height, text.Number("megabytes", p.memory>>20))
	}
	p.orientation = readOrientation(from(file, 0), format.metadata)
	return p, nil
}

// explain turns a decoder's error or panic into a Refusal. It must be deferred.
func explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
	switch {
	case *err == nil, errors.As(*err, new(Refusal)):
	case errors.Is(*err, io.EOF), errors.Is(*err, io.ErrUnexpectedEOF):
		*err = refuse("theme.picture.cut_short")
	default:
		*err = refuse("theme.picture.damaged", text.Word("detail", (*err).Error()))
	}
}

// Size is that of the picture the right way up.
func (p *Picture) Size() image.Point { return p.orientation.size(p.stored) }

// Doubtful reports whether the file looks cut short, which only Fill can tell for certain.
func (p *Picture) Doubtful() bool { return p.doubtful }

// Fill returns the picture the right way up, scaled to cover a size and cropped about its middle.
// Crisp keeps its pixels square-edged when it grows. Every error is a Refusal, that of an ended context too.
func (p *Picture) Fill(ctx context.Context, size image.Point, crisp bool) (_ *image.RGBA, err error) {
	defer explain(&err)
	size = p.orientation.size(size)
	crop := image.Pt(
		max(min(p.stored.X, p.stored.Y*size.X/size.Y), 1),
		max(min(p.stored.Y, p.stored.X*size.Y/size.X), 1))
	factor := max(min(crop.X/size.X, crop.Y/size.Y), 1)
	small := reducer{from: image.Rectangle{Max: crop}.Add(p.stored.Sub(crop).Div(2)), factor: factor}
	p.releaseMemory()
	err = p.decode(bufio.NewReaderSize(interruptible{ctx, from(p.file, 0)}, 64<<10), func(rows image.Image) {
		p.releaseMemory()
		small.add(rows)
	})
	p.releaseMemory()
	if err != nil {
		return nil, err
	}
	img := small.result
	if img.Rect.Size() != size {
		img = image.NewRGBA(image.Rectangle{Max: size})
		paint.Scale(img, img.Rect, small.result, small.result.Rect, crisp)
	}
	return p.orientation.apply(img), nil
}

// releaseMemory frees what is finished with, around a large decoding. Left alone, the heap would double first.
func (p *Picture) releaseMemory() {
	if p.memory > largeMemory {
		debug.FreeOSMemory()
	}
}

// from reads a file from an offset on, whatever else is reading it.
func from(file *io.SectionReader, offset int64) *io.SectionReader {
	return io.NewSectionReader(file, offset, max(file.Size()-offset, 0))
}

// interruptible stops a decoder whose picture is no longer wanted.
type interruptible struct {
	ctx  context.Context
	file io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.file.Read(into)
}
