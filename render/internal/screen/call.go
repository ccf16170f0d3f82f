package screen

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// call is a tournament's screen between games.
func call() Screen { return Screen{footer: creditsFooter, Entrance: true, body: drawCall} }

func drawCall(p ui.Pen, v *arcade.View, _ *Wells, area box) {
	c := &v.Call
	area = area.Inset(p.U(5), p.U(4)).AtMost(p.U(380), p.U(250))
	head := p.Dialog(area.CutTop(p.U(58)), p.Accent)
	p.Label(p.Text(c.Title), head.CutTop(p.U(13)), p.Strong(p.Sizes.Body, p.Colors.Accent), ui.Centre)
	p.Label(p.Upper(p.Text(c.Terms)), head.CutBottom(p.U(13)), p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
	p.Label(p.Text(c.Round), head, p.Display(p.Sizes.Big, p.Colors.Highlight), ui.Centre)
	area.CutTop(p.U(4))
	foot := p.Panel(area.CutBottom(p.U(22)))
	p.Paragraph(p.Text(c.Message), foot, p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
	area.CutBottom(p.U(4))
	defer p.Turn(p.Turned())
	for seat := range c.Count {
		own := area.Column(seat, c.Count).Inset(p.U(2), 0).AtMost(p.U(190), area.H)
		// Across a cocktail table, the second player's card faces that player.
		if seat == 1 && v.Settings.Display.Cocktail && v.Settings.Cabinet.Players > 1 {
			p.Turn(true)
			own = p.FromOpposite(own)
		}
		drawCalledPlayer(p.ForSeat(seat, p.Language), &c.Players[seat], c.WinsNeeded, own)
	}
}

func drawCalledPlayer(p ui.Pen, player *arcade.CalledPlayer, winsNeeded int, b box) {
	inside := p.Dialog(b, p.Accent)
	if row := inside.CutBottom(p.U(14)); player.Handling != "" {
		p.Icon(art.ArrowLeft, row.CutLeft(p.U(8)).MidX(), row.MidY(), p.U(3), p.Accent)
		p.Icon(art.ArrowRight, row.CutRight(p.U(8)).MidX(), row.MidY(), p.U(3), p.Accent)
		p.Pair(p.Say("option.handling.name"), p.Text(player.Handling), row.Inset(p.U(2), 0),
			p.Plain(p.Sizes.Small, p.Colors.Muted), p.Strong(p.Sizes.Small, p.Colors.Text))
	}
	switch status := inside.CutBottom(p.U(22)).Inset(0, p.U(1)); {
	case player.Asked:
		p.Prompt(p.Text(player.Status), status, p.Sizes.Large, p.Colors.Highlight)
	case player.Lit:
		p.Tag(p.Text(player.Status), status.Inset(p.U(2), 0), p.Sizes.Large, p.Accent)
	}
	row := inside.CutBottom(p.U(14))
	p.Label(p.Text(player.Note), row, p.Strong(p.Sizes.Body, p.Colors.Text), ui.Centre)
	for win := 0; win < winsNeeded && winsNeeded > 1; win++ {
		shape, color := art.HollowDiamond, p.Colors.Muted
		if win < player.Wins {
			shape, color = art.Diamond, p.Colors.Highlight
		}
		p.Icon(shape, row.MidX()+(2*win+1-winsNeeded)*p.U(7), row.MidY(), p.U(5), color)
	}
	if player.Figure != "" {
		p.Label(p.Text(player.Figure), inside.CutBottom(p.U(16)), p.Display(p.Sizes.Large, p.Colors.Text), ui.Centre)
	}
	p.Paragraph(p.Text(player.Name), inside.Inset(p.U(2), p.U(1)), p.Strong(p.Sizes.Big, p.Accent), ui.Centre)
}
