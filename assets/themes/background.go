package themes

import (
	"bytes"
	"context"
	"image"
	"io"
	"sync"

	"bitfall/assets/art"
	"bitfall/assets/themes/folder"
	"bitfall/assets/themes/internal/picture"
)

// Background is a landscape, or a picture in its place.
type Background struct {
	Sky art.Sky
	// File is a picture that is known to decode, or nil. Load sets it, and Open does not.
	File []byte

	onDisk *backgroundFile
}

type backgroundFile struct {
	folder.File
	faults *faultList
	// decoding is shared by a theme's backgrounds, so that their memory does not add up.
	decoding *sync.Mutex
}

// HasPicture reports whether there is a file to ask Picture for.
func (b *Background) HasPicture() bool { return b.File != nil || b.onDisk != nil }

// Picture reads the background's picture, scaled and cropped to fill w by h. It can take seconds.
// It returns nil if there is none, or the context ends, or the file proves unusable, which adds to the theme's Faults.
func (b *Background) Picture(ctx context.Context, w, h int, style art.Style) (img *image.RGBA) {
	fill := func(source *picture.Picture) (err error) {
		img, err = source.Fill(ctx, image.Pt(w, h), style == art.Pixel)
		return err
	}
	switch {
	case b.File != nil:
		if source, err := picture.Inspect(io.NewSectionReader(bytes.NewReader(b.File), 0, int64(len(b.File)))); err == nil {
			_ = fill(source) // A failure leaves no image.
		}
	case b.onDisk != nil:
		b.onDisk.read(ctx, fill)
	}
	if img != nil {
		layOverBlack(img)
	}
	return img
}

// Cover is Picture, with no way to stop it.
func (b *Background) Cover(w, h int, style art.Style) *image.RGBA {
	return b.Picture(context.Background(), w, h, style)
}

// layOverBlack need only set the opacity, as the colours are premultiplied.
func layOverBlack(img *image.RGBA) {
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xFF
	}
}

// read reports whether the work succeeded.
func (f *backgroundFile) read(ctx context.Context, work func(*picture.Picture) error) bool {
	f.decoding.Lock()
	defer f.decoding.Unlock()
	err := withPicture(f.File, work)
	if err != nil && ctx.Err() == nil {
		f.faults.add(f.Name, reasonOf(err))
	}
	return err == nil
}

// try decodes all of a picture, and keeps none of it.
func try(source *picture.Picture) error {
	_, err := source.Fill(context.Background(), image.Pt(1, 1), false)
	return err
}

// try reports whether the background has a picture on disk that decodes.
func (b *Background) try() bool { return b.onDisk != nil && b.onDisk.read(context.Background(), try) }

// readIn moves a picture that decodes from the disk to File.
func (b *Background) readIn() {
	if b.try() {
		var err error
		if b.File, err = b.onDisk.Read(folder.MaxFileSize); err != nil {
			b.onDisk.faults.add(b.onDisk.Name, reasonOf(err))
		}
	}
	b.onDisk = nil
}
