package scene

import (
	"strings"
	"unicode/utf8"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

// drawMenu is the operator's menu, or the set-up wizard.
func (s *Scene) drawMenu(area box) {
	menu := &s.view.Menu
	if menu.Figure == arcade.FigureCrosshatch || menu.Figure == arcade.FigureColourBars {
		s.drawTestCard(menu)
		return
	}
	inside := s.dialog(s.menuBox(menu, area.Inset(s.u(4), s.u(4))), s.colors.Accent)
	s.dialogTitle(menu.Title, menu.Countdown, &inside)
	inside.CutTop(s.u(3))
	s.drawMenuFoot(menu, &inside)
	s.drawWarnings(menu.Warnings, &inside)
	if menu.Text != "" {
		ink := s.strong(s.sizes.large, s.colors.Highlight)
		height := min(s.paragraphHeight(menu.Text, ink, inside.W)+s.u(8), inside.H/3)
		if len(menu.Items) == 0 && menu.Figure == arcade.NoFigure {
			height, ink = inside.H, s.fitted(menu.Text, s.display(s.sizes.big, s.colors.Highlight), inside.W)
			ink.Size = max(ink.Size, int16(s.sizes.large))
		}
		s.paragraph(menu.Text, inside.CutTop(height), ink, centre)
	}
	if menu.Figure != arcade.NoFigure {
		s.drawFigure(menu, s.cutFigure(menu, &inside))
	}
	s.drawItems(menu, inside)
}

// menuBox is as much of the screen as a menu can use. A lone question gets a card under the logo.
func (s *Scene) menuBox(menu *arcade.Menu, area box) box {
	switch {
	case menu.Figure != arcade.NoFigure:
		return area.AtMost(s.u(390), s.u(340))
	case len(menu.Items) > 0 || len(menu.Warnings) > 0:
		return area.AtMost(s.u(312), max(s.u(232), s.u(120)+len(menu.Items)*s.itemPitch()))
	default:
		area = area.AtMost(s.u(290), s.u(204))
		s.headLogo(area.CutTop(s.logoHeight() + s.u(4)))
		return area
	}
}

// cutFigure takes the room for a figure: under a short list, or beside a long one on a wide screen.
func (s *Scene) cutFigure(menu *arcade.Menu, inside *box) box {
	list := len(menu.Items) * s.itemPitch()
	if list > inside.H*9/20 && inside.W >= s.u(340) {
		figure := inside.CutRight(inside.W / 2)
		inside.CutRight(s.u(6))
		return figure
	}
	figure := inside.CutBottom(inside.H - min(list, inside.H/2))
	figure.CutTop(s.u(3))
	return figure
}

func (s *Scene) drawMenuFoot(menu *arcade.Menu, inside *box) {
	if menu.Hint != "" {
		ink := s.strong(s.sizes.tiny, s.colors.Accent)
		s.paragraph(menu.Hint, inside.CutBottom(min(s.paragraphHeight(menu.Hint, ink, inside.W), 2*lineHeight(s.sizes.tiny))+s.u(2)), ink, centre)
	}
	// The help's room is kept whether or not this item has any, so that the list does not jump.
	if menu.Help != "" || menu.Cursor >= 0 && menu.Figure == arcade.NoFigure && len(menu.Items) > 0 {
		lines := 2
		if s.vertical {
			lines = 3
		}
		help := inside.CutBottom(lines*lineHeight(s.sizes.small) + s.u(3))
		s.rule(&help)
		s.paragraph(menu.Help, help, s.plain(s.sizes.small, s.colors.Muted.Lit(0.3)), centre)
	}
	inside.CutBottom(s.u(2))
}

// drawWarnings shows one warning at a time, each in turn.
func (s *Scene) drawWarnings(warnings []string, inside *box) {
	if len(warnings) == 0 {
		return
	}
	const ticksEach = 6 * engine.TicksPerSecond
	index := s.view.Age / ticksEach % len(warnings)
	ink, margin, height := s.plain(s.sizes.small, s.colors.Text), s.u(22), 0
	for _, warning := range warnings {
		height = max(height, s.paragraphHeight(warning, ink, inside.W-2*margin))
	}
	b := inside.CutTop(min(height, 3*lineHeight(s.sizes.small)) + s.u(4))
	inside.CutTop(s.u(3))
	s.plate(b, s.colors.Danger.Lit(-0.75), s.colors.Danger)
	s.icon(art.Warning, b.CutLeft(margin).MidX(), b.MidY(), s.u(4.5), s.colors.Highlight)
	if count := b.CutRight(margin); len(warnings) > 1 {
		s.label(s.join(s.number(index+1), "/", s.number(len(warnings))), count, s.strong(s.sizes.tiny, s.colors.Highlight), centre)
	}
	s.paragraph(warnings[index], b, ink, left)
}

func (s *Scene) itemPitch() int { return s.sizes.body + max(s.u(7), 4) }

func (s *Scene) drawItems(menu *arcade.Menu, area box) {
	pitch, count := s.itemPitch(), len(menu.Items)
	first, shown := window(count, menu.Cursor, area.H/pitch)
	if shown < count {
		if menu.Cursor < 0 {
			// With no cursor to follow, a long list turns its own pages.
			first = min(s.view.Age/(4*engine.TicksPerSecond)%((count+shown-1)/shown)*shown, count-shown)
		}
		track := area.CutRight(s.u(2))
		area.CutRight(s.u(3))
		s.canvas.Fill(track, s.colors.Accent.Faded(0.2))
		s.canvas.Fill(box{X: track.X, Y: track.Y + track.H*first/count, W: track.W, H: max(track.H*shown/count, 2)}, s.colors.Accent)
	}
	for i := first; i < first+shown; i++ {
		item, row := &menu.Items[i], area.CutTop(pitch)
		name, value := s.strong(s.sizes.body, s.colors.Text), s.strong(s.sizes.body, s.colors.Highlight)
		switch {
		case i == menu.Cursor && menu.Editing:
			name = s.stamped(s.sizes.body, s.litPlate(row, s.colors.Highlight))
			s.pair(item.Label, s.join("< ", item.Value, " >"), row.Inset(s.u(5), 0), name, name)
			continue
		case i == menu.Cursor:
			name = s.stamped(s.sizes.body, s.litPlate(row, s.colors.Accent))
			value = name
		case i%2 == 1:
			s.canvas.Fill(row, s.colors.Accent.Faded(0.06))
		}
		s.pair(item.Label, item.Value, row.Inset(s.u(5), 0), name, value)
	}
}

// drawPause lays a small menu over the frozen game.
func (s *Scene) drawPause(area box) {
	menu := &s.view.Menu
	s.canvas.Fill(s.canvas.Bounds(), paint.Color{A: 120})
	width, pitch := s.u(170), s.u(18)
	textInk, hintInk := s.plain(s.sizes.body, s.colors.Highlight), s.plain(s.sizes.tiny, s.colors.Muted)
	text, hint := s.paragraphHeight(menu.Text, textInk, width-2*s.u(6)), s.paragraphHeight(menu.Hint, hintInk, width-2*s.u(6))
	inside := s.dialog(area.AtMost(width, s.u(44)+text+hint+len(menu.Items)*pitch), s.colors.Accent)
	title := inside.CutTop(s.u(26))
	s.countdown(menu.Countdown, &title)
	s.label(menu.Title, title, s.display(s.sizes.big, s.colors.Text), centre)
	s.rule(&inside)
	s.paragraph(menu.Text, inside.CutTop(text+s.u(5)), textInk, centre)
	s.paragraph(menu.Hint, inside.CutBottom(hint+s.u(2)), hintInk, centre)
	for i, item := range menu.Items {
		row, words := inside.CutTop(pitch).Inset(s.u(8), s.u(1)), item.Label
		if item.Value != "" {
			words = s.join(words, "  ", item.Value)
		}
		if i == menu.Cursor {
			s.tag(words, row, s.sizes.body, s.colors.Accent)
		} else {
			s.label(words, row, s.strong(s.sizes.body, s.colors.Text), centre)
		}
	}
}

// drawFault sets an error on a fixed grid, so that a caret stays under what it points at.
func (s *Scene) drawFault(area box) {
	area = area.Inset(s.u(4), s.u(4))
	ink := s.plain(s.sizes.body, s.colors.Text)
	wanted := s.faultRows((area.W-2*s.u(6))/cellWidth(ink)) * lineHeight(int(ink.Size))
	inside := s.dialog(area.AtMost(area.W, wanted+s.u(38)), s.colors.Danger)
	title := inside.CutTop(s.u(20))
	s.icon(art.Warning, title.CutLeft(s.u(18)).X+s.u(7), title.MidY(), s.u(7), s.colors.Highlight)
	s.label("THE CABINET CANNOT START", title, s.display(s.sizes.large, s.colors.Danger), left)
	s.rule(&inside)
	inside.CutTop(s.u(4))
	for s.faultRows(inside.W/cellWidth(ink))*lineHeight(int(ink.Size)) > inside.H && s.canShrink(ink) {
		ink = smaller(ink)
	}
	cell, pitch := cellWidth(ink), lineHeight(int(ink.Size))
	columns, y := max(inside.W/cell, 1), inside.Y
	for _, rest := range s.view.Fault {
		for more := true; more && y+pitch <= inside.Bottom(); y += pitch {
			var row string
			row, rest = breakColumns(rest, columns)
			for x := inside.X; row != ""; x += cell {
				r, size := utf8.DecodeRuneInString(row)
				s.write(row[:size], x+(cell-s.theme.Face.Advance(r, ink.Cut))/2, y, ink, 1)
				row = row[size:]
			}
			more = rest != ""
		}
	}
}

// breakColumns splits off a row of at most so many characters, between words if it can.
func breakColumns(text string, columns int) (row, rest string) {
	for i := range text {
		if columns--; columns >= 0 {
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

func (s *Scene) faultRows(columns int) (rows int) {
	for _, line := range s.view.Fault {
		for more := true; more; more = line != "" {
			_, line = breakColumns(line, max(columns, 1))
			rows++
		}
	}
	return rows
}
