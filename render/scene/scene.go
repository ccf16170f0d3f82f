// Package scene draws a View on a canvas: the backdrop, then whichever screen the View names.
package scene

import (
	"image"
	"math"

	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/assets/themes"
	"bitfall/assets/typeface"
	"bitfall/render/canvas"
	"bitfall/render/internal/backdrop"
	"bitfall/render/internal/screen"
	"bitfall/render/internal/ui"
)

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
	kit      *ui.Kit
	live     bool
	backdrop backdrop.Backdrop
	warmUp   warmUp
	spare    spareView
	// catchingUp lasts from a change of scene to the end of its warm-up. Meanwhile no frame waits for a sprite.
	catchingUp bool
	// prepared counts the calls of Prepare.
	prepared     int
	readingFonts bool
	// spoken is the tags of the languages in the last frame.
	spoken spoken
}

// New returns a scene that fills a canvas.
func New(c *canvas.Canvas, options Options) *Scene {
	kit := ui.NewKit(c, options.Theme, options.Overscan)
	kit.Hurried = options.Live
	return &Scene{kit: kit, live: options.Live, backdrop: backdrop.Backdrop{Live: options.Live}}
}

// Open has the first background sweep in as later ones do, so that the first frame does not wait for it.
func (s *Scene) Open() { s.backdrop.Opening = true }

// Reopen is Open for a scene that replaces another in mid-play. Its first frames go without what is not painted yet.
func (s *Scene) Reopen() {
	s.Open()
	s.setCatchingUp(true)
}

// backgroundPatience is the frames that Prepare waits for a background, which can take seconds to read.
const backgroundPatience = 30

// Prepare takes the place of Draw while another scene is on show, and records nothing. It costs a few milliseconds.
// It reports whether the view can now be drawn whole.
func (s *Scene) Prepare(v *arcade.View, effects *Effects) bool {
	v = s.spare.completed(v)
	c := s.kit.Canvas
	if s.prepared == 0 {
		s.setCatchingUp(true)
	}
	// Letters whose font was still being read have not been asked for.
	if s.prepared == 0 || s.readingFonts {
		s.drawScreen(v, effects, false)
		s.drawScreen(v, effects, true)
		c.Discard()
		s.readingFonts = s.kit.TakeBlanks()
	}
	s.prepared++
	whole := s.backdrop.Prepare(s.kit.Begin(momentOf(v, effects), v.Language), s.wantedBackground(v, effects))
	return !c.Missing() && !s.readingFonts && (whole || s.prepared > backgroundPatience)
}

func (s *Scene) setCatchingUp(on bool) {
	s.catchingUp = on
	s.kit.Canvas.SetNeverWait(on)
}

// Close stops the work that the scene has under way on other goroutines.
func (s *Scene) Close() { s.backdrop.Close() }

// Sweeping reports whether a background is on its way in.
func (s *Scene) Sweeping() bool { return s.backdrop.Sweeping(s.kit.Canvas.Bounds().H) }

// Draw records a frame on the canvas.
func (s *Scene) Draw(v *arcade.View, effects *Effects) {
	v = s.spare.completed(v)
	c := s.kit.Canvas
	c.SetOrigin(image.Point{})
	s.noteLanguages(v)
	p := s.kit.Begin(momentOf(v, effects), v.Language)
	update := func() {
		p.Turn(screen.FacesFarSide(p, v))
		s.backdrop.Update(p, v.Tick, s.wantedBackground(v, effects))
	}
	if s.backdrop.Begun() || s.catchingUp {
		update()
	} else {
		c.Overlap(update, func() { s.drawScreen(v, effects, false) })
	}
	s.backdrop.Draw(p)
	// A game goes on while a newcomer's half comes in, so that must not wait for its letters.
	c.SetNeverWait(s.catchingUp || s.live && v.Lone.Present && v.Stations[1-v.Lone.Half].Stage != arcade.StageVacant)
	if v.Screen.Attract() {
		c.SetOrigin(orbit(p, v.Tick))
	}
	s.drawScreen(v, effects, false)
	c.SetOrigin(image.Point{})
	if effects.shutter {
		backdrop.DrawShutter(p)
	}
	if v.Dimmed {
		c.Fill(c.Bounds(), paint.Color{A: 150})
	}
	if s.live {
		s.warmUpNext(v)
		s.setCatchingUp(s.catchingUp && s.WarmingUp())
	}
}

func (s *Scene) drawScreen(v *arcade.View, effects *Effects, warmingUp bool) {
	now := momentOf(v, effects)
	now.WarmingUp = warmingUp
	screen.Of(v.Screen).Draw(s.kit.Begin(now, v.Language), v, &effects.wells)
}

func momentOf(v *arcade.View, effects *Effects) ui.Moment {
	return ui.Moment{
		Age: v.Age, Clock: effects.clock, Pages: effects.pages, Frozen: screen.Of(v.Screen).Frozen,
		Calm: v.Settings.Display.ReducedMotion, Grid: v.Settings.Display.Grid, CabinetName: v.Settings.Cabinet.Name,
		NameRegion: typeface.RegionOf(v.Settings.Language().Tag()),
	}
}

func (s *Scene) wantedBackground(v *arcade.View, effects *Effects) int {
	index := -1
	switch screen.Of(v.Screen).Background {
	case screen.PageBackground:
		index = effects.pages
	case screen.LevelBackground:
		for i := range v.Stations {
			if v.Stations[i].Match != nil {
				index = max(index, v.Stations[i].Figures.Section)
			}
		}
	case screen.KeepBackground:
	}
	if index < 0 {
		return s.backdrop.Index()
	}
	return index
}

// orbit walks the attract pages slowly round a small loop, so that no edge stays on the same phosphor.
func orbit(p ui.Pen, tick int64) image.Point {
	const ticksPerStep, stepsPerLap = 180, 24
	angle := float64(tick/ticksPerStep%stepsPerLap) * 2 * math.Pi / stepsPerLap
	x, y := math.Sin(angle)*float64(p.U(2)), math.Sin(2*angle)*float64(p.U(1))
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

// spareView is room to complete a View that no cabinet composed, without changing the caller's.
type spareView struct{ view *arcade.View }

func (s *spareView) completed(v *arcade.View) *arcade.View {
	filled := v.HowTo.Game == nil || v.HowTo.Figures.Filled
	for i := range v.Stations {
		filled = filled && v.Stations[i].Figures.Filled
	}
	if filled {
		return v
	}
	if s.view == nil {
		s.view = new(arcade.View)
	}
	*s.view = *v
	arcade.CompleteView(s.view)
	return s.view
}
