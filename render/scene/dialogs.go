package scene

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/assets/art"
)

// drawDialog lays the panel of a finished game over its board.
func (s *Scene) drawDialog(seat int, cells, area box) {
	station := &s.view.Stations[seat]
	width := min(area.W, s.u(144))
	over := box{X: min(max(cells.MidX()-width/2, area.X), area.Right()-width), Y: area.Y, W: width, H: area.H}
	open := func(height int, message string) box {
		ink := s.plain(s.sizes.tiny, s.colors.Muted)
		advice := min(s.paragraphHeight(message, ink, width-2*s.u(6)), 3*lineHeight(s.sizes.tiny))
		b := over.AtMost(width, height+advice+s.u(10))
		rise := 1 - s.arrival(min(s.overAge(seat)-collapseTicks, station.Age), 12)
		inside := s.sheet(b.Moved(0, scale(s.u(14), rise)), s.colors.Players[seat], 222)
		s.paragraph(message, inside.CutBottom(advice), ink, centre)
		inside.CutBottom(s.u(2))
		return inside
	}
	switch station.Stage {
	case arcade.StageContinue:
		s.drawContinue(station, open(s.u(92), ""))
	case arcade.StageNaming:
		s.drawNaming(seat, open(s.u(132), station.Message))
	case arcade.StageChampion:
		s.drawChampion(station, open(s.u(96), station.Message))
	default:
		s.drawResults(station, open(s.u(70)+len(station.Results.Rows)*s.resultPitch(), station.Message))
	}
}

func (s *Scene) resultPitch() int { return s.sizes.small + max(s.u(3.8), 2) }

// dialogTitle takes the top of a dialog for its title and its timer.
func (s *Scene) dialogTitle(text string, seconds int, inside *box) {
	line := inside.CutTop(s.u(18))
	align := centre
	if seconds > 0 {
		align = left
	}
	s.countdown(seconds, &line)
	s.label(text, line, s.display(s.sizes.large, s.colors.Text), align)
	s.rule(inside)
}

func (s *Scene) drawContinue(station *arcade.Station, inside box) {
	s.label("CONTINUE?", inside.CutTop(s.u(24)), s.display(s.sizes.big, s.colors.Text), centre)
	s.prompt(cmp.Or(station.Message, s.view.Prompt), inside.CutBottom(s.u(18)), s.sizes.large, s.colors.Highlight)
	s.icon(art.Glow, inside.MidX(), inside.MidY(), s.u(22), s.colors.Danger.Faded(0.7))
	s.label(s.number(station.Countdown), inside, s.display(s.size(30), s.colors.Danger), centre)
}

func (s *Scene) drawResults(station *arcade.Station, inside box) {
	results := &station.Results
	s.dialogTitle(cmp.Or(station.Banner, "RESULTS"), station.Countdown, &inside)
	ranked := results.Rank > 0 || results.TodayRank > 0
	head := inside.CutTop(min(s.u(48), max(inside.H-len(results.Rows)*(s.sizes.small+2), s.u(38))))
	if ranked {
		s.drawRank(results, head.CutBottom(s.tagHeight()+s.u(4)))
	}
	s.label(results.Headline, head, s.display(s.sizes.huge, s.colors.Highlight), centre)
	for i, item := range results.Rows {
		row := inside.Row(i, len(results.Rows))
		if i%2 == 0 {
			s.canvas.Fill(row, s.accent.Faded(0.09))
		}
		s.pair(item.Label, item.Value, row.Inset(s.u(2), 0), s.strong(s.sizes.small, s.colors.Muted), s.strong(s.sizes.small, s.colors.Text))
	}
}

func (s *Scene) drawRank(results *arcade.Results, b box) {
	b = b.AtMost(s.u(104), s.tagHeight())
	switch {
	case results.Rank == 1:
		s.tag("NEW RECORD!", b, s.sizes.body, s.colors.Highlight)
	case results.Rank > 0:
		s.tag(s.join(s.ordinal(results.Rank), " OF ALL TIME"), b, s.sizes.small, s.colors.Good)
	case results.TodayRank > 0:
		s.tag(s.join(s.ordinal(results.TodayRank), " TODAY"), b, s.sizes.small, s.colors.Accent)
	}
}

func (s *Scene) drawNaming(seat int, inside box) {
	station := &s.view.Stations[seat]
	naming, tint := &station.Naming, s.colors.Players[seat]
	s.dialogTitle("YOUR NAME", station.Countdown, &inside)
	s.label(station.Results.Headline, inside.CutTop(s.u(24)), s.display(s.sizes.big, s.colors.Highlight), centre)
	s.drawRank(&station.Results, inside.CutTop(s.tagHeight()))
	slots := inside.AtMost(s.u(140), s.u(32))
	for i := range arcade.NameLength + 1 {
		slot := slots.Column(i, arcade.NameLength+1).Inset(s.u(1.5), 0)
		text, size := "OK", s.sizes.large
		if i < arcade.NameLength {
			text, size = s.initial(naming.Letters[i]), s.sizes.big
		}
		if i != naming.Cursor {
			s.plate(slot, s.colors.Well.Opaque(), tint.Lit(-0.45))
			s.label(text, slot.Inset(s.u(2), 0), s.strong(size, s.colors.Text), centre)
			continue
		}
		s.tag(text, slot, size, tint)
		if i < arcade.NameLength {
			ink, reach := s.strong(s.sizes.body, s.colors.Muted), slot.H/2+s.u(14)
			s.label(s.initial(naming.Before), slot.Moved(0, -reach), ink, centre)
			s.label(s.initial(naming.After), slot.Moved(0, reach), ink, centre)
			s.icon(art.ArrowUp, slot.MidX(), slot.Y-s.u(4+s.pulse(40)), s.u(4), tint)
			s.icon(art.ArrowDown, slot.MidX(), slot.Bottom()+s.u(4+s.pulse(40)), s.u(4), tint)
		}
	}
}

// initial shows a space as a low line.
func (s *Scene) initial(letter byte) string {
	if letter <= ' ' {
		return "_"
	}
	s.figures = append(s.figures, letter)
	return s.since(len(s.figures) - 1)
}

func (s *Scene) drawChampion(station *arcade.Station, inside box) {
	s.dialogTitle("CHAMPION", station.Countdown, &inside)
	s.label("WINS IN A ROW", inside.CutBottom(s.u(16)), s.strong(s.sizes.body, s.colors.Accent), centre)
	s.icon(art.Glow, inside.MidX(), inside.MidY(), s.u(22), s.colors.Highlight.Faded(0.6))
	s.label(s.number(station.Streak), inside, s.display(s.sizes.huge, s.colors.Highlight), centre)
	for side := -1; side <= 1; side += 2 {
		s.icon(art.Diamond, inside.MidX()+side*s.u(34), inside.MidY(), s.u(6), s.colors.Highlight)
		s.icon(art.Diamond, inside.MidX()+side*s.u(45), inside.MidY(), s.u(3.5), s.colors.Highlight)
	}
}
