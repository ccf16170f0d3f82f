// Package qr makes QR codes. It allocates and takes milliseconds, so the frame loop never calls it.
package qr

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/yeqown/go-qrcode/v2"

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
	var best *qrcode.QRCode
	for _, level := range []qrcode.EncodeOption{
		qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionLow),
		qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionMedium),
		qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionQuart),
	} {
		code, err := qrcode.NewWith(text, level)
		if err != nil && best == nil {
			return nil, fmt.Errorf("a QR code of %d bytes: %w", len(text), err)
		} else if err != nil || best != nil && code.Dimension() > best.Dimension() {
			break
		}
		best = code
	}
	runs := runWriter{&model.QR{Text: text, Side: best.Dimension() + 2*model.QuietZone}}
	return runs.code, best.Save(runs)
}

// runWriter is a qrcode.Writer that joins the dark modules of each row.
type runWriter struct{ code *model.QR }

func (w runWriter) Write(matrix qrcode.Matrix) error {
	for y, row := range matrix.Bitmap() {
		for x, dark := range row {
			switch {
			case dark && x > 0 && row[x-1]:
				w.code.Dark[len(w.code.Dark)-1].Length++
			case dark:
				w.code.Dark = append(w.code.Dark, model.QRRun{X: x + model.QuietZone, Y: y + model.QuietZone, Length: 1})
			}
		}
	}
	return nil
}

func (runWriter) Close() error { return nil }

// Path is the dark modules as the data of an SVG path, to fill on a light square of code.Side.
func Path(code *model.QR) string {
	var path strings.Builder
	for _, run := range code.Dark {
		fmt.Fprintf(&path, "M%d %dh%dv1h-%[3]dz", run.X, run.Y, run.Length)
	}
	return path.String()
}
