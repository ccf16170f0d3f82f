package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

func title() Screen {
	return Screen{
		footer: roamingFooter, Background: PageBackground,
		under: func(p ui.Pen, _ *arcade.View, _ *Wells, _ box) { drawRain(p) },
		body: func(p ui.Pen, v *arcade.View, _ *Wells, area box) {
			drawTitle(p, p.Name(v.Settings.Attract.Message), p.Text(v.Prompt), v.Prices, area)
		},
	}
}

func drawTitle(p ui.Pen, message, prompt ui.Text, prices []string, area box) {
	page := area.Inset(p.U(6), 0).AtMost(p.U(320), p.U(300))
	page.CutTop(page.H / 12)
	logo := page.CutTop(page.H/2).AtMost(page.W, p.U(104))
	p.Logo(logo.Moved(0, -ui.Scale(p.U(24), 1-p.Arrival(p.Age, 24))))
	drawGlints(p, logo)

	if len(message) > 0 {
		ink, width := p.Plain(p.Sizes.Body, p.Colors.Text), min(page.W, p.U(260))
		height := min(p.ParagraphHeight(message, ink, width-p.U(12)), 3*ui.LineHeight(p.Sizes.Body)) + 2*p.U(3)
		width = min(width, p.Width(message, ink)+p.U(24))
		page.CutBottom(p.U(6))
		b := page.CutBottom(height).AtMost(width, height)
		p.Panel(b)
		p.Paragraph(message, b.Inset(p.U(6), p.U(3)), ink, ui.Centre)
	}
	drawPrices(p, prices, &page)
	reach := p.Prompt(prompt, page, p.Sizes.Big, p.Colors.Text)/2 + p.U(12+2*p.Pulse(60))
	p.Icon(art.ArrowRight, page.MidX()-reach, page.MidY(), p.U(7), p.Colors.Highlight)
	p.Icon(art.ArrowLeft, page.MidX()+reach, page.MidY(), p.U(7), p.Colors.Highlight)
}

// drawGlints lets light catch the logo here and there.
func drawGlints(p ui.Pen, logo box) {
	if p.Calm || p.Theme.Style == art.Flat || p.CabinetName != art.GameName {
		return
	}
	const ticks = 36
	for i := range 2 {
		time := p.Age + i*ticks/2
		x, y := 0.15+0.7*paint.Noise(time/ticks, i), 0.38+0.25*paint.Noise(i+2, time/ticks)
		life := ui.Progress(time%ticks, ticks)
		p.Twinkle(logo.X+ui.Scale(logo.W, x), logo.Y+ui.Scale(logo.H, y), p.U(12), p.Colors.Accent.Lit(0.6), life)
	}
}

// drawRain drops pieces behind the title, at three distances, down the sides of the screen.
func drawRain(p ui.Pen) {
	const pieces = 12
	bounds := p.Canvas.Bounds()
	for i := range pieces {
		depth := i * 3 / pieces
		block, period := p.U([...]float32{4, 6.5, 10}[depth]), int64(900-220*depth+17*i)
		// The golden ratio spaces the pieces evenly.
		start := period * int64(i*618%1000) / 1000
		time := p.Clock + start
		if p.Calm {
			time = int64(p.Pages)*period + start
		}
		lap := int(time / period)
		kind := engine.Kind((i*3 + lap) % engine.Kinds)
		aside := 0.26 - 0.09*float32(depth) - 0.05*paint.Noise(i, lap)
		if i%2 == 0 {
			aside = 1 - aside
		}
		y := ui.Scale(bounds.H+4*block, float32(time%period)/float32(period)) - 2*block
		shape := p.Shapes.Shape(kind, engine.Orientation(int(time/150)+i)%engine.Orientations)
		p.Piece(shape, kind.Tile(), box{X: ui.Scale(bounds.W, aside), Y: y}, block)
	}
}
