package scene

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

func (s *Scene) drawTitle(area box) {
	s.drawRain()
	area = s.drawFooter(area)
	page := area.Inset(s.u(6), 0).AtMost(s.u(320), s.u(300))
	page.CutTop(page.H / 12)
	logo := page.CutTop(page.H/2).AtMost(page.W, s.u(104))
	s.logo(logo.Moved(0, -scale(s.u(24), 1-s.arrival(s.view.Age, 24))))
	s.drawGlints(logo)

	if message := s.view.Settings.Attract.Message; message != "" {
		ink, width := s.plain(s.sizes.body, s.colors.Text), min(page.W, s.u(260))
		height := min(s.paragraphHeight(message, ink, width-s.u(12)), 3*lineHeight(s.sizes.body)) + 2*s.u(3)
		width = min(width, s.width(message, ink)+s.u(24))
		page.CutBottom(s.u(6))
		b := page.CutBottom(height).AtMost(width, height)
		s.panel(b)
		s.paragraph(message, b.Inset(s.u(6), s.u(3)), ink, centre)
	}
	reach := s.prompt(s.view.Prompt, page, s.sizes.big, s.colors.Text)/2 + s.u(12+2*s.pulse(60))
	s.icon(art.ArrowRight, page.MidX()-reach, page.MidY(), s.u(7), s.colors.Highlight)
	s.icon(art.ArrowLeft, page.MidX()+reach, page.MidY(), s.u(7), s.colors.Highlight)
}

// drawGlints lets light catch the logo here and there.
func (s *Scene) drawGlints(logo box) {
	if s.calm || s.theme.Style == art.Flat || s.view.Settings.Cabinet.Name != art.GameName {
		return
	}
	const ticks = 36
	for i := range 2 {
		time := s.view.Age + i*ticks/2
		x, y := 0.15+0.7*paint.Noise(time/ticks, i), 0.38+0.25*paint.Noise(i+2, time/ticks)
		s.twinkle(logo.X+scale(logo.W, x), logo.Y+scale(logo.H, y), s.u(12), s.colors.Accent.Lit(0.6), progress(time%ticks, ticks))
	}
}

// drawRain drops pieces behind the title, at three distances, down the sides of the screen.
func (s *Scene) drawRain() {
	const pieces = 12
	bounds := s.canvas.Bounds()
	for i := range pieces {
		depth := i * 3 / pieces
		block, period := s.u([...]float32{4, 6.5, 10}[depth]), int64(900-220*depth+17*i)
		// The golden ratio spaces the pieces evenly.
		start := period * int64(i*618%1000) / 1000
		time := s.effects.clock + start
		if s.calm {
			time = int64(s.effects.pages)*period + start
		}
		lap := int(time / period)
		kind := engine.Kind((i*3 + lap) % engine.Kinds)
		aside := 0.26 - 0.09*float32(depth) - 0.05*paint.Noise(i, lap)
		if i%2 == 0 {
			aside = 1 - aside
		}
		y := scale(bounds.H+4*block, float32(time%period)/float32(period)) - 2*block
		shape := s.shapes.Shape(kind, engine.Orientation(int(time/150)+i)%engine.Orientations)
		s.piece(shape, kind.Tile(), box{X: scale(bounds.W, aside), Y: y}, block)
	}
}
