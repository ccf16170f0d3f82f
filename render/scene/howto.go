package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

func (s *Scene) drawHowTo(area box) {
	page := area.Inset(s.u(6), s.u(3)).AtMost(s.u(370), s.u(400))
	title := s.display(s.sizes.big, s.colors.Highlight)
	var stage, controls box
	if s.vertical {
		s.label("HOW TO PLAY", page.CutTop(s.u(24)), title, centre)
		stage = page.CutTop(page.H * 9 / 20)
		controls = stage.CutRight(stage.W*2/5).AtMost(stage.W, s.u(48))
		stage.CutRight(s.u(3))
		page.CutTop(s.u(4))
	} else {
		stage = page.CutLeft(page.W * 37 / 100)
		page.CutLeft(s.u(5))
		s.label("HOW TO PLAY", page.CutTop(s.u(22)), title, centre)
		controls = stage.CutBottom(s.u(44))
		stage.CutBottom(s.u(3))
	}
	if game := s.view.HowTo.Game; game != nil {
		s.drawLessonGame(game, stage)
	}
	s.drawControlPanel(controls)
	s.drawLessons(s.panel(page))
}

// drawLessonGame puts hold and next beside the well or above it, whichever leaves the well larger.
func (s *Scene) drawLessonGame(game *engine.Game, stage box) {
	rows, rim, gap, small := shownRows(game), s.rim(), s.u(2), s.u(5)
	slot := box{W: s.u(32), H: s.headingHeight() + slotHeight(small)}
	fit := func(w, h int) int { return max(min((w-2*rim)/engine.Width, (h-2*rim)/rows), 2) }
	block, above := fit(stage.W-slot.W-gap, stage.H), fit(stage.W, stage.H-slot.H-gap)
	var cells, hold, next box
	if above > block {
		block = above
		cells = stage.Centred(engine.Width*block+2*rim, rows*block+2*rim+slot.H+gap)
		next = cells.CutTop(slot.H)
		cells.CutTop(gap)
		hold = next.CutLeft((next.W - gap) / 2)
		next.CutLeft(gap)
	} else {
		cells = stage.Centred(engine.Width*block+2*rim+slot.W+gap, rows*block+2*rim)
		slot.X, slot.Y = cells.CutLeft(slot.W+gap).X, cells.Y
		hold, next = slot, slot.Moved(0, slot.H+gap)
	}
	w := well{box: cells.Inset(rim, rim), reach: stage, block: block, game: game, effects: s.effects.lesson.of(game)}
	w.overAge = w.effects.overAge
	if game.Rules().Hold {
		s.drawHold(&w, hold, small)
	}
	if game.Rules().Previews > 0 {
		s.drawNextAcross(game, next)
	}
	s.drawWell(&w)
}

// actionButtons are the push buttons, in the order in which a panel has them.
func actionButtons() [4]engine.Buttons {
	return [...]engine.Buttons{engine.CCW, engine.CW, engine.Drop, engine.Hold}
}

func (s *Scene) buttonColor(index int) paint.Color {
	return s.theme.Pieces[[...]engine.Kind{engine.O, engine.J, engine.S, engine.L}[index]]
}

// drawControlPanel shows a stick and buttons, moving as the lesson works them.
func (s *Scene) drawControlPanel(b box) {
	held := s.view.HowTo.Held
	inside := s.panel(b)
	stick, radius := inside.CutLeft(inside.W*36/100), min(inside.H*2/5, inside.W*7/30)
	x, y := stick.MidX(), stick.MidY()
	s.icon(art.Button, x, y, radius*2/3, s.colors.Muted.Lit(-0.6))
	lean := [...]engine.Point{{X: -1}, {X: 1}, {Y: 1}}
	ball := engine.Point{X: x, Y: y}
	for i, button := range [...]engine.Buttons{engine.Left, engine.Right, engine.Down} {
		colour := s.colors.Muted.Faded(0.5)
		if held.Has(button) {
			colour, ball = s.colors.Highlight, engine.Point{X: ball.X + lean[i].X*radius/3, Y: ball.Y + lean[i].Y*radius/3}
		}
		s.icon([...]art.Shape{art.ArrowLeft, art.ArrowRight, art.ArrowDown}[i], x+lean[i].X*radius, y+lean[i].Y*radius, radius/3, colour)
	}
	s.icon(art.Ball, ball.X, ball.Y, radius/2, s.colors.Danger)
	for i, button := range actionButtons() {
		at, colour := inside.Column(i, 4), s.buttonColor(i)
		size := min(at.W*9/20, radius*2/3)
		at = at.Moved(0, size*[...]int{2, -1, -2, 0}[i]/4)
		if held.Has(button) {
			s.icon(art.Glow, at.MidX(), at.MidY(), size*5/2, colour)
			s.icon(art.Button, at.MidX(), at.MidY(), size, colour.Lit(0.6))
		} else {
			s.icon(art.Button, at.MidX(), at.MidY(), size, colour.Lit(-0.15))
		}
	}
}

func (s *Scene) drawLessons(inside box) {
	howTo := &s.view.HowTo
	first, shown := window(len(howTo.Lessons), howTo.Current, inside.H/(s.sizes.small+s.sizes.tiny+s.u(7)))
	for i := first; i < first+shown; i++ {
		lesson, row := &howTo.Lessons[i], inside.Row(i-first, shown)
		colour := s.colors.Text
		if i == howTo.Current {
			colour = s.colors.Highlight
			s.plate(row, s.colors.Panel.Opaque().Mix(colour, 0.16), colour)
		}
		s.drawLessonIcon(lesson.Buttons, row.CutLeft(s.u(24)))
		row = row.AtMost(row.W-s.u(2), s.sizes.body+s.sizes.tiny+s.u(7))
		if lesson.Controls == [arcade.Seats]string{} {
			s.paragraph(lesson.Text, row, s.strong(s.sizes.body, colour), left)
			continue
		}
		s.drawBindings(lesson, row.CutBottom(row.H*9/20))
		s.label(lesson.Text, row, s.strong(s.sizes.body, colour), left)
	}
}

// drawBindings names each seat's controls: side by side, or in turn if they are too long for that.
func (s *Scene) drawBindings(lesson *arcade.Lesson, line box) {
	ink := s.plain(s.sizes.tiny, s.colors.Muted)
	if lesson.Controls[1] == "" || lesson.Controls[1] == lesson.Controls[0] {
		s.label(lesson.Controls[0], line, ink, left)
		return
	}
	texts := [...]string{s.join("1P ", lesson.Controls[0]), s.join("2P ", lesson.Controls[1])}
	second := s.width(texts[1], ink)
	together := s.width(texts[0], ink)+s.u(6)+second <= line.W
	for seat, text := range texts {
		if together || s.view.Age/(2*engine.TicksPerSecond)%2 == seat {
			taken := s.label(text, line, s.plain(s.sizes.tiny, s.colors.Players[seat]), left)
			line.CutLeft(max(taken+s.u(6), min(line.W/2, line.W-second)))
		}
	}
}

func (s *Scene) drawLessonIcon(buttons engine.Buttons, b box) {
	var shapes [7]art.Shape
	var colours [7]paint.Color
	count := 0
	for i, button := range [...]engine.Buttons{engine.Left, engine.Right, engine.Down} {
		if buttons.Has(button) {
			shapes[count], colours[count] = [...]art.Shape{art.ArrowLeft, art.ArrowRight, art.ArrowDown}[i], s.colors.Danger.Lit(0.2)
			count++
		}
	}
	for i, button := range actionButtons() {
		if buttons.Has(button) {
			shapes[count], colours[count] = art.Button, s.buttonColor(i)
			count++
		}
	}
	if count == 0 {
		shapes[0], colours[0], count = art.Diamond, s.colors.Highlight, 1
	}
	b = b.Inset(s.u(2), 0)
	for i := range count {
		s.icon(shapes[i], b.Column(i, count).MidX(), b.MidY(), min(s.u(6), b.W/count/2), colours[i])
	}
}
