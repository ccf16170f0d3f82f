package scene

import (
	"image"
	"slices"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/showcase"
	"bitfall/assets/paint"
	"bitfall/config/configtest"
	"bitfall/render/internal/ui"
)

func staged(t *testing.T, scene, mode string, config ...string) *arcade.View {
	t.Helper()
	settings := configtest.Settings(t, config...)
	request := showcase.Request{Scene: scene, Settings: settings, Mode: settings.Mode(mode), Seed: 1}
	v, err := showcase.Stage(request, observer(func(*arcade.View) {}))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// wells draws a view, and returns the cells of each well in it. No other panel is ten cells by twenty-two.
func (r rig) wells(v *arcade.View) (all []ui.Box) {
	r.kit.WatchPanel = func(p ui.Panel) {
		if p.W%engine.Width == 0 && p.H == p.W/engine.Width*22 && !slices.Contains(all, p.Box) {
			all = append(all, p.Box)
		}
	}
	r.Draw(v, &Effects{})
	r.kit.WatchPanel = nil
	r.out.Show()
	return all
}

func TestALonePlayerStandsWhereTheOnlyPlayerWould(t *testing.T) {
	only, lone := staged(t, "play", "marathon", "cabinet.players = 1"), staged(t, "play", "marathon")
	half := staged(t, "play", "marathon", `cabinet.solo_layout = "half"`)
	r := newRig(t, 640, 360)
	if got, want := r.wells(lone), r.wells(only); len(want) != 1 || !slices.Equal(got, want) || got[0].MidX() != 320 {
		t.Errorf("the well is at %v, want %v", got, want)
	}
	for _, words := range []string{"CLEARS", "MARATHON RECORDS", "PRESS START"} {
		if !shows(r.lines(lone, &Effects{}), words) {
			t.Errorf("%q is missing", words)
		}
	}
	if got := r.wells(half); len(got) != 1 || got[0].Right() > 320 {
		t.Errorf("on its own half, the well is at %v", got)
	}
}

func TestAGlideKeepsTheWellsSizeAndPaintsAndAllocatesNothing(t *testing.T) {
	v := staged(t, "joining", "marathon")
	for _, size := range []image.Point{{320, 240}, {640, 360}, {400, 400}} {
		r := newRig(t, size.X, size.Y)
		v.Lone.Middle = 0
		aside := r.wells(v)[0]
		v.Lone.Middle = arcade.GlideTicks
		before, painted := r.wells(v)[0], r.out.LateSprites()
		longestStep := (before.X-aside.X)/8 + 1
		for v.Lone.Middle = arcade.GlideTicks - 1; v.Lone.Middle >= 0; v.Lone.Middle-- {
			now := r.wells(v)[0]
			if step := before.X - now.X; now.W != aside.W || before.W != aside.W || step < 0 || step > longestStep {
				t.Fatalf("%v: the well went from %v to %v, on its way to %v", size, before, now, aside)
			}
			before = now
		}
		v.Lone.Middle = arcade.GlideTicks / 2
		var effects Effects
		allocations := testing.AllocsPerRun(5, func() { r.Draw(v, &effects); r.out.Show() })
		if late := r.out.LateSprites() - painted; late > 0 || allocations > 0 {
			t.Errorf("%v: the glide painted %d sprites, and makes %v allocations a frame", size, late, allocations)
		}
	}
}

func TestAHiddenGameLooksTheSameWhateverItsPieces(t *testing.T) {
	for _, mode := range []string{"marathon", "master"} {
		for _, size := range []image.Point{{320, 240}, {240, 320}} {
			r, v := newRig(t, size.X, size.Y), playing(t, mode)
			v.Stations[1] = v.Stations[0]
			picture := func(hidden bool, seed uint64) []paint.Color {
				match := engine.NewMatch(engine.Setup{Rules: v.Stations[0].Mode.Rules, Seed: seed})
				for tick := range engine.ReadyTicks + 40 {
					match.Step([2]engine.Buttons{[...]engine.Buttons{0, engine.Hold}[tick%2]})
				}
				for seat := range v.Stations {
					v.Stations[seat].Match, v.Stations[seat].Hidden = match, hidden
				}
				return r.pixels(v, size.X, size.Y)
			}
			if slices.Equal(picture(false, 1), picture(false, 2)) || !slices.Equal(picture(true, 1), picture(true, 2)) {
				t.Errorf("%s at %v: two games must differ in view, and only then", mode, size)
			}
		}
	}
}

func TestEachPlayersPauseMenuKeepsToThatHalf(t *testing.T) {
	var halves []int
	for _, line := range newRig(t, 320, 240).lines(staged(t, "duelpause", "versus"), &Effects{}) {
		if line.Text == "RESUME" && line.Room.X/160 == (line.Room.Right()-1)/160 {
			halves = append(halves, line.Room.X/160)
		}
	}
	if !slices.Equal(halves, []int{0, 1}) {
		t.Errorf("there are menus within the halves %v", halves)
	}
}

// facing sorts the lines of a frame by the side of the table that they face.
func (r rig) facing(v *arcade.View, effects *Effects) (upright, turned []ui.Line) {
	r.kit.Watch = func(line ui.Line) {
		if (ui.Pen{Kit: r.kit}).Turned() {
			turned = append(turned, line)
		} else {
			upright = append(upright, line)
		}
	}
	r.Draw(v, effects)
	r.kit.Watch = nil
	r.out.Show()
	return upright, turned
}

func TestACocktailTableTurnsSeatTwosWellPixelForPixel(t *testing.T) {
	r := newRig(t, 640, 360)
	plain, table := staged(t, "versus", "versus"), staged(t, "versus", "versus", "display.cocktail = true")
	picture := func(v *arcade.View, seat int) (cells []paint.Color) {
		b := r.wells(v)[seat]
		game := v.Stations[seat].Match.Game(engine.Side(seat))
		for i := range b.W * b.H {
			x, y, block := i%b.W, i/b.W, b.W/engine.Width
			at := image.Pt(b.X+x, b.Y+y)
			if v == table && seat == 1 {
				at = image.Pt(b.Right()-1-x, b.Bottom()-1-y)
			}
			if game.Tile(x/block, (b.H-1-y)/block) != engine.Empty {
				cells = append(cells, r.out.At(at.X, at.Y))
			}
		}
		return cells
	}
	for seat := range arcade.Seats {
		if want := picture(plain, seat); len(want) == 0 || !slices.Equal(picture(table, seat), want) {
			t.Errorf("seat %d does not see its stack as it would on an upright cabinet", seat+1)
		}
	}
}

func TestEverythingOnACocktailTableFacesItsReader(t *testing.T) {
	const cocktail = "display.cocktail = true"
	r := newRig(t, 640, 360)
	for scene, words := range map[string][]string{"duelpause": {"PAUSED", "FREE PLAY"}, "forfeit": {"ROWS SENT"}} {
		upright, turned := r.facing(staged(t, scene, "versus", cocktail), &Effects{})
		astray := slices.ContainsFunc(upright, func(l ui.Line) bool { return l.Taken.Right() > 320 }) ||
			slices.ContainsFunc(turned, func(l ui.Line) bool { return l.Taken.X < 320 })
		if astray || slices.ContainsFunc(words, func(w string) bool { return !shows(upright, w) || !shows(turned, w) }) {
			t.Errorf("%s: seat 1 reads %v, and seat 2 %v", scene, upright, turned)
		}
	}

	lone := staged(t, "play", "marathon", cocktail)
	lone.Stations[0], lone.Stations[1], lone.Lone.Half = lone.Stations[1], lone.Stations[0], 1
	if upright, turned := r.facing(lone, &Effects{}); len(upright) != 2 || !shows(upright, "PRESS START") ||
		!shows(turned, "SCORE") {
		t.Errorf("beside a lone player at seat 2, seat 1 reads %v", upright)
	}
}

func TestAttractTakesTurnsToFaceEachSideOfACocktailTable(t *testing.T) {
	r := newRig(t, 320, 240)
	for pages, want := range map[string]string{
		`["title"]`: "121212", `["title", "howto", "scores"]`: "121212", `["title", "howto"]`: "122112",
	} {
		v, got := staged(t, "title", "", "display.cocktail = true"), ""
		v.Settings = configtest.Settings(t, "display.cocktail = true", "attract.pages = "+pages)
		for page := range len(want) {
			switch upright, turned := r.facing(v, &Effects{pages: page}); {
			case len(turned) == 0:
				got += "1"
			case len(upright) == 0:
				got += "2"
			}
		}
		if got != want {
			t.Errorf("the pages %s face the seats %s, want %s", pages, got, want)
		}
	}
}
