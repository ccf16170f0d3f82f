package screen

import (
	"strings"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

func fault() Screen {
	return Screen{body: func(p ui.Pen, v *arcade.View, _ *Wells, area box) { drawFault(p, v.Fault, area) }}
}

// drawFault sets an error on a fixed grid, so that a caret stays under what it points at.
func drawFault(p ui.Pen, lines []string, area box) {
	area = area.Inset(p.U(4), p.U(4))
	ink := p.Plain(p.Sizes.Body, p.Colors.Text)
	wanted := faultRows(lines, (area.W-2*p.U(6))/cellWidth(ink)) * ui.LineHeight(int(ink.Size))
	inside := p.Dialog(area.AtMost(area.W, wanted+p.U(38)), p.Colors.Danger)
	title := inside.CutTop(p.U(20))
	p.Icon(art.Warning, title.CutLeft(p.U(18)).X+p.U(7), title.MidY(), p.U(7), p.Colors.Highlight)
	p.Label(p.Say("fault.title"), title, p.Display(p.Sizes.Large, p.Colors.Danger), ui.Left)
	p.Rule(&inside)
	inside.CutTop(p.U(4))
	for faultRows(lines, inside.W/cellWidth(ink))*ui.LineHeight(int(ink.Size)) > inside.H && p.CanShrink(ink) {
		ink = ui.Smaller(ink)
	}
	cell, pitch := cellWidth(ink), ui.LineHeight(int(ink.Size))
	columns, y := max(inside.W/cell, 1), inside.Y
	for _, rest := range lines {
		for more := true; more && y+pitch <= inside.Bottom(); y += pitch {
			var row string
			row, rest = breakColumns(rest, columns)
			p.Cells(p.Text(row), box{X: inside.X, Y: y, W: inside.W, H: pitch}, cell, ink)
			more = rest != ""
		}
	}
}

// breakColumns splits off a row of at most so many characters, between words if it can.
func breakColumns(text string, columns int) (row, rest string) {
	for i := range text {
		if columns > 0 {
			columns--
			continue
		}
		if space := strings.LastIndexByte(text[:i+1], ' '); space > i/2 {
			return text[:space], text[space+1:]
		}
		return text[:i], text[i:]
	}
	return text, ""
}

func cellWidth(ink art.Ink) int { return (int(ink.Size)*82 + 50) / 100 }

func faultRows(lines []string, columns int) (rows int) {
	for _, line := range lines {
		for more := true; more; more = line != "" {
			_, line = breakColumns(line, max(columns, 1))
			rows++
		}
	}
	return rows
}
