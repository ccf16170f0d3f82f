package picture

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// Where the fields of the header chunk lie in the file.
	pngHeaderAt, pngHeightAt, pngDepthAt, pngKindAt, pngInterlaceAt, pngHeaderEnd = 16, 20, 24, 25, 28, 29

	// The kinds of pixel.
	pngGrey, pngColour, pngPaletted, pngGreyAlpha, pngColourAlpha = 0, 2, 3, 4, 6

	// bandPixels is about how many are decoded at a time.
	bandPixels = 1 << 17
)

func inspectPNG(file *io.SectionReader) (layout, error) {
	header, err := png.DecodeConfig(bufio.NewReader(from(file, 0)))
	if err != nil {
		return layout{}, err
	}
	bands := pngBands{size: image.Pt(header.Width, header.Height)}
	if _, err := file.ReadAt(bands.start[:], 0); err != nil {
		return layout{}, err
	}
	l := layout{stored: bands.size, decode: bands.decode}
	if bands.start[pngInterlaceAt] != 0 {
		// It cannot be read in bands, and its passes are held beside it until they are collected.
		bytesPerPixel := max(int(bands.start[pngDepthAt]), 8) * 3 / 4
		if bands.start[pngKindAt] == pngPaletted {
			bytesPerPixel = 2
		}
		l = whole(header, bytesPerPixel, png.Decode)
	}
	tail, err := io.ReadAll(from(file, max(file.Size()-1024, 0)))
	l.doubtful = !bytes.Contains(tail, []byte("IEND"))
	return l, err
}

// pngBands decodes a PNG of any size in a few megabytes. image/png only returns a whole picture, so it is given each
// band of rows as a small file of its own.
type pngBands struct {
	size  image.Point
	start [pngHeaderEnd]byte
}

func (p pngBands) decode(file io.Reader, rows func(image.Image)) error {
	chunks := &pngChunks{file: file}
	colours, err := chunks.readToPixels()
	if err != nil {
		return err
	}
	filtered, err := zlib.NewReader(chunks)
	if err != nil {
		return err
	}
	depth := int(p.start[pngDepthAt])
	samples := map[byte]int{pngGrey: 1, pngColour: 3, pngPaletted: 1, pngGreyAlpha: 2, pngColourAlpha: 4}
	pixelBits := depth * samples[p.start[pngKindAt]]
	// Each row is its filter's number, then its bytes. A filter may refer to the row above, so a band begins with
	// that one, already unfiltered. The first has zeros above it.
	rowLength, height := 1+(p.size.X*pixelBits+7)/8, min(bandPixels/p.size.X, p.size.Y)
	band := make([]byte, (1+height)*rowLength)
	// The filters also refer to the spare bits at the end of a row, so those are decoded too, as pixels past the edge.
	header, width := slices.Clone(p.start[pngHeaderAt:]), (rowLength-1)*8/pixelBits
	binary.BigEndian.PutUint32(header, uint32(width))
	var packer pngPacker
	for y := 0; y < p.size.Y; y += height {
		count := min(height, p.size.Y-y)
		band = band[:(1+count)*rowLength]
		if _, err := io.ReadFull(filtered, band[rowLength:]); err != nil {
			return err
		}
		binary.BigEndian.PutUint32(header[pngHeightAt-pngHeaderAt:], uint32(1+count))
		img, err := png.Decode(packer.pack(header, colours, band))
		if err != nil {
			return err
		}
		pixels, place := memoryOf(img)
		p.restoreRow(band[1:rowLength], pixels[len(pixels)/(1+count)*count:], width)
		*place = place.Add(image.Pt(0, y-1))
		rows(img)
	}
	// The checksum follows the last row.
	_, err = io.Copy(io.Discard, io.LimitReader(filtered, 1))
	return err
}

// memoryOf opens up each kind of image that image/png returns.
func memoryOf(img image.Image) ([]uint8, *image.Rectangle) {
	switch img := img.(type) {
	case *image.Gray:
		return img.Pix, &img.Rect
	case *image.Gray16:
		return img.Pix, &img.Rect
	case *image.Paletted:
		return img.Pix, &img.Rect
	case *image.RGBA:
		return img.Pix, &img.Rect
	case *image.RGBA64:
		return img.Pix, &img.Rect
	case *image.NRGBA:
		return img.Pix, &img.Rect
	case *image.NRGBA64:
		return img.Pix, &img.Rect
	default:
		panic(fmt.Sprintf("image/png returned a %T", img))
	}
}

// restoreRow writes a decoded row as the file has it before filtering.
func (p pngBands) restoreRow(row, decoded []byte, width int) {
	depth, step := int(p.start[pngDepthAt]), len(decoded)/width
	if depth < 8 {
		clear(row)
		for x := range width {
			// An index is decoded as it is, and a grey has its bits repeated. Either way the lowest are the sample.
			row[x*depth/8] |= decoded[x*step] & (1<<depth - 1) << (8 - depth - x*depth%8)
		}
		return
	}
	sample, pixel := depth/8, len(row)/width
	for x := range width {
		copy(row[x*pixel:][:pixel], decoded[x*step:])
		if p.start[pngKindAt] == pngGreyAlpha {
			copy(row[x*pixel+sample:][:sample], decoded[x*step+3*sample:])
		}
	}
}
