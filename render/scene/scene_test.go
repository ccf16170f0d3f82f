package scene

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/themes"
	"bitfall/config/configtest"
	"bitfall/render/canvas"
)

// rig is a scene on SDL's software renderer.
type rig struct {
	*Scene
	t       *testing.T
	surface *sdl.Surface
}

func newRig(t *testing.T, w, h int) *rig {
	t.Helper()
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, int32(w), int32(h), 32, sdl.PIXELFORMAT_RGB888)
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := sdl.CreateSoftwareRenderer(surface)
	if err != nil {
		t.Fatal(err)
	}
	c := canvas.New(renderer, canvas.Mapping{Width: w, Height: h, ScaleX: 1, ScaleY: 1}, true)
	t.Cleanup(func() {
		c.Close()
		_ = renderer.Destroy()
		surface.Free()
	})
	return &rig{New(c, Options{Theme: themes.Load("modern", "")}), t, surface}
}

func (r *rig) draw(v *arcade.View, effects *Effects) {
	r.t.Helper()
	r.Draw(v, effects)
	if _, err := r.canvas.Flush(); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) rgb(x, y int) [3]uint8 {
	p := r.surface.Pixels()[y*int(r.surface.Pitch)+4*x:]
	return [...]uint8{p[2], p[1], p[0]}
}

func holds(outer, inner box) bool { return outer.Intersect(inner) == inner }

func TestEveryWellFitsItsShareOfEveryScreen(t *testing.T) {
	for _, size := range []image.Point{{320, 240}, {240, 320}, {640, 480}, {1280, 1024}, {1920, 1080}, {1080, 1920}, {2560, 1080}} {
		s := newRig(t, size.X, size.Y)
		for _, area := range []box{s.safe, s.safe.Column(0, 2), s.safe.Column(1, 2)} {
			for rows := engine.MinHeight; rows <= engine.MaxHeight+2; rows++ {
				b := s.arrange(area, rows, area.X == 0)
				framed := b.well.Inset(-s.rim(), -s.rim())
				switch {
				case b.well.W != engine.Width*b.block || b.well.H != rows*b.block || b.block < s.u(5.5):
					t.Errorf("%v, %d rows: a well of %+v with blocks of %d", size, rows, b.well, b.block)
				case !holds(area, b.whole) || !holds(b.whole, framed):
					t.Errorf("%v, %d rows: %+v spills out of %+v", size, rows, b, area)
				case !framed.Intersect(b.first).Empty() || !framed.Intersect(b.second).Empty():
					t.Errorf("%v, %d rows: the panels of %+v cover the well", size, rows, b)
				}
			}
		}
	}
}

func playing(settings *arcade.Settings, mode string) *arcade.View {
	v := &arcade.View{Screen: arcade.ScreenPlay, Settings: settings}
	v.Stations[0] = sampleStation(settings.Mode(mode), 0)
	v.Stations[0].Stepped = true
	return v
}

// firstWell is where the left seat's well is, beside a second seat on a landscape screen.
func (r *rig) firstWell(game *engine.Game) well {
	area := r.half(r.stationsArea(r.drawFooter(r.safe)), 0)
	b := r.arrange(area, shownRows(game), true)
	return well{box: b.well, block: b.block}
}

func TestNoEffectHidesThePiece(t *testing.T) {
	r, v := newRig(t, 640, 360), playing(configtest.Settings(t), "marathon")
	station, hand, effects := &v.Stations[0], bot.New(bot.Top, 1), &Effects{}
	station.Banner, station.Message, station.Danger = "GO!", "CONTROLLER UNPLUGGED", true
	game, underEffects := station.Match.Game(0), 0
	for ; v.Age < 1800; v.Age++ {
		station.Match.Step([2]engine.Buttons{hand.Buttons(game)})
		effects.Observe(v)
		piece, inPlay := game.Piece()
		if rested, _ := game.LockTimer(); !inPlay || rested > 0 || effects.wells[0].feat.age >= calloutTicks {
			continue
		}
		underEffects++
		r.draw(v, effects)
		w := r.firstWell(game)
		want := r.theme.Block(int(piece.Kind), art.Live, w.block).Paint()
		for _, cell := range game.Geometry().Cells(piece) {
			for i, at := 0, w.cell(cell.X, cell.Y); i < w.block*w.block && cell.Y < shownRows(game); i++ {
				x, y := i%w.block, i/w.block
				if p := want.RGBAAt(x, y); r.rgb(at.X+x, at.Y+y) != [...]uint8{p.R, p.G, p.B} {
					t.Fatalf("on tick %d something covers cell %v of the piece", v.Age, cell)
				}
			}
		}
	}
	if underEffects < 100 {
		t.Errorf("only %d frames had a call-out", underEffects)
	}
}

func TestSecondPlayerDoesNotMoveTheFirstWell(t *testing.T) {
	r, v := newRig(t, 640, 480), playing(configtest.Settings(t), "marathon")
	pixels := func() (all [][3]uint8) {
		r.draw(v, &Effects{})
		for i := range 300 * 440 {
			all = append(all, r.rgb(i%300, i/300))
		}
		return all
	}
	alone := pixels()
	v.Stations[1] = sampleStation(v.Settings.Mode("classic"), 1)
	if !slices.Equal(alone, pixels()) {
		t.Error("the left half changed")
	}
}

func TestGaugesFollowTheRulesNotTheName(t *testing.T) {
	r := newRig(t, 320, 240)
	for base, want := range map[string]string{
		"marathon": "SCORE=0 LEVEL=1 LINES=0/150 TIME=0:00 TO BEAT=0",
		"sprint":   "TIME=0:00.00 TO GO=40 PIECES/S=0.00 PIECES=0 TO BEAT=0",
		"ultra":    "SCORE=0 TIME=2:00.00 LINES=0 TO BEAT=0",
		"master":   "GRADE=9 LEVEL=0/100 TIME=0:00.00 SCORE=0 NEXT AT=400 TO BEAT=0",
		"classic":  "SCORE=0 LEVEL=0 LINES=0 TIME=0:00 TO BEAT=0",
		"versus":   "WINS= STAGE=1/5 STREAK=1 SENT=0 TIME=0:00 LEVEL=1",
	} {
		station := sampleStation(configtest.Settings(t, fmt.Sprintf("modes.mine.base = %q", base)).Mode("mine"), 0)
		var shown []string
		all := r.readGauges(&station)
		for _, g := range all.list[:all.count] {
			shown = append(shown, g.name+"="+g.value)
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("a mode based on %s shows\n%s, want\n%s", base, got, want)
		}
	}
}

func TestFigures(t *testing.T) {
	s := newRig(t, 320, 240)
	got := []string{s.grouped(0), s.grouped(1_002_030), s.clock(3659, true), s.clock(3660, false), s.hundredths(205), s.ordinal(2), s.ordinal(10), s.upper("été")}
	if want := []string{"0", "1,002,030", "1:00.98", "1:01", "2.05", "2ND", "10TH", "ÉTÉ"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	s := newRig(t, 320, 240)
	const text = "Tournoi vendredi à 20h\nDonaudampfschifffahrtsgesellschaft — Добро пожаловать!"
	ink := s.plain(s.sizes.body, s.colors.Text)
	for width := 12; width < 200; width += 7 {
		var all, line string
		for rest := text; rest != ""; all += line {
			if line, rest = s.breakLine(rest, ink, width); s.width(line, ink) > width {
				t.Errorf("%q is over %d wide", line, width)
			}
		}
		if bare := strings.NewReplacer(" ", "", "\n", ""); bare.Replace(all) != bare.Replace(text) {
			t.Errorf("at width %d the text became %q", width, all)
		}
	}
}
