package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

func howTo() Screen {
	return Screen{
		footer: invitingFooter, Background: PageBackground,
		body: func(p ui.Pen, v *arcade.View, wells *Wells, area box) { drawHowTo(p, &v.HowTo, &wells.Lesson, area) },
	}
}

func drawHowTo(p ui.Pen, howTo *arcade.HowTo, effects *well.Effects, area box) {
	page := area.Inset(p.U(6), p.U(3)).AtMost(p.U(370), p.U(400))
	title := p.Display(p.Sizes.Big, p.Colors.Highlight)
	var game, controls box
	if p.Vertical {
		p.Label(p.Say("howto.title"), page.CutTop(p.U(24)), title, ui.Centre)
		game = page.CutTop(page.H * 9 / 20)
		controls = game.CutRight(game.W*2/5).AtMost(game.W, p.U(48))
		game.CutRight(p.U(3))
		page.CutTop(p.U(4))
	} else {
		game = page.CutLeft(page.W * 37 / 100)
		page.CutLeft(p.U(5))
		p.Label(p.Say("howto.title"), page.CutTop(p.U(22)), title, ui.Centre)
		controls = game.CutBottom(p.U(44))
		game.CutBottom(p.U(3))
	}
	if howTo.Game != nil {
		drawLessonGame(p, howTo, effects.Of(howTo.Game), game)
	}
	drawControlPanel(p, howTo.Held, howTo.Colors, controls)
	drawLessons(p, howTo, p.Panel(page))
}

// drawLessonGame puts hold and next beside the well or above it, whichever leaves the well larger.
func drawLessonGame(p ui.Pen, howTo *arcade.HowTo, effects *well.Effects, area box) {
	game := howTo.Game
	rows, rim, gap, small := well.ShownRows(game), well.Rim(p), p.U(2), p.U(5)
	slot := box{W: p.U(32), H: p.HeadingHeight() + well.SlotHeight(small)}
	block := well.BlockToFit(p, rows, area.W-slot.W-gap, area.H)
	above := well.BlockToFit(p, rows, area.W, area.H-slot.H-gap)
	var cells, hold, next box
	if above > block {
		block = above
		cells = area.Centred(engine.Width*block+2*rim, rows*block+2*rim+slot.H+gap)
		next = cells.CutTop(slot.H)
		cells.CutTop(gap)
		hold = next.CutLeft((next.W - gap) / 2)
		next.CutLeft(gap)
	} else {
		cells = area.Centred(engine.Width*block+2*rim+slot.W+gap, rows*block+2*rim)
		slot.X, slot.Y = cells.CutLeft(slot.W+gap).X, cells.Y
		hold, next = slot, slot.Moved(0, slot.H+gap)
	}
	w := well.Well{
		Box: cells.Inset(rim, rim), Reach: area, Block: block,
		Game: game, Figures: &howTo.Figures, Effects: effects, OverAge: effects.OverAge(),
	}
	if game.Rules().Hold {
		well.DrawHold(p, &w, hold, small)
	}
	if game.Rules().Previews > 0 {
		well.DrawNextAcross(p, &w, next)
	}
	well.Draw(p, &w)
}

func drawLessons(p ui.Pen, howTo *arcade.HowTo, inside box) {
	pitch := p.Sizes.Small + p.Sizes.Tiny + p.U(7) + 2*p.Overhang()
	first, shown := ui.Window(len(howTo.Lessons), howTo.Current, inside.H/pitch)
	for i := first; i < first+shown; i++ {
		lesson, row := &howTo.Lessons[i], inside.Row(i-first, shown)
		colour := p.Colors.Text
		if i == howTo.Current {
			colour = p.Colors.Highlight
			p.Plate(row, p.Colors.Panel.Opaque().Mix(colour, 0.16), colour)
		}
		drawLessonIcon(p, lesson.Buttons, howTo.Colors, row.CutLeft(p.U(24)))
		row.CutRight(p.U(3))
		row = row.AtMost(row.W, p.Sizes.Body+p.Sizes.Tiny+p.U(7))
		if lesson.Controls == [arcade.Seats]string{} {
			p.Paragraph(p.Text(lesson.Text), row, p.Strong(p.Sizes.Body, colour), ui.Left)
			continue
		}
		drawBindings(p, lesson, row.CutBottom(row.H*9/20))
		p.Label(p.Text(lesson.Text), row, p.Strong(p.Sizes.Body, colour), ui.Left)
	}
}

// drawBindings names each seat's controls: side by side, or in turn if they are too long for that.
func drawBindings(p ui.Pen, lesson *arcade.Lesson, line box) {
	ink := p.Plain(p.Sizes.Tiny, p.Colors.Muted)
	if lesson.Controls[1] == "" || lesson.Controls[1] == lesson.Controls[0] {
		p.Label(p.Text(lesson.Controls[0]), line, ink, ui.Left)
		return
	}
	var texts [arcade.Seats]ui.Text
	for seat, controls := range lesson.Controls {
		texts[seat] = p.Say("howto.controls", text.Digits("seat", seat+1), text.Word("controls", controls))
	}
	second := p.Width(texts[1], ink)
	together := p.Width(texts[0], ink)+p.U(6)+second <= line.W
	for seat, words := range texts {
		if together || p.Age/(2*engine.TicksPerSecond)%2 == seat {
			taken := p.Label(words, line, p.Plain(p.Sizes.Tiny, p.Colors.Players[seat]), ui.Left)
			line.CutLeft(max(taken+p.U(6), min(line.W/2, line.W-second)))
		}
	}
}
