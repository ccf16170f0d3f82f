package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
)

// drawChoice is one seat's select screen: a list beside the details, or above them where it is narrow.
func (s *Scene) drawChoice(seat int, area box) {
	station := &s.view.Stations[seat]
	wide := area.W >= s.u(290)
	area = area.Inset(s.u(2), 0).AtMost(s.u(372), s.u(330))
	if !wide {
		area = area.AtMost(s.u(216), area.H)
	}
	header := area.CutTop(s.u(22))
	s.countdown(station.Countdown, &header)
	s.drawNameTag(seat, header.CutLeft(s.u(26)).AtMost(s.u(26), s.tagHeight()))
	size := s.sizes.large
	if wide {
		size = s.sizes.big
	}
	title := "SELECT MODE"
	if area.W < s.u(160) {
		title = "MODE"
	}
	s.label(title, header.Inset(s.u(3), 0), s.display(size, s.colors.Text), centre)
	area.CutTop(s.u(2))
	if station.Message != "" {
		lines := min(s.paragraphHeight(station.Message, s.plain(s.sizes.tiny, s.colors.Text), area.W-s.u(6)), 2*lineHeight(s.sizes.tiny))
		s.paragraph(station.Message, s.panel(area.CutBottom(lines+2*s.u(2))), s.plain(s.sizes.tiny, s.colors.Text), centre)
		area.CutBottom(s.u(3))
	}
	var details box
	if wide {
		details = area.CutRight(area.W * 11 / 20)
		area.CutRight(s.u(6))
	} else {
		details = area.CutBottom(max(s.u(66), area.H-len(station.Choice.Modes)*s.u(22)-s.u(3)))
		area.CutBottom(s.u(3))
	}
	s.drawModeList(seat, area)
	if station.Mode != nil {
		s.drawModeDetails(seat, details, wide)
	}
}

// window picks the rows of a list to show, keeping the cursor near the middle.
func window(count, cursor, room int) (first, shown int) {
	shown = min(count, max(room, 1))
	return min(max(cursor-shown/2, 0), count-shown), shown
}

func (s *Scene) drawModeList(seat int, area box) {
	choice, tint := &s.view.Stations[seat].Choice, s.colors.Players[seat]
	first, shown := window(len(choice.Modes), choice.Cursor, area.H/max(s.u(14), 12))
	if shown == 0 {
		return
	}
	area.H = min(area.H+s.u(1.5), shown*s.u(30))
	for i := first; i < first+shown; i++ {
		row := area.Row(i-first, shown)
		row.H -= s.u(1.5)
		size := s.sizes.body
		if row.H >= s.u(19) {
			size = s.sizes.large
		}
		ink := s.strong(size, s.colors.Text)
		if i == choice.Cursor {
			ink = s.stamped(size, s.litPlate(row, tint))
			s.icon(art.ArrowRight, row.Right()-s.u(7+1.5*s.pulse(40)), row.MidY(), s.u(4), ink.Top)
		} else {
			row = row.Inset(s.u(4), 0)
			s.plate(row, s.colors.Panel, s.colors.Panel.Mix(tint, 0.3))
		}
		s.drawEmblem(i, row.CutLeft(row.H*3/2+s.u(3)), max(row.H*3/10, 3))
		if i == first && first > 0 {
			s.icon(art.ArrowUp, row.Right()-s.u(7), row.MidY(), s.u(4), s.colors.Highlight)
		} else if i == first+shown-1 && i < len(choice.Modes)-1 {
			s.icon(art.ArrowDown, row.Right()-s.u(7), row.MidY(), s.u(4), s.colors.Highlight)
		}
		row.CutRight(s.u(12))
		s.label(s.upper(choice.Modes[i].Title), row, ink, left)
	}
}

// drawEmblem gives each place in the list a piece of its own.
func (s *Scene) drawEmblem(index int, b box, block int) {
	kind := [...]engine.Kind{engine.T, engine.J, engine.Z, engine.O, engine.I, engine.S, engine.L}[index%engine.Kinds]
	s.piece(s.shapes.Shape(kind, 0), kind.Tile(), b, block)
}

func (s *Scene) drawModeDetails(seat int, b box, wide bool) {
	station := &s.view.Stations[seat]
	mode := station.Mode
	if scores := b.H - s.u(104); station.Table != nil && scores >= s.u(44) {
		s.drawTopScores(station.Table, b.CutBottom(min(scores, s.u(120))))
		b.CutBottom(s.u(3))
	}
	inside := s.dialog(b, s.colors.Players[seat])
	if wide || inside.H >= s.u(84) {
		s.label(mode.Title, inside.CutTop(s.u(24)), s.display(s.sizes.big, s.colors.Highlight), centre)
		s.rule(&inside)
	}
	switch {
	case station.Choice.Decided:
		s.tag("READY", inside.CutBottom(s.u(18)), s.sizes.large, s.colors.Good)
	case mode.MinLevel < mode.MaxLevel:
		s.drawLevelPicker(station, inside.CutBottom(s.u(18)))
	}
	if inside.H >= s.u(38) {
		s.drawFeatures(&mode.Rules, inside.CutBottom(s.sizes.tiny+s.u(8)))
	}
	s.paragraph(mode.Description, inside, s.plain(s.sizes.body, s.colors.Text), centre)
}

// drawFeatures sums up the help that a mode gives.
func (s *Scene) drawFeatures(rules *engine.Rules, b box) {
	text := s.join("NEXT ", s.number(rules.Previews))
	for i, has := range [...]bool{rules.Hold, rules.Ghost, rules.HardDrop} {
		if has {
			text = s.join(text, " · ", [...]string{"HOLD", "GHOST", "DROP"}[i])
		}
	}
	if ink := s.strong(s.sizes.tiny, s.accent); s.width(text, ink) <= b.W {
		s.label(text, b, ink, centre)
	}
}

func (s *Scene) drawLevelPicker(station *arcade.Station, b box) {
	level, mode := station.Choice.Level, station.Mode
	b = b.AtMost(s.u(130), b.H)
	s.plate(b, s.colors.Well.Opaque(), s.colors.Highlight.Lit(-0.4))
	b = b.Inset(s.u(5), 0)
	picker := b.CutRight(s.u(46))
	name, ink := "START LEVEL", s.strong(s.sizes.small, s.colors.Muted)
	if s.width(name, ink) > b.W {
		name = "LEVEL"
	}
	s.label(name, b, ink, left)
	for i, open := range [...]bool{level > mode.MinLevel, level < mode.MaxLevel} {
		colour := s.colors.Highlight
		if !open {
			colour = s.colors.Muted.Faded(0.3)
		}
		s.icon(art.ArrowLeft+art.Shape(i), picker.X+s.u(3)+i*(picker.W-2*s.u(3)), picker.MidY(), s.u(5), colour)
	}
	s.label(s.number(level), picker.Inset(s.u(7), 0), s.strong(s.sizes.large, s.colors.Highlight), centre)
}
