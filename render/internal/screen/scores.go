package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
)

func scores() Screen {
	return Screen{
		footer: invitingFooter, Background: PageBackground,
		body: func(p ui.Pen, v *arcade.View, _ *Wells, area box) { drawScoresPage(p, &v.Scores, area) },
	}
}

func drawScoresPage(p ui.Pen, table *arcade.ScoreTable, area box) {
	area = area.Inset(p.U(8), p.U(5))
	if area.W >= p.U(380) {
		area = area.AtMost(p.U(400), area.H)
		drawScoresPoster(p, table, area.CutLeft(p.U(152)))
		area.CutLeft(p.U(10))
	} else {
		area = area.AtMost(p.U(270), p.U(350))
		if p.Vertical {
			p.HeadLogo(area.CutTop(p.LogoHeight()))
		}
		p.Label(scoresTitle(p, table), area.CutTop(p.U(21)), p.Display(p.Sizes.Big, p.Colors.Highlight), ui.Centre)
		line := area.CutTop(p.TagHeight())
		subtitle := p.Upper(p.Text(table.Title, " · ", table.Period))
		p.Tag(subtitle, line.AtMost(p.U(170), line.H), p.Sizes.Body, p.Colors.Accent)
		area.CutTop(p.U(3))
	}
	records.DrawTable(p, table, p.Panel(area))
}

func scoresTitle(p ui.Pen, table *arcade.ScoreTable) ui.Text {
	if table.Venue {
		return p.Say("venue_scores.title")
	}
	return p.Say("records.title")
}

// drawScoresPoster is the heading beside the table on a wide screen, over a podium of blocks.
func drawScoresPoster(p ui.Pen, table *arcade.ScoreTable, b box) {
	p.HeadLogo(b.CutTop(p.LogoHeight()))
	p.Label(scoresTitle(p, table), b.CutTop(p.U(26)), p.Display(p.Sizes.Big, p.Colors.Text), ui.Centre)
	p.Label(p.Text(table.Title), b.CutTop(p.U(24)), p.Display(p.Sizes.Big, p.Colors.Highlight), ui.Centre)
	p.Tag(p.Text(table.Period), b.CutTop(p.U(18)).AtMost(p.U(70), p.TagHeight()), p.Sizes.Body, p.Colors.Accent)
	block := p.U(12)
	podium := b.Centred(9*block, b.H)
	for column, place := range [...]int{1, 0, 2} {
		step := podium.Column(column, 3)
		tile := [...]engine.Kind{engine.S, engine.O, engine.I}[place].Tile()
		for range 4 - place {
			row := step.CutBottom(block)
			for x := range 3 {
				p.Canvas.Draw(p.Block(tile, art.Settled, block), row.X+x*block, row.Y)
			}
		}
		name := p.Text(records.At(table, place).Name)
		ink := p.Display(p.Sizes.Large, records.Medal(p, place))
		// A player's whole name has no room on a step, and is in the table beside it.
		if !table.Venue || p.Width(name, p.Fitted(name, ink, step.W)) <= step.W {
			p.Label(name, step.CutBottom(p.U(17)), ink, ui.Centre)
		}
	}
}
