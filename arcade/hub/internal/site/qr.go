package site

import (
	"fmt"
	"html/template"

	"bitfall/arcade/internal/qr"
)

// QR draws a code as SVG. The label is what a screen reader says.
func QR(content, label string) (template.HTML, error) {
	code, err := qr.Encode(content)
	if err != nil {
		return "", err
	}
	const svg = `<svg class="qr" role="img" aria-label="%s" viewBox="0 0 %[2]d %[2]d" shape-rendering="crispEdges">` +
		`<path fill="#fff" d="M0 0h%[2]dv%[2]dH0z"/><path fill="#000" d="%s"/></svg>`
	return template.HTML(fmt.Sprintf(svg, template.HTMLEscapeString(label), code.Side, qr.Path(code))), nil
}
