package scene

import (
	"slices"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/assets/themes"
	"bitfall/config/configtest"
	"bitfall/render/internal/canvastest"
	"bitfall/render/internal/ui"
)

// rig is a scene on SDL's software renderer.
type rig struct {
	*Scene
	out *canvastest.Output
}

func newRig(t *testing.T, w, h int) rig {
	t.Helper()
	out := canvastest.New(t, w, h)
	return rig{New(out.Canvas, Options{Theme: themes.Load("modern", "")}), out}
}

// lines draws a view, and returns every line of text in it.
func (r rig) lines(v *arcade.View, effects *Effects) (all []ui.Line) {
	if !r.backdrop.Begun() {
		r.Draw(v, effects)
		r.out.Show()
	}
	r.kit.Watch = func(line ui.Line) { all = append(all, line) }
	r.Draw(v, effects)
	r.kit.Watch = nil
	r.out.Show()
	return all
}

// pixels draws a view, and returns the top-left corner of the picture.
func (r rig) pixels(v *arcade.View, w, h int) (all []paint.Color) {
	r.Draw(v, &Effects{})
	r.out.Show()
	for i := range w * h {
		all = append(all, r.out.At(i%w, i/w))
	}
	return all
}

// playing is a View such as another program would build by hand.
func playing(t *testing.T, mode string) *arcade.View {
	v := &arcade.View{Screen: arcade.ScreenPlay, Settings: configtest.Settings(t)}
	v.Stations[0] = sampleStation(nil, v.Settings.Mode(mode), 0)
	return v
}

func shows(lines []ui.Line, words string) bool {
	return slices.ContainsFunc(lines, func(l ui.Line) bool { return l.Text == words })
}

func TestSecondPlayerDoesNotMoveAWellOnItsOwnHalf(t *testing.T) {
	r, v := newRig(t, 640, 480), playing(t, "marathon")
	alone := r.pixels(v, 300, 440)
	v.Stations[1] = sampleStation(nil, v.Settings.Mode("classic"), 1)
	if !slices.Equal(alone, r.pixels(v, 300, 440)) {
		t.Error("the left half changed")
	}
}

func TestViewBuiltByHandHasFiguresAndBanners(t *testing.T) {
	r, v := newRig(t, 320, 240), playing(t, "marathon")
	v.Stations[0].Banner = "GO!"
	if lines := r.lines(v, &Effects{}); !shows(lines, "0/150") || v.Stations[0].Figures.Filled {
		t.Errorf("the View was changed, or its lines are not among %v", lines)
	}
	byHand := r.pixels(v, 320, 240)
	v.Stations[0].BannerKind = arcade.BannerGo
	if !slices.Equal(byHand, r.pixels(v, 320, 240)) {
		t.Error("a banner's words alone draw otherwise than its kind")
	}
	v.Stations[0].BannerKind = arcade.BannerWin
	if slices.Equal(byHand, r.pixels(v, 320, 240)) {
		t.Error("a banner's kind makes no difference")
	}
}

func TestEachSeatHasItsOwnLanguage(t *testing.T) {
	v, pseudo := playing(t, "marathon"), text.Pseudo()
	v.Stations[1] = sampleStation(pseudo, v.Settings.Mode("marathon"), 1)
	v.Stations[1].Language = pseudo
	lines := newRig(t, 640, 480).lines(v, &Effects{})
	for _, id := range []text.ID{"queue.next", "gauge.score"} {
		for seat, language := range []*text.Language{nil, pseudo} {
			onSide := slices.DeleteFunc(slices.Clone(lines), func(l ui.Line) bool { return l.Taken.X/320 != seat })
			if !shows(onSide, language.Say(id)) {
				t.Errorf("seat %d lacks %q", seat+1, language.Say(id))
			}
		}
	}
}
