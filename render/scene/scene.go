// Package scene lays out and draws each screen of the cabinet on a canvas.
//
// Lengths are written in units. A landscape picture is at least 320 by 240 of
// them and a vertical one at least 240 by 320, so a unit is a pixel on a
// 240-line tube and four and a half pixels at 1920x1080.
package scene

import (
	"image"
	"math"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes"
	"bitfall/render/canvas"
)

type box = canvas.Box

// Options are what a Scene is built for. A change needs a new one.
type Options struct {
	Theme *themes.Theme
	// Overscan is the margin at each edge, in percent.
	Overscan int
	// Live moves slow work to other goroutines. Without it, the same views always give the same pictures.
	Live bool
}

// Scene draws views at one size, in one theme.
type Scene struct {
	canvas *canvas.Canvas
	theme  *themes.Theme
	colors *themes.Colors
	live   bool

	// safe is the picture inside the overscan margin, and unit the pixels in a unit.
	safe     box
	unit     float32
	vertical bool
	sizes    typeSizes

	letters canvas.Shelf[art.Letter]
	blocks  canvas.Shelf[art.Block]
	frames  canvas.Shelf[art.Frame]
	icons   canvas.Shelf[art.Icon]
	logos   canvas.Shelf[art.Logo]

	// shapes are for pieces that belong to no game.
	shapes    *engine.Geometry
	scenery   scenery
	rehearsal rehearsal

	// These last for one Draw.
	view    *arcade.View
	effects *Effects
	calm    bool
	figures []byte
	clip    box
	// accent colours the panels. Each seat has its own.
	accent paint.Color
}

// New returns a scene that fills a canvas.
func New(c *canvas.Canvas, options Options) *Scene {
	bounds := c.Bounds()
	s := &Scene{
		canvas: c, theme: options.Theme, colors: &options.Theme.Colors, live: options.Live,
		safe:     bounds.Inset(bounds.W*options.Overscan/100, bounds.H*options.Overscan/100),
		vertical: bounds.H > bounds.W,
		shapes:   engine.NewGeometry(engine.Modern, engine.MinHeight),
		figures:  make([]byte, 0, 4096),
	}
	s.unit = min(float32(max(s.safe.W, s.safe.H))/320, float32(min(s.safe.W, s.safe.H))/240)
	s.sizes = typeSizes{s.size(4.6), s.size(5.6), s.size(7), s.size(10), s.size(15), s.size(21)}
	return s
}

// u is a length in pixels, at least 1.
func (s *Scene) u(units float32) int { return max(int(units*s.unit+0.5), 1) }

// Draw records a frame on the canvas.
func (s *Scene) Draw(v *arcade.View, effects *Effects) {
	s.view, s.effects, s.calm = v, effects, v.Settings.Display.ReducedMotion
	s.canvas.SetOrigin(image.Point{})
	if s.scenery.begun {
		s.updateScenery()
	} else {
		s.canvas.Overlap(s.updateScenery, s.drawScreen)
	}
	s.drawScenery()
	s.canvas.SetOrigin(s.orbit())
	s.drawScreen()
	s.canvas.SetOrigin(image.Point{})
	s.drawShutter()
	if v.Dimmed {
		s.canvas.Fill(s.canvas.Bounds(), paint.Color{A: 150})
	}
	if s.live {
		s.rehearse()
	}
}

func (s *Scene) drawScreen() {
	s.figures, s.accent = s.figures[:0], s.colors.Accent
	s.unclip()
	notice, area := s.noticeBox()
	switch s.view.Screen {
	case arcade.ScreenTitle:
		s.drawTitle(area)
	case arcade.ScreenScores:
		s.drawScoresPage(s.drawFooter(area))
	case arcade.ScreenHowTo:
		s.drawHowTo(s.drawFooter(area))
	case arcade.ScreenOperator, arcade.ScreenWizard:
		s.drawMenu(area)
	case arcade.ScreenFault:
		s.drawFault(area)
	case arcade.ScreenPause:
		s.drawStations(s.drawFooter(area))
		s.drawPause(area)
	default:
		s.drawStations(s.drawFooter(area))
	}
	s.drawNotice(notice)
}

// orbit walks the attract pages slowly round a small loop, so that no edge stays on the same phosphor.
func (s *Scene) orbit() image.Point {
	if !s.view.Screen.Attract() {
		return image.Point{}
	}
	const ticksPerStep, stepsPerLap = 180, 24
	angle := float64(s.view.Tick/ticksPerStep%stepsPerLap) * 2 * math.Pi / stepsPerLap
	return image.Pt(int(math.Round(math.Sin(angle)*float64(s.u(2)))), int(math.Round(math.Sin(2*angle)*float64(s.u(1)))))
}

func (s *Scene) setClip(b box) {
	s.clip = b
	s.canvas.Clip(b)
}

func (s *Scene) unclip() { s.setClip(s.canvas.Bounds().Inset(-s.u(8), -s.u(8))) }

// prompt draws an invitation that blinks between lit and half lit, and returns its width.
func (s *Scene) prompt(text string, b box, size int, colour paint.Color) int {
	opacity := float32(1)
	if s.view.Age%engine.TicksPerSecond >= 42 && s.view.Screen != arcade.ScreenPause {
		opacity = 0.5
	}
	return s.fadedLabel(text, b, s.display(size, colour), centre, opacity)
}

// pulse swings between 0 and 1 in a few steps, so that most frames redraw nothing. Reduced motion holds it still.
func (s *Scene) pulse(period int) float32 {
	if s.calm {
		return 0.5
	}
	const steps = 6
	return paint.Abs(float32(int(s.effects.clock%int64(period))*2*steps/period-steps)) / steps
}

// arrival eases from 0 to 1 over some ticks. With reduced motion, things are in place at once.
func (s *Scene) arrival(age, ticks int) float32 {
	if s.calm {
		return 1
	}
	left := 1 - progress(age, ticks)
	return 1 - left*left*left
}

// progress runs from 0 to 1 over some ticks.
func progress(age, ticks int) float32 { return paint.Clamp(float32(age) / float32(max(ticks, 1))) }

func scale(length int, share float32) int { return int(float32(length) * share) }
