package screen

import (
	"bitfall/arcade"
	"bitfall/render/internal/station"
	"bitfall/render/internal/ui"
)

func pause() Screen {
	s := play()
	s.notice, s.Frozen = noticeOver, true
	s.over = drawPauses
	return s
}

// drawPauses gives each player in a game a menu, over that player's own well.
func drawPauses(p ui.Pen, v *arcade.View, wells *Wells, area box) {
	p.Dim()
	defer p.Turn(p.Turned())
	for half, at := range placesOf(p, v, wells, area) {
		if at.Stage != arcade.StagePlaying || at.ByCPU || at.area.Empty() {
			continue
		}
		cursor := 0
		if arcade.Half(half) == v.Menu.CursorHalf {
			cursor = v.Menu.Cursor
		}
		p.Turn(at.turned)
		drawPause(at.pen, &v.Menu, cursor, station.Over(at.WellIn(at.pen, at.area), at.area.Inset(p.U(2), 0), p.U(136)))
	}
}

// drawPause lays a small menu across the middle of an area.
func drawPause(p ui.Pen, menu *arcade.Menu, cursor int, area box) {
	width, pitch := area.W, p.U(18)
	textInk, hintInk := p.Plain(p.Sizes.Body, p.Colors.Highlight), p.Plain(p.Sizes.Tiny, p.Colors.Muted)
	text := p.ParagraphHeight(p.Text(menu.Text), textInk, width-2*p.U(6))
	hint := p.ParagraphHeight(p.Text(menu.Hint), hintInk, width-2*p.U(6))
	inside := p.Dialog(area.AtMost(width, p.U(44)+text+hint+len(menu.Items)*pitch), p.Accent)
	title := inside.CutTop(p.U(26))
	p.Countdown(menu.Countdown, &title)
	heading := p.Text(menu.Title)
	if menu.TitleID != "" {
		heading = p.Say(menu.TitleID)
	}
	p.Label(heading, title, p.Display(p.Sizes.Big, p.Colors.Text), ui.Centre)
	p.Rule(&inside)
	p.Paragraph(p.Text(menu.Text), inside.CutTop(text+p.U(5)), textInk, ui.Centre)
	p.Paragraph(p.Text(menu.Hint), inside.CutBottom(hint+p.U(2)), hintInk, ui.Centre)
	for i, item := range menu.Items {
		row, words := inside.CutTop(pitch).Inset(p.U(2), p.U(1)), p.Text(item.Label)
		if i < len(menu.ItemIDs) {
			words = p.Say(menu.ItemIDs[i])
		}
		if item.Value != "" {
			words = p.Text(item.Label, "  ", item.Value)
		}
		if i == cursor {
			p.Tag(words, row, p.Sizes.Body, p.Accent)
		} else {
			p.Label(words, row, p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
		}
	}
}
