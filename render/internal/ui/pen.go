// Package ui is the parts that every screen is made of: text, panels, icons and pieces. It knows no View.
//
// Lengths are written in units. A landscape picture is at least 320 by 240 of
// them and a vertical one at least 240 by 320, so a unit is a pixel on a
// 240-line tube and four and a half pixels at 1920x1080.
package ui

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes"
	"bitfall/assets/typeface"
	"bitfall/render/canvas"
)

// Box is a rectangle of pixels.
type Box = canvas.Box

// Kit is what drawing needs at one size, in one theme.
type Kit struct {
	Canvas *canvas.Canvas
	Theme  *themes.Theme
	Colors *themes.Colors
	// Safe is the picture inside the overscan margin.
	Safe     Box
	Vertical bool
	Sizes    TypeSizes
	// Shapes are for pieces that belong to no game.
	Shapes *engine.Geometry
	Moment
	// Watch, if set, is told of every line of text that is drawn.
	Watch func(Line)
	// WatchPanel, if set, is told of every panel that text may be written on.
	WatchPanel func(Panel)

	// Hurried has a frame go without a letter of another script until that has been read and painted.
	Hurried bool

	// unit is the pixels in a unit.
	unit   float32
	clip   Box
	turned bool
	// words holds every Text of this frame.
	words []byte
	// pieces holds the line that is being written.
	pieces []rune
	blanks bool

	letters canvas.Shelf[art.Letter]
	blocks  canvas.Shelf[art.Block]
	frames  canvas.Shelf[art.Frame]
	icons   canvas.Shelf[art.Icon]
	logos   canvas.Shelf[art.Logo]
	faces   faceShelves
}

// Moment is what any part of one frame may know.
type Moment struct {
	// Age is the ticks since the screen began. Clock counts all ticks but frozen ones, and Pages the attract pages.
	Age   int
	Clock int64
	Pages int
	// Frozen stops all blinking. Calm is the operator's reduced motion, and Grid the lines in a well.
	Frozen, Calm, Grid bool
	CabinetName        string
	// NameRegion is that of the default language, which the name is taken to be in.
	NameRegion typeface.Region
	// WarmingUp says that nothing will be shown, so a part should ask for every sprite that it may come to need.
	WarmingUp bool
}

// NewKit returns a kit that fills a canvas. Overscan is the margin at each edge, in percent.
func NewKit(c *canvas.Canvas, theme *themes.Theme, overscan int) *Kit {
	bounds := c.Bounds()
	k := &Kit{
		Canvas: c, Theme: theme, Colors: &theme.Colors, Vertical: bounds.H > bounds.W,
		Safe:   bounds.Inset(bounds.W*overscan/100, bounds.H*overscan/100),
		Shapes: engine.NewGeometry(engine.Modern, engine.MinHeight),
		words:  make([]byte, 0, 16384), pieces: make([]rune, 0, 256),
	}
	k.unit = min(float32(max(k.Safe.W, k.Safe.H))/320, float32(min(k.Safe.W, k.Safe.H))/240)
	p := Pen{Kit: k}
	k.Sizes = TypeSizes{p.Size(4.6), p.Size(5.6), p.Size(7), p.Size(10), p.Size(15), p.Size(21)}
	return k
}

// NoSeat is the Seat of a Pen that draws for everyone.
const NoSeat = -1

// Pen draws with a Kit, in one reader's colour and language. It is passed by value.
type Pen struct {
	*Kit
	Seat int
	// Accent colours the panels.
	Accent   paint.Color
	Language *text.Language
	// Sizes are the Kit's, with room for the language's letters.
	Sizes TypeSizes
}

// Begin starts a frame. Every earlier Text is void.
func (k *Kit) Begin(now Moment, language *text.Language) Pen {
	k.Moment, k.words = now, k.words[:0]
	p := Pen{Kit: k, Seat: NoSeat, Accent: k.Colors.Accent, Language: language, Sizes: k.Sizes.in(language)}
	p.Turn(false)
	return p
}

// ForSeat is the pen for one seat's part of the screen.
func (p Pen) ForSeat(seat int, language *text.Language) Pen {
	p.Seat, p.Accent, p.Language, p.Sizes = seat, p.Colors.Players[seat], language, p.Kit.Sizes.in(language)
	return p
}

// U is a length in pixels, at least 1.
func (p Pen) U(units float32) int { return max(int(units*p.unit+0.5), 1) }

// SetClip confines later drawing to a box, and returns the one that it replaces.
func (p Pen) SetClip(b Box) (before Box) {
	before, p.clip = p.clip, b
	p.Canvas.Clip(b)
	return before
}

// Unclip lets later drawing go anywhere.
func (p Pen) Unclip() { p.SetClip(p.Canvas.Bounds().Inset(-p.U(8), -p.U(8))) }

// Scale is a share of a length.
func Scale(length int, share float32) int { return int(float32(length) * share) }

// Window picks the rows of a list to show, keeping the cursor near the middle.
func Window(count, cursor, room int) (first, shown int) {
	shown = min(count, max(room, 1))
	return min(max(cursor-shown/2, 0), count-shown), shown
}
