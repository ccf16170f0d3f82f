package board

import (
	"bytes"
	"unicode"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

// gaugeHeight is the least height of a gauge, and the height that it would like.
func gaugeHeight(p ui.Pen) (least, best int) {
	least = p.Sizes.Tiny + p.Sizes.Body + max(p.U(7), 7)
	return least, max(p.U(29), least)
}

// drawGauges stacks as many as fit at the foot of a column, and returns the rest.
func drawGauges(p ui.Pen, list []arcade.Gauge, column *box) []arcade.Gauge {
	least, best := gaugeHeight(p)
	gap := p.U(2)
	count := min(len(list), max(column.H+gap, 0)/(least+gap))
	if count == 0 {
		return list
	}
	height := min((column.H+gap)/count-gap, best)
	for i := count - 1; i >= 0; i-- {
		if list[i].Tone == arcade.ToneLead {
			height = min(column.H, p.U(40))
		}
		drawGauge(p, &list[i], column.CutBottom(height))
		column.CutBottom(gap)
	}
	return list[count:]
}

func toneColour(p ui.Pen, tone arcade.Tone) paint.Color {
	switch tone {
	case arcade.ToneLead:
		return p.Colors.Highlight
	case arcade.ToneQuiet:
		return p.Colors.Muted
	case arcade.ToneGood:
		return p.Colors.Good
	case arcade.ToneUrgent:
		return p.Colors.Danger
	default:
		return p.Colors.Text
	}
}

func drawGauge(p ui.Pen, g *arcade.Gauge, b box) {
	p.Panel(b)
	if g.Medals != nil {
		well.DrawMedals(p, g.Medals, b)
		return
	}
	inside := b.Inset(p.U(2.5), max(p.U(2.5), 2))
	if b.H < p.U(26) {
		inside = b.Inset(p.U(2.5), max(p.U(2), 2))
	}
	value, colour, lead := g.Value.Bytes(), toneColour(p, g.Tone), g.Tone == arcade.ToneLead
	if lead && b.H >= p.U(34) {
		p.Tag(p.Text(g.Name), b.CutTop(p.TagHeight()), p.Sizes.Body, p.Colors.Highlight)
		inside.CutTop(b.Y - inside.Y)
	} else {
		p.Label(p.Text(g.Name), inside.CutTop(p.Sizes.Tiny), p.Strong(p.Sizes.Tiny, p.Accent.Lit(0.2)), ui.Centre)
	}
	if g.Whole > 0 {
		p.Meter(inside.CutBottom(p.U(1.2)).Inset(p.U(2), 0), ui.Progress(g.Done, g.Whole), p.Accent)
	} else {
		inside.H += p.U(1)
	}
	size := p.Sizes.Body
	if inside.H >= p.Sizes.Large+p.U(3) {
		size = p.Sizes.Large
	}
	switch {
	case g.Pips > 0:
		drawPips(p, g.Done, g.Pips, inside, size*2/3)
	case g.Short && inside.H >= p.Sizes.Huge+p.U(3):
		p.Label(value, inside, p.Display(p.Sizes.Huge, colour), ui.Centre)
	default:
		ink := p.Strong(size, colour)
		if lead && inside.H >= p.U(18) {
			ink = p.Strong(p.Size(13), colour)
		}
		drawValue(p, value, inside, ink)
		warmUpGrowth(p, value, inside, ink)
	}
}

// drawValue condenses a long figure before it shrinks it.
func drawValue(p ui.Pen, value ui.Text, b box, ink art.Ink) {
	ink.Narrow = int(ink.Size) > p.Sizes.Large || p.Width(value, ink) > b.W
	p.Label(value, b, ink, ui.Centre)
}

// warmUpGrowth asks for the smaller sizes that a figure takes as it gets longer.
func warmUpGrowth(p ui.Pen, value ui.Text, b box, ink art.Ink) {
	if !p.WarmingUp || bytes.ContainsFunc(value, unicode.IsLetter) {
		return
	}
	thousand := p.Number(1000)
	for i, longer := range [...]ui.Text{p.Digits(0), p.Text("00"), thousand[1:], thousand, p.Number(10_000)} {
		// Times and fractions gain two digits at most.
		if i < 2 || !bytes.ContainsAny(value, ":/.") {
			drawValue(p, p.Join(value, longer), b, ink)
		}
	}
}

func drawPips(p ui.Pen, lit, count int, b box, radius int) {
	radius = min(radius, b.W/count/2-1)
	b = b.Centred(count*(2*radius+2), b.H)
	won := p.IconSprite(art.Diamond, radius, p.Colors.Highlight)
	open := p.IconSprite(art.HollowDiamond, radius, p.Colors.Muted)
	for i := range count {
		if at := b.Column(i, count); i < lit {
			p.Canvas.Draw(won, at.MidX(), at.MidY())
		} else {
			p.Canvas.Draw(open, at.MidX(), at.MidY())
		}
	}
}
