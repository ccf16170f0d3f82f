package scene

import (
	"image"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/assets/paint"
)

const (
	// sweepTicks is how long a new background takes to replace the old.
	sweepTicks = 72
	stripRows  = 32
)

// scenery is the background. A new one sweeps down over the old, a few rows
// each tick, so a change needs neither a second buffer nor a slow frame.
type scenery struct {
	begun bool
	// opening says that the first background is still sweeping in, over a bare sky.
	opening bool
	index   int
	// painted is the rows of the present background that are on the canvas, as of tick.
	painted int
	tick    int64

	landscape art.Backdrop
	// picture stands in for the landscape. loading is not nil while it is being decoded.
	picture *image.RGBA
	loading chan *image.RGBA
	strip   image.RGBA
	pixels  []uint8
}

// Open has the first background sweep in as later ones do, so that the first frame does not wait for it.
func (s *Scene) Open() { s.scenery.opening = true }

// Sweeping reports whether a background is on its way in.
func (s *Scene) Sweeping() bool { return s.scenery.painted < s.canvas.Bounds().H }

// wantedBackground follows the highest level in play. Each attract page has the next one.
func (s *Scene) wantedBackground() int {
	index := -1
	switch s.view.Screen {
	case arcade.ScreenTitle, arcade.ScreenScores, arcade.ScreenHowTo:
		index = s.effects.pages
	case arcade.ScreenOperator, arcade.ScreenWizard, arcade.ScreenFault, arcade.ScreenSelect:
	default:
		for i := range s.view.Stations {
			if station := &s.view.Stations[i]; station.Match != nil {
				beaten, _ := station.Match.Beaten()
				index = max(index, beaten+section(station.Match.Game(station.Side)))
			}
		}
	}
	if index < 0 {
		return s.scenery.index
	}
	return index % len(s.theme.Backgrounds)
}

// updateScenery paints this tick's share of a new background, or the whole of the first unless it is opening.
func (s *Scene) updateScenery() {
	n, bounds := &s.scenery, s.canvas.Bounds()
	elapsed := int(min(max(s.view.Tick-n.tick, 0), sweepTicks))
	if s.live {
		elapsed = min(max(elapsed, 1), 2)
	}
	if !n.begun {
		elapsed, n.pixels = sweepTicks, make([]uint8, 4*bounds.W*stripRows)
	}
	if n.opening {
		elapsed = 2
	}
	if wanted := s.wantedBackground(); !n.begun || wanted != n.index && n.painted == bounds.H {
		s.beginBackground(wanted)
	}
	n.tick, n.begun = s.view.Tick, true
	select {
	case n.picture = <-n.loading:
		n.loading = nil
	default:
	}
	if n.loading == nil {
		s.paintBackground(min(n.painted+(elapsed*bounds.H+sweepTicks-1)/sweepTicks, bounds.H))
	}
}

func (s *Scene) drawScenery() {
	n, bounds := &s.scenery, s.canvas.Bounds()
	s.canvas.DrawBackdrop()
	if n.opening {
		s.canvas.Fill(box{Y: n.painted, W: bounds.W, H: bounds.H - n.painted}, s.theme.Backgrounds[n.index].Sky.High.Opaque())
	}
	if glow := s.theme.Backgrounds[n.index].Sky.Sun; s.Sweeping() && !s.calm {
		s.wash(box{Y: n.painted - s.u(6), W: bounds.W, H: s.u(6)}, glow, 0, 0.6)
		s.canvas.Fill(box{Y: n.painted, W: bounds.W, H: s.hairline()}, glow.Lit(0.6))
	}
	s.drawMotes(bounds)
}

func (s *Scene) beginBackground(index int) {
	n, bounds, style := &s.scenery, s.canvas.Bounds(), s.theme.Style
	background := &s.theme.Backgrounds[index]
	n.index, n.painted, n.picture = index, 0, nil
	n.landscape.Plan(background.Sky, style, bounds.W, bounds.H)
	switch {
	case background.File == nil:
	case s.live && (n.begun || n.opening):
		loading := make(chan *image.RGBA, 1)
		n.loading = loading
		go func() { loading <- background.Cover(bounds.W, bounds.H, style) }()
	default:
		n.picture = background.Cover(bounds.W, bounds.H, style)
	}
}

// paintBackground brings the canvas's backdrop up to date as far down as a row.
func (s *Scene) paintBackground(until int) {
	n, bounds := &s.scenery, s.canvas.Bounds()
	for n.painted < until {
		rows := image.Rect(0, n.painted, bounds.W, min(n.painted+stripRows, until))
		n.strip = image.RGBA{Pix: n.pixels, Stride: 4 * bounds.W, Rect: rows}
		if n.picture != nil {
			n.strip.Pix = n.picture.Pix[n.picture.PixOffset(0, n.painted):]
		} else {
			n.landscape.Paint(&n.strip)
		}
		s.canvas.SetBackdrop(&n.strip)
		n.painted = rows.Max.Y
	}
	if n.painted == bounds.H {
		n.picture, n.opening = nil, false
	}
}

// drawMotes lets bits drift down the sky, the nearer ones faster.
func (s *Scene) drawMotes(bounds box) {
	if s.calm || s.theme.Style == art.Flat {
		return
	}
	clock := s.effects.clock
	colour := s.theme.Backgrounds[s.scenery.index].Sky.Sun.Lit(0.4)
	for i := range 28 {
		near := paint.Noise(i, 7)
		period := int64(1500 - 1000*near)
		time := clock + int64(paint.Noise(i, 8)*float32(period))
		side, down := s.u(0.6+1.5*near*near), float32(time%period)/float32(period)
		x, y := scale(bounds.W, paint.Noise(i, int(time/period))), scale(bounds.H+8*side, down)
		for tail := range 3 {
			s.canvas.Fill(box{X: x, Y: y - side - tail*side*3/2, W: side, H: side}, colour.Faded((0.3+0.45*near)/float32(1+2*tail)))
		}
	}
}

// drawShutter opens each new screen from behind a wall of shrinking squares.
func (s *Scene) drawShutter() {
	const ticks = 20
	age := s.effects.shutterAge(s.view)
	if age >= ticks || s.calm {
		return
	}
	bounds, side := s.canvas.Bounds(), s.u(24)
	columns, rows := bounds.W/side+1, bounds.H/side+1
	for i := range columns * rows {
		x, y := i%columns, i/columns
		size := scale(side, paint.Clamp(0.75+float32(x+y)/float32(columns+rows)-1.75*progress(age, ticks)))
		s.canvas.Fill(box{X: x * side, Y: y * side, W: side, H: side}.Centred(size, size), s.colors.Well.Opaque())
	}
}
