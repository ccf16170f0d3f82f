// Package qr makes QR codes. It allocates and takes milliseconds, so the frame loop never calls it.
package qr

import (
	"fmt"
	"image"
	"image/color"
	"net/url"
	"strings"

	"github.com/boombuler/barcode/qr"

	"bitfall/arcade/internal/model"
)

// Link is the code for a route of the pages at base, such as "http://10.0.0.2:8080". The scheme and the host are put
// in capitals, so a route of capitals and digits takes less room: 47 characters fit in 25 modules, and 77 in 29.
func Link(base, route string) (*model.QR, error) {
	pages, err := url.Parse(base)
	if err != nil || pages.Host == "" {
		return nil, fmt.Errorf("%q is not the address of a hub's pages", base)
	}
	return Encode(strings.ToUpper(pages.Scheme+"://"+pages.Host) + strings.TrimSuffix(pages.Path, "/") + route)
}

// Encode makes the smallest code that holds a text, with as much error correction as that size has room for.
func Encode(text string) (*model.QR, error) {
	best, err := qr.Encode(text, qr.L, qr.Auto)
	if err != nil {
		return nil, fmt.Errorf("a QR code of %d bytes: %w", len(text), err)
	}
	for _, level := range []qr.ErrorCorrectionLevel{qr.M, qr.Q} {
		if sturdier, err := qr.Encode(text, level, qr.Auto); err == nil && sturdier.Bounds() == best.Bounds() {
			best = sturdier
		}
	}
	return &model.QR{Text: text, Side: best.Bounds().Dx() + 2*model.QuietZone, Dark: darkRuns(best)}, nil
}

// darkRuns joins the dark modules of each row.
func darkRuns(code image.Image) (runs []model.QRRun) {
	dark := func(x, y int) bool { return x >= 0 && code.At(x, y) == color.Black }
	for y := range code.Bounds().Dy() {
		for x := range code.Bounds().Dx() {
			switch {
			case dark(x, y) && dark(x-1, y):
				runs[len(runs)-1].Length++
			case dark(x, y):
				runs = append(runs, model.QRRun{X: x + model.QuietZone, Y: y + model.QuietZone, Length: 1})
			}
		}
	}
	return runs
}

// Path is the dark modules as the data of an SVG path, to fill on a light square of code.Side.
func Path(code *model.QR) string {
	var path strings.Builder
	for _, run := range code.Dark {
		fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", run.X, run.Y, run.Length)
	}
	return path.String()
}
