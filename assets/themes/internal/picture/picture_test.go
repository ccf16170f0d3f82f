package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Each file in testdata is 48x32, in quarters of red, green, blue, and black or nothing. ImageMagick, cjpeg, cwebp
// and webpmux wrote them, so that the decoders are tried against encoders other than their own.
func sample(tb testing.TB, name string) []byte {
	tb.Helper()
	file, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func samples() (names []string) {
	paths, _ := filepath.Glob("testdata/*.*")
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

func inspect(file []byte) (*Picture, error) {
	return Inspect(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))))
}

// read decodes a file at its own size, divided by some number.
func read(file []byte, divisor int) (*image.RGBA, error) {
	p, err := inspect(file)
	if err != nil {
		return nil, err
	}
	return p.Fill(context.Background(), p.Size().Div(divisor), false)
}

// quarters names the colour in the middle of each quarter, in reading order. '.' is transparent.
func quarters(img *image.RGBA) string {
	names := map[color.RGBA]string{
		{255, 0, 0, 255}: "R", {0, 255, 0, 255}: "G", {0, 0, 255, 255}: "B", {0, 0, 0, 255}: "K", {}: ".",
	}
	snap := func(level uint8) uint8 {
		if level <= 6 || level >= 249 {
			return level / 128 * 255
		}
		return level
	}
	var all string
	for i := range 4 {
		c := img.RGBAAt(img.Rect.Dx()*(1+i%2*2)/4, img.Rect.Dy()*(1+i/2*2)/4)
		name, pure := names[color.RGBA{snap(c.R), snap(c.G), snap(c.B), c.A}]
		if !pure {
			name = fmt.Sprint(c)
		}
		all += name
	}
	return all
}

func TestEveryFormatGivesTheSamePicture(t *testing.T) {
	if len(samples()) < 20 {
		t.Fatalf("only %q are in testdata", samples())
	}
	for _, name := range samples() {
		want := "RGBK"
		if strings.Contains(name, "alpha") || name == "animated.webp" {
			want = "RGB."
		}
		for _, divisor := range []int{1, 2, 3} {
			if img, err := read(sample(t, name), divisor); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if got := quarters(img); got != want || img.Rect.Dx() != 48/divisor {
				t.Errorf("%s at 1/%d is %s, %v", name, divisor, got, img.Rect)
			}
		}
	}
}

func TestAPhotoIsTurnedAsItsCameraAsks(t *testing.T) {
	plain := sample(t, "baseline.jpg")
	for number, want := range []string{"RGBK", "RGBK", "GRKB", "KBGR", "BKRG", "RBGK", "BRKG", "KGBR", "GKRB", "RGBK"} {
		for _, tiff := range []string{
			"MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00%c\x00\x00\x00\x00\x00\x00",
			"II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00%c\x00\x00\x00\x00\x00\x00\x00",
		} {
			exif := fmt.Appendf(nil, "\xff\xe1\x00\x22Exif\x00\x00"+tiff, number)
			img, err := read(slices.Concat(plain[:2], exif, plain[2:]), 1)
			if err != nil {
				t.Fatal(err)
			}
			if tall := img.Rect.Dy() == 48; quarters(img) != want || tall != (number >= 5 && number <= 8) {
				t.Errorf("orientation %d gives %s at %v, want %s", number, quarters(img), img.Rect, want)
			}
		}
	}
}

func TestFillCropsAboutTheMiddle(t *testing.T) {
	p, err := inspect(sample(t, "paletted.png"))
	if err != nil {
		t.Fatal(err)
	}
	for _, size := range []image.Point{{100, 8}, {8, 100}, {12, 4}, {4, 16}} {
		if img, err := p.Fill(t.Context(), size, true); err != nil || quarters(img) != "RGBK" || img.Rect.Max != size {
			t.Errorf("%v: %v", size, err)
		}
	}
}

// makePNG packs rows that are filtered already.
func makePNG(width, height int, depth, kind, interlace byte, colours, rows []byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height))
	file, _ := io.ReadAll(new(pngPacker).pack(append(header, depth, kind, 0, 0, interlace), colours, rows))
	return file
}

func TestBandsGiveWhatTheWholePNGDoes(t *testing.T) {
	const width, height = 4001, 70
	random := rand.NewChaCha8([32]byte{})
	noise := func(length int) []byte {
		content := make([]byte, length)
		_, _ = random.Read(content)
		return content
	}
	for _, c := range []struct {
		kind    byte
		samples int
		depths  []byte
		key     string
	}{
		{pngGrey, 1, []byte{1, 2, 4, 8, 16}, ""}, {pngGrey, 1, []byte{1, 4, 8, 16}, "\x00\x01"},
		{pngColour, 3, []byte{8, 16}, ""}, {pngColour, 3, []byte{8}, "\x00\x01\x00\x02\x00\x03"},
		{pngPaletted, 1, []byte{1, 2, 4, 8}, "\x80"}, {pngGreyAlpha, 2, []byte{8, 16}, ""},
		{pngColourAlpha, 4, []byte{8, 16}, ""},
	} {
		for _, depth := range c.depths {
			var colours, rows []byte
			if c.kind == pngPaletted {
				colours = appendChunk(colours, "PLTE", noise(3<<depth))
			}
			if c.key != "" {
				colours = appendChunk(colours, "tRNS", []byte(c.key))
			}
			for y := range height {
				rows = append(append(rows, byte(y%5)), noise((width*c.samples*int(depth)+7)/8)...)
			}
			file := makePNG(width, height, depth, c.kind, 0, colours, rows)
			decoded, err := png.Decode(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			want := image.NewRGBA(decoded.Bounds())
			draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)
			if got, err := read(file, 1); err != nil || !bytes.Equal(got.Pix, want.Pix) {
				t.Errorf("kind %d at %d bits, with the key %q, differs: %v", c.kind, depth, c.key, err)
			}
		}
	}
}

func TestAPNGIsNeverHeldWhole(t *testing.T) {
	const side = 2048
	p, err := inspect(makePNG(side, side, 8, pngColourAlpha, 0, nil, make([]byte, side*(1+4*side))))
	if err != nil {
		t.Fatal(err)
	}
	live := func() int {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	before, most := live(), 0
	err = p.decode(from(p.file, 0), func(rows image.Image) {
		most = max(most, live()-before)
		runtime.KeepAlive(rows)
	})
	if err != nil || most > side*side*4/3 {
		t.Errorf("it held %d bytes; error: %v", most, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	progressive := sample(t, "progressive.jpg")
	frame := bytes.Index(progressive, []byte{0xFF, progressiveFrame})
	scan := bytes.LastIndex(progressive, []byte{0xFF, startOfScan})
	lastScan := progressive[scan : len(progressive)-2]
	for want, file := range map[string][]byte{
		"it is empty":             nil,
		"its format is TIFF":      sample(t, "refused/picture.tiff"),
		"its format is AVIF":      []byte("\x00\x00\x00\x1cftypavif"),
		"its format is SVG":       []byte(`<?xml version="1.0"?><svg>`),
		"web page":                []byte("\n<!DOCTYPE html><html><svg>"),
		"Git LFS":                 []byte("version https://git-lfs.github.com/spec/v1"),
		"rare kind of JPEG":       sample(t, "refused/arithmetic.jpg"),
		"60000x60000, over 8192":  makePNG(60000, 60000, 8, pngColour, 0, nil, nil),
		"65535x1, over 8192":      []byte("GIF89a\xff\xff\x01\x00\x00\x00\x00"),
		"no pixels":               []byte("GIF89a\x00\x00\x00\x00\x00\x00\x00"),
		"8192x8192 it takes 768 ": makePNG(8192, 8192, 16, pngColourAlpha, 1, nil, nil),
		"8192x8192 it takes 480 ": slices.Concat(progressive[:frame+5], []byte{32, 0, 32, 0}, progressive[frame+9:]),
		"too many scans":          slices.Concat(progressive[:scan], bytes.Repeat(lastScan, 2*maxScans), []byte{0xFF, 0xD9}),
	} {
		if _, err := read(file, 1); !errors.As(err, new(Refusal)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileThatIsCutShortIsRefused(t *testing.T) {
	for _, name := range samples() {
		file := sample(t, name)
		if _, err := read(file[:len(file)/3], 1); !errors.As(err, new(Refusal)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzRead checks that any file is refused or gives a picture, and that none makes code of this package panic.
func FuzzRead(f *testing.F) {
	for _, name := range samples() {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := inspect(file)
		if err == nil && p.stored.X*p.stored.Y < 1<<18 {
			var img *image.RGBA
			if img, err = p.Fill(t.Context(), image.Pt(7, 5), false); err == nil && img.Rect.Max != image.Pt(7, 5) {
				t.Errorf("the picture is %v", img.Rect)
			}
		}
		if err != nil && (!errors.As(err, new(Refusal)) || strings.Contains(err.Error(), "runtime error")) {
			t.Error(err)
		}
	})
}
