package site

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/yeqown/go-qrcode/v2"
)

// quietZone is the margin that readers need, in modules.
const quietZone = 4

// QR draws a code as SVG. The label is what a screen reader says.
func QR(content, label string) (template.HTML, error) {
	code, err := qrcode.NewWith(content, qrcode.WithErrorCorrectionLevel(qrcode.ErrorCorrectionMedium))
	if err != nil {
		return "", err
	}
	var rows modules
	if err := code.Save(&rows); err != nil {
		return "", err
	}
	var path strings.Builder
	for y, row := range rows {
		for x, dark := range row {
			if dark {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	const svg = `<svg class="qr" role="img" aria-label="%s" viewBox="0 0 %[2]d %[2]d" shape-rendering="crispEdges">` +
		`<path fill="#fff" d="M0 0h%[2]dv%[2]dH0z"/><path fill="#000" d="%s"/></svg>`
	return template.HTML(fmt.Sprintf(svg, template.HTMLEscapeString(label), len(rows)+2*quietZone, &path)), nil
}

// modules is a qrcode.Writer that keeps the rows.
type modules [][]bool

func (m *modules) Write(matrix qrcode.Matrix) error {
	*m = matrix.Bitmap()
	return nil
}

func (*modules) Close() error { return nil }
