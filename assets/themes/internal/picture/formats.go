package picture

import (
	"bufio"
	"image"
	"image/gif"
	"io"
	"strings"

	"github.com/bep/imagemeta"
	"github.com/jsummers/gobmp"

	"bitfall/arcade/text"
)

type format struct {
	inspect func(*io.SectionReader) (layout, error)
	// metadata is zero for a format that cameras do not write.
	metadata imagemeta.ImageFormat
}

// recognise goes by a file's first bytes. It names the formats that people mistake for one that will do.
func recognise(file *io.SectionReader) (format, error) {
	var first [512]byte
	length, err := file.ReadAt(first[:], 0)
	start := string(first[:length])
	at := func(offset int, mark string) bool { return strings.HasPrefix(start[min(offset, length):], mark) }
	other := func(name string) (format, error) {
		return format{}, refuse("theme.picture.other_format", text.Word("format", name))
	}
	switch lower := strings.ToLower(start); {
	case file.Size() == 0:
		return format{}, refuse("theme.file.empty")
	case length == 0:
		return format{}, err
	case at(0, pngSignature):
		return format{inspect: inspectPNG}, nil
	case at(0, "\xff\xd8\xff"):
		return format{inspectJPEG, imagemeta.JPEG}, nil
	case at(0, "RIFF") && at(8, "WEBP"):
		return format{inspectWebP, imagemeta.WebP}, nil
	case at(0, "GIF87a"), at(0, "GIF89a"):
		return format{inspect: inspectGIF}, nil
	case at(0, "BM"):
		return format{inspect: inspectBMP}, nil
	case at(4, "ftypavi"):
		return other("AVIF")
	case at(4, "ftyphei"), at(4, "ftypmif1"):
		return other("HEIC")
	case at(0, "II*\x00"), at(0, "MM\x00*"):
		return other("TIFF")
	case at(0, "\xff\x0a"), at(4, "JXL "):
		return other("JPEG XL")
	case at(0, "8BPS"):
		return other("PSD")
	case at(0, "gimp xcf"):
		return other("XCF")
	case at(0, "version https://git-lfs"):
		return format{}, refuse("theme.picture.lfs_pointer")
	case strings.Contains(lower, "<!doctype html"), strings.Contains(lower, "<html"):
		return format{}, refuse("theme.picture.web_page")
	case strings.Contains(lower, "<svg"):
		return other("SVG")
	default:
		return format{}, refuse("theme.picture.unknown_format")
	}
}

// whole is the layout of a picture that a library decodes in one piece.
func whole(header image.Config, bytesPerPixel int, decode func(io.Reader) (image.Image, error)) layout {
	return layout{
		stored: image.Pt(header.Width, header.Height),
		memory: header.Width * header.Height * bytesPerPixel,
		decode: func(file io.Reader, rows func(image.Image)) error {
			img, err := decode(file)
			if err == nil {
				rows(img)
			}
			return err
		},
	}
}

// inspectGIF is for the first frame. An interlaced one is held twice.
func inspectGIF(file *io.SectionReader) (layout, error) {
	header, err := gif.DecodeConfig(from(file, 0))
	return whole(header, 2, gif.Decode), err
}

// inspectBMP uses gobmp, as x/image/bmp refuses the run-length and 16-bit files that editors write.
func inspectBMP(file *io.SectionReader) (layout, error) {
	header, err := gobmp.DecodeConfig(bufio.NewReader(from(file, 0)))
	return whole(header, 4, gobmp.Decode), err
}
