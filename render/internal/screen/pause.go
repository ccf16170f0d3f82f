package screen

import (
	"bitfall/arcade"
	"bitfall/render/internal/ui"
)

func pause() Screen {
	s := play()
	s.notice, s.Frozen = noticeOver, true
	s.over = func(p ui.Pen, v *arcade.View, _ *Wells, area box) { drawPause(p, &v.Menu, area) }
	return s
}

// drawPause lays a small menu over the frozen game.
func drawPause(p ui.Pen, menu *arcade.Menu, area box) {
	p.Dim()
	width, pitch := p.U(170), p.U(18)
	textInk, hintInk := p.Plain(p.Sizes.Body, p.Colors.Highlight), p.Plain(p.Sizes.Tiny, p.Colors.Muted)
	text := p.ParagraphHeight(p.Text(menu.Text), textInk, width-2*p.U(6))
	hint := p.ParagraphHeight(p.Text(menu.Hint), hintInk, width-2*p.U(6))
	inside := p.Dialog(area.AtMost(width, p.U(44)+text+hint+len(menu.Items)*pitch), p.Colors.Accent)
	title := inside.CutTop(p.U(26))
	p.Countdown(menu.Countdown, &title)
	p.Label(p.Text(menu.Title), title, p.Display(p.Sizes.Big, p.Colors.Text), ui.Centre)
	p.Rule(&inside)
	p.Paragraph(p.Text(menu.Text), inside.CutTop(text+p.U(5)), textInk, ui.Centre)
	p.Paragraph(p.Text(menu.Hint), inside.CutBottom(hint+p.U(2)), hintInk, ui.Centre)
	for i, item := range menu.Items {
		row, words := inside.CutTop(pitch).Inset(p.U(8), p.U(1)), p.Text(item.Label)
		if item.Value != "" {
			words = p.Text(item.Label, "  ", item.Value)
		}
		if i == menu.Cursor {
			p.Tag(words, row, p.Sizes.Body, p.Colors.Accent)
		} else {
			p.Label(words, row, p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
		}
	}
}
