package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/render/internal/chart"
	"bitfall/render/internal/ui"
)

// menu is the operator's menu, or the set-up wizard.
func menu() Screen {
	return Screen{body: func(p ui.Pen, v *arcade.View, _ *Wells, area box) { drawMenu(p, &v.Menu, area) }}
}

func drawMenu(p ui.Pen, menu *arcade.Menu, area box) {
	if menu.Figure == arcade.FigureCrosshatch || menu.Figure == arcade.FigureColourBars {
		drawTestCard(p, menu)
		return
	}
	inside := p.Dialog(menuBox(p, menu, area.Inset(p.U(4), p.U(4))), p.Colors.Accent)
	p.DialogTitle(p.Text(menu.Title), menu.Countdown, &inside)
	inside.CutTop(p.U(3))
	drawMenuFoot(p, menu, &inside)
	drawWarnings(p, menu.Warnings, &inside)
	if menu.Text != "" {
		words, ink := p.Text(menu.Text), p.Strong(p.Sizes.Large, p.Colors.Highlight)
		height := min(p.ParagraphHeight(words, ink, inside.W)+p.U(8), inside.H/3)
		if len(menu.Items) == 0 && menu.Figure == arcade.NoFigure {
			height, ink = inside.H, p.Fitted(words, p.Display(p.Sizes.Big, p.Colors.Highlight), inside.W)
			ink.Size = max(ink.Size, int16(p.Sizes.Large))
		}
		p.Paragraph(words, inside.CutTop(height), ink, ui.Centre)
	}
	if menu.Figure != arcade.NoFigure {
		drawFigure(p, menu, cutFigure(p, menu, &inside))
	}
	drawItems(p, menu, inside)
}

// menuBox is as much of the screen as a menu can use. A lone question gets a card under the logo.
func menuBox(p ui.Pen, menu *arcade.Menu, area box) box {
	switch {
	case menu.Figure != arcade.NoFigure:
		return area.AtMost(p.U(390), p.U(340))
	case len(menu.Items) > 0 || len(menu.Warnings) > 0:
		return area.AtMost(p.U(312), max(p.U(232), p.U(120)+len(menu.Items)*itemPitch(p)))
	default:
		area = area.AtMost(p.U(290), p.U(204))
		p.HeadLogo(area.CutTop(p.LogoHeight() + p.U(4)))
		return area
	}
}

// cutFigure takes the room for a figure: under a short list, or beside a long one on a wide screen.
func cutFigure(p ui.Pen, menu *arcade.Menu, inside *box) box {
	list := len(menu.Items) * itemPitch(p)
	if list > inside.H*9/20 && inside.W >= p.U(340) {
		figure := inside.CutRight(inside.W / 2)
		inside.CutRight(p.U(6))
		return figure
	}
	figure := inside.CutBottom(inside.H - min(list, inside.H/2))
	figure.CutTop(p.U(3))
	return figure
}

func drawFigure(p ui.Pen, menu *arcade.Menu, b box) {
	switch menu.Figure {
	case arcade.FigureCurve:
		chart.Curve(p, menu.Curve, menu.Plot, b)
	case arcade.FigureBars:
		chart.Bars(p, menu.Bars, b)
	case arcade.FigureLights:
		chart.Lights(p, menu.Lights, b)
	case arcade.FigureFrames:
		chart.FrameTimes(p, menu.Frames, b)
	default:
	}
}

func drawMenuFoot(p ui.Pen, menu *arcade.Menu, inside *box) {
	if menu.Hint != "" {
		hint, ink := p.Text(menu.Hint), p.Strong(p.Sizes.Tiny, p.Colors.Accent)
		height := min(p.ParagraphHeight(hint, ink, inside.W), 2*ui.LineHeight(p.Sizes.Tiny))
		p.Paragraph(hint, inside.CutBottom(height+p.U(2)), ink, ui.Centre)
	}
	// The help's room is kept whether or not this item has any, so that the list does not jump.
	if menu.Help != "" || menu.Cursor >= 0 && menu.Figure == arcade.NoFigure && len(menu.Items) > 0 {
		lines := 2
		if p.Vertical {
			lines = 3
		}
		help := inside.CutBottom(lines*ui.LineHeight(p.Sizes.Small) + p.U(3))
		p.Rule(&help)
		p.Paragraph(p.Text(menu.Help), help, p.Plain(p.Sizes.Small, p.Colors.Muted.Lit(0.3)), ui.Centre)
	}
	inside.CutBottom(p.U(2))
}

// drawWarnings shows one warning at a time, each in turn.
func drawWarnings(p ui.Pen, warnings []string, inside *box) {
	if len(warnings) == 0 {
		return
	}
	const ticksEach = 6 * engine.TicksPerSecond
	index := p.Age / ticksEach % len(warnings)
	ink, margin, height := p.Plain(p.Sizes.Small, p.Colors.Text), p.U(22), 0
	for _, warning := range warnings {
		height = max(height, p.ParagraphHeight(p.Text(warning), ink, inside.W-2*margin))
	}
	b := inside.CutTop(min(height, 3*ui.LineHeight(p.Sizes.Small)) + p.U(4))
	inside.CutTop(p.U(3))
	p.Plate(b, p.Colors.Danger.Lit(-0.75), p.Colors.Danger)
	p.Icon(art.Warning, b.CutLeft(margin).MidX(), b.MidY(), p.U(4.5), p.Colors.Highlight)
	count := b.CutRight(margin)
	if len(warnings) > 1 {
		which := p.Say("number.out_of", text.Digits("done", index+1), text.Digits("whole", len(warnings)))
		p.Label(which, count, p.Strong(p.Sizes.Tiny, p.Colors.Highlight), ui.Centre)
	}
	p.Paragraph(p.Text(warnings[index]), b, ink, ui.Left)
}
