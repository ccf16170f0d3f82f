package emulated

import (
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fromMake returns a path that the Makefile passes, or skips the test.
func fromMake(t *testing.T, variable, target string) string {
	t.Helper()
	path := os.Getenv(variable)
	if path == "" {
		t.Skip("run by make", target)
	}
	return path
}

// kept is the path of a file that outlives the test, for a person to look at.
func kept(t *testing.T, name string) string {
	folder, err := filepath.Abs("../../../build/emulated")
	check(t, err)
	check(t, os.MkdirAll(folder, 0o755))
	return filepath.Join(folder, name)
}

func execute(t *testing.T, command ...string) {
	t.Helper()
	if text, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%q: %v\n%s", command, err, text)
	}
}

// drawScreen has a program draw a screen with the built-in config.
func drawScreen(t *testing.T, file, screen, size string, program ...string) *image.RGBA {
	t.Helper()
	path := kept(t, file)
	execute(t, append(program, "screenshot", "--screen", screen, "--size", size, "--out", path,
		"--config", "../../../cabinet.toml", "--data-dir", t.TempDir())...)
	return readPicture(t, path)
}

func readPicture(t *testing.T, path string) *image.RGBA {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer func() { check(t, file.Close()) }()
	decoded, err := png.Decode(file)
	check(t, err)
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// unlike is the share of pixels in which some channel differs by more than a tolerance, of 255.
func unlike(a, b *image.RGBA, tolerance uint8) float64 {
	if a.Rect != b.Rect {
		return 1
	}
	count := 0
	for pixel := 0; pixel < len(a.Pix); pixel += 4 {
		if distance(a, b, pixel) > tolerance {
			count++
		}
	}
	return float64(4*count) / float64(len(a.Pix))
}

// highlightsFound is the share of want's bright pixels that got has too, in the same place and colour.
func highlightsFound(got, want *image.RGBA) float64 {
	if got.Rect != want.Rect {
		return 0
	}
	bright, found := 0, 0
	for pixel := 0; pixel < len(want.Pix); pixel += 4 {
		if slices.Max(want.Pix[pixel:pixel+3]) > 200 {
			bright++
			if distance(got, want, pixel) <= 24 {
				found++
			}
		}
	}
	return float64(found) / float64(max(bright, 1))
}

// distance is the largest difference in any channel, at an offset into both pictures.
func distance(a, b *image.RGBA, pixel int) (most uint8) {
	for i := pixel; i < pixel+3; i++ {
		most = max(most, max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]))
	}
	return most
}
