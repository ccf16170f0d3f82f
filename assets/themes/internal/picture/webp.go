package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"io"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

func inspectWebP(file *io.SectionReader) (layout, error) {
	header, err := webp.DecodeConfig(bufio.NewReader(from(file, 0)))
	if err != nil {
		return layout{}, err
	}
	// Lossless pixels take four bytes. Lossy ones take a byte and a half, and five more for their opacity.
	bytesPerPixel := 5
	if header.ColorModel == color.NYCbCrAModel {
		bytesPerPixel = 7
	}
	var start [21]byte
	_, _ = file.ReadAt(start[:], 0) // DecodeConfig has read further than this.
	const animated = 1 << 1
	switch chunk := string(start[12:16]); {
	case chunk == "VP8 ":
		bytesPerPixel = 2
	case chunk == "VP8X" && start[20]&animated != 0:
		return whole(header, bytesPerPixel, func(r io.Reader) (image.Image, error) { return firstFrame(r, header) }), nil
	}
	return whole(header, bytesPerPixel, decodeWebP), nil
}

// decodeWebP widens a lossy picture's levels. WebP stores them as video does, but image.YCbCr takes them for JPEG's,
// which would show black as grey.
func decodeWebP(file io.Reader) (image.Image, error) {
	img, err := webp.Decode(file)
	planes, lossy := img.(*image.YCbCr)
	if translucent, ok := img.(*image.NYCbCrA); ok {
		planes, lossy = &translucent.YCbCr, true
	}
	if lossy {
		widen(planes.Y, 16, 235)
		widen(planes.Cb, 16, 240)
		widen(planes.Cr, 16, 240)
	}
	return img, err
}

// widen stretches the levels from low to high over all that a byte holds.
func widen(plane []uint8, low, high int) {
	var widened [256]uint8
	for level := range widened {
		widened[level] = uint8(min(max(((level-low)*255+(high-low)/2)/(high-low), 0), 255))
	}
	for i, level := range plane {
		plane[i] = widened[level]
	}
}

// firstFrame wraps the start of an animation as a still picture, which is all that x/image/webp reads.
func firstFrame(file io.Reader, canvas image.Config) (image.Image, error) {
	_, chunks, err := riff.NewReader(file)
	var id riff.FourCC
	var length uint32
	var content io.Reader
	for err == nil && string(id[:]) != "ANMF" {
		id, length, content, err = chunks.Next()
	}
	if err != nil {
		return nil, err
	}
	// The frame's header has five numbers of three bytes and its flags. The name of its first chunk follows.
	var header [20]byte
	if _, err := io.ReadFull(content, header[:]); err != nil {
		return nil, err
	}
	number := func(i int) int { return int(binary.LittleEndian.Uint32(header[3*i:]) & 0xFFFFFF) }
	place := image.Rect(0, 0, number(2)+1, number(3)+1).Add(image.Pt(2*number(0), 2*number(1)))
	if !place.In(image.Rect(0, 0, canvas.Width, canvas.Height)) {
		return nil, image.ErrFormat
	}
	var flags byte
	if string(header[16:]) == "ALPH" {
		flags = 1 << 4
	}
	still := binary.LittleEndian.AppendUint32([]byte("RIFF"), length+6)
	still = append(append(still, "WEBPVP8X\x0a\x00\x00\x00"...), flags, 0, 0, 0)
	still = append(append(still, header[6:12]...), header[16:]...)
	img, err := decodeWebP(io.MultiReader(bytes.NewReader(still), content))
	// A frame starts at even coordinates, so moving it keeps each pixel with its chroma.
	switch frame := img.(type) {
	case *image.NRGBA:
		frame.Rect = place
	case *image.YCbCr:
		frame.Rect = place
	case *image.NYCbCrA:
		frame.Rect = place
	}
	return img, err
}
