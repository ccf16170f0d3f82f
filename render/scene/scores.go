package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

const tableRows = 10

func (s *Scene) ordinal(rank int) string {
	return s.join(s.number(rank), [...]string{"TH", "ST", "ND", "RD", "TH"}[min(rank, 4)])
}

// medal is the colour of a place, counted from 0.
func (s *Scene) medal(place int) paint.Color {
	switch place {
	case 0:
		return s.colors.Highlight
	case 1:
		return s.colors.Text
	case 2:
		return s.colors.Highlight.Mix(s.colors.Danger, 0.45).Lit(0.15)
	default:
		return s.colors.Muted
	}
}

// scoreAt is a row of a table, or dashes for a place that nobody holds.
func (s *Scene) scoreAt(table *arcade.ScoreTable, place int) arcade.ScoreRow {
	if place >= len(table.Rows) {
		return arcade.ScoreRow{Name: "---", Value: "-"}
	}
	row := table.Rows[place]
	if row.Continued {
		row.Value = s.join("*", row.Value)
	}
	return row
}

// drawTopScores is a small table, with as many places as fit.
func (s *Scene) drawTopScores(table *arcade.ScoreTable, b box) {
	inside := s.panel(b)
	title := s.join(s.upper(table.Title), " RECORDS")
	if s.width(title, s.strong(s.sizes.tiny, s.accent)) > inside.W-s.u(6) {
		title = "RECORDS"
	}
	s.heading(title, &inside)
	inside = inside.Inset(s.u(2), s.u(1))
	if len(table.Rows) == 0 {
		s.drawNoRecord(inside)
		return
	}
	rows := min(inside.H/(s.sizes.small+max(s.u(5), 4)), tableRows)
	for place := range rows {
		row, score := inside.Row(place, rows), s.scoreAt(table, place)
		ink := s.strong(s.sizes.small, s.medal(place))
		if score.Fresh {
			s.canvas.Fill(row.Inset(-s.u(2), 0), s.colors.Good.Faded(0.25))
		}
		s.label(s.number(place+1), row.CutLeft(s.sizes.small*2+s.u(1)), s.strong(s.sizes.small, s.accent), left)
		s.pair(score.Name, score.Value, row, ink, ink)
	}
}

func (s *Scene) drawNoRecord(b box) {
	b = b.AtMost(b.W, s.u(50))
	s.label("NO RECORD YET", b.CutBottom(s.u(11)), s.strong(s.sizes.tiny, s.colors.Muted), centre)
	s.label("BE THE FIRST", b.CutBottom(s.u(13)), s.display(s.sizes.body, s.colors.Highlight), centre)
	if b.H >= s.u(20) {
		s.icon(art.Diamond, b.MidX(), b.MidY(), s.u(8), s.colors.Highlight)
		s.icon(art.HollowDiamond, b.MidX()-s.u(16), b.MidY(), s.u(5), s.colors.Muted)
		s.icon(art.HollowDiamond, b.MidX()+s.u(16), b.MidY(), s.u(5), s.colors.Muted)
	}
}

func (s *Scene) drawScoresPage(area box) {
	table := &s.view.Scores
	area = area.Inset(s.u(8), s.u(5))
	if area.W >= s.u(380) {
		area = area.AtMost(s.u(400), area.H)
		s.drawScoresPoster(table, area.CutLeft(s.u(152)))
		area.CutLeft(s.u(10))
	} else {
		area = area.AtMost(s.u(270), s.u(350))
		if s.vertical {
			s.headLogo(area.CutTop(s.logoHeight()))
		}
		s.label("HIGH SCORES", area.CutTop(s.u(21)), s.display(s.sizes.big, s.colors.Highlight), centre)
		line := area.CutTop(s.tagHeight())
		s.tag(s.join(s.upper(table.Title), " · ", table.Period), line.AtMost(s.u(170), line.H), s.sizes.body, s.colors.Accent)
		area.CutTop(s.u(3))
	}
	s.drawScoreTable(table, s.panel(area))
}

// drawScoresPoster is the heading beside the table on a wide screen, over a podium of blocks.
func (s *Scene) drawScoresPoster(table *arcade.ScoreTable, b box) {
	s.headLogo(b.CutTop(s.logoHeight()))
	s.label("HIGH SCORES", b.CutTop(s.u(26)), s.display(s.sizes.big, s.colors.Text), centre)
	s.label(table.Title, b.CutTop(s.u(24)), s.display(s.sizes.big, s.colors.Highlight), centre)
	s.tag(table.Period, b.CutTop(s.u(18)).AtMost(s.u(70), s.tagHeight()), s.sizes.body, s.colors.Accent)
	block := s.u(12)
	podium := b.Centred(9*block, b.H)
	for column, place := range [...]int{1, 0, 2} {
		step := podium.Column(column, 3)
		tile := [...]engine.Kind{engine.S, engine.O, engine.I}[place].Tile()
		for range 4 - place {
			row := step.CutBottom(block)
			for x := range 3 {
				s.canvas.Draw(s.block(tile, art.Settled, block), row.X+x*block, row.Y)
			}
		}
		s.label(s.scoreAt(table, place).Name, step.CutBottom(s.u(17)), s.display(s.sizes.large, s.medal(place)), centre)
	}
}

func (s *Scene) drawScoreTable(table *arcade.ScoreTable, inside box) {
	columns := func(row box, size int, colour paint.Color, rank, name, value, detail string) {
		ink, width := s.strong(size, colour), row.W-s.u(10)
		row = row.Inset(s.u(5), 0)
		s.label(rank, row.CutLeft(width*19/100), ink, left)
		s.label(name, row.CutLeft(width*20/100), ink, left)
		if table.DetailHeading != "" {
			s.label(detail, row.CutRight(width*26/100), s.strong(min(size, s.sizes.body), colour), right)
		}
		s.label(value, row, ink, right)
	}
	columns(inside.CutTop(s.sizes.tiny+s.u(6)), s.sizes.tiny, s.colors.Accent, "RANK", "NAME", table.Heading, table.DetailHeading)
	for _, row := range table.Rows {
		if row.Continued {
			s.label("* CONTINUED", inside.CutBottom(s.sizes.tiny+s.u(2)).Inset(s.u(5), 0), s.strong(s.sizes.tiny, s.colors.Muted), right)
			break
		}
	}
	saved := s.clip
	s.setClip(inside)
	for place := range tableRows {
		score, colour := s.scoreAt(table, place), s.medal(place)
		row := inside.Row(place, tableRows).Moved(scale(inside.W, 1-s.arrival(s.view.Age-3*place, 18)), 0)
		row.H -= s.u(1)
		if score.Fresh {
			colour = s.colors.Good
		}
		fill := s.colors.Panel.Opaque().Mix(colour, 0.08)
		if place < 3 || score.Fresh {
			s.plate(row, fill.Mix(colour, 0.1), colour.Lit(-0.25))
		} else {
			s.plate(row, fill, fill)
		}
		size := s.sizes.body
		if place < 3 && row.H >= s.sizes.large+s.u(3) {
			size = s.sizes.large
		}
		columns(row, size, colour, s.ordinal(place+1), score.Name, score.Value, score.Detail)
	}
	s.setClip(saved)
}
