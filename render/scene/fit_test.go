package scene

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/themes"
	"bitfall/config/configtest"
	"bitfall/render/internal/canvastest"
	"bitfall/render/internal/glass"
)

var (
	everyFlaw    = flag.Bool("every-flaw", false, "have TestTextFits name every monitor that has a flaw, not only a few")
	everyMonitor = flag.Bool("every-monitor", false, "have TestTextFits try every language on every monitor")
)

// fitLanguages are those in which every screen must fit, by the name of their subtest.
func fitLanguages() map[string]*text.Language {
	all, library := map[string]*text.Language{}, text.NewLibrary()
	for _, choice := range library.Choices() {
		all[choice.Tag] = library.Load([]string{choice.Tag})[0]
	}
	return all
}

// monitor is a screen of some size and shape, in one theme.
type monitor struct {
	name string
	*Scene
}

// monitors has every shape of screen that the manual and the presets speak of, in every theme.
func monitors(t *testing.T) (all []monitor) {
	tube := arcade.Ratio{Width: 4, Height: 3}
	square, wideTube := arcade.DisplaySettings{}, arcade.DisplaySettings{Aspect: tube}
	vertical := arcade.DisplaySettings{Rotation: 90, Overscan: 5, Aspect: tube}
	for _, name := range arcade.BuiltInThemes() {
		theme := themes.Load(name, "")
		for _, shape := range []struct {
			w, h    int
			display arcade.DisplaySettings
		}{
			{320, 240, square}, {240, 320, square}, {640, 480, square}, {480, 640, square}, {800, 480, square},
			{1024, 768, square}, {1280, 720, square}, {1280, 1024, square}, {1920, 1080, square}, {1080, 1920, square},
			{2560, 1080, square}, {3840, 2160, square},
			{1920, 240, wideTube}, {2560, 240, wideTube}, {384, 224, wideTube}, {720, 480, wideTube},
			{320, 240, vertical}, {640, 480, vertical}, {1920, 240, vertical}, {1920, 1080, vertical},
		} {
			out := canvastest.Mapped(t, glass.Mapping(shape.w, shape.h, &shape.display, theme.Style))
			label := fmt.Sprintf("%dx%d %s", shape.w, shape.h, name)
			if shape.display == vertical {
				label += " (vertical preset)"
			}
			all = append(all, monitor{label, New(out.Canvas, Options{Theme: theme, Overscan: shape.display.Overscan})})
		}
	}
	return all
}

// tightest are the monitors on which a translation is likeliest not to fit.
func tightest(all []monitor) []monitor {
	names := []string{
		"320x240 modern", "320x240 pixel", "240x320 modern", "320x240 modern (vertical preset)", "384x224 modern",
		"640x480 modern", "1920x1080 modern", "1920x1080 pixel", "1080x1920 contrast",
	}
	return slices.DeleteFunc(slices.Clone(all), func(m monitor) bool { return !slices.Contains(names, m.name) })
}

// fitting gathers the flaws of one scene, each with the monitors that have it.
type fitting struct {
	monitors []monitor
	frame    proof
	found    map[string][]string
}

// measure lays a view out on every monitor. Nothing is painted.
func (f *fitting) measure(v *arcade.View, effects *Effects, warmingUp bool, flaws func(*proof) []string) {
	for _, m := range f.monitors {
		f.frame.watch(m.kit)
		m.kit.Canvas.WarmUp(func() { m.drawScreen(v, effects, warmingUp) })
		for _, flaw := range flaws(&f.frame) {
			if flaw = v.Screen.String() + " screen: " + flaw; !slices.Contains(f.found[flaw], m.name) {
				f.found[flaw] = append(f.found[flaw], m.name)
			}
		}
	}
}

func (f *fitting) report(t *testing.T) {
	t.Helper()
	for _, flaw := range slices.Sorted(maps.Keys(f.found)) {
		where := f.found[flaw]
		if !*everyFlaw && len(where) > 3 {
			where = append(where[:3], fmt.Sprintf("%d more", len(where)-3))
		}
		t.Errorf("%s at %s", flaw, strings.Join(where, ", "))
	}
	clear(f.found)
}

// TestTextFits draws every screen in every language. For one scene: -run TestTextFits/en/howto
func TestTextFits(t *testing.T) {
	all, languages := monitors(t), fitLanguages()
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		f := fitting{monitors: all, found: map[string][]string{}}
		if name != "en" && !*everyMonitor {
			f.monitors = tightest(all)
		}
		// With reduced motion nothing is caught sliding in.
		settings := configtest.Settings(t, "display.reduced_motion = true")
		settings.Languages = []*text.Language{languages[name]}
		t.Run(name, func(t *testing.T) {
			everyScreen(t, settings, func(t *testing.T, v *arcade.View, effects *Effects) {
				for _, variant := range variants(v) {
					f.measure(variant, effects, false, (*proof).flaws)
				}
				f.measure(v, effects, true, (*proof).rareFlaws)
				t.Cleanup(func() { f.report(t) })
			})
		})
	}
}

// rareFlaws is for a warm-up, which draws every banner, badge and call-out in a heap, and figures that no game reaches.
func (p *proof) rareFlaws() (all []string) {
	for _, line := range p.lines {
		if line.Cut && strings.Trim(line.Text, "0123456789,.:/ \u00a0\u202f") != "" {
			all = append(all, p.flawOf(line))
		}
	}
	return all
}

// variants is a view as it is, under a notice, at its most crowded, and that again in the other layouts.
func variants(v *arcade.View) []*arcade.View {
	crowded := withLongestFigures(v)
	warned := *v
	warned.Notice = v.Language.Say("health.last_good")
	all := []*arcade.View{v, crowded, &warned}
	if v.Screen.Attract() || v.Solo || v.Stations[0].Stage == arcade.StageVacant {
		return all
	}
	half, table := *crowded, *crowded
	half.Lone = arcade.Lone{}
	settings := *v.Settings
	settings.Display.Cocktail = true
	table.Settings, table.Lone = &settings, arcade.Lone{}
	return append(all, &half, &table)
}

// withLongestFigures gives every score eight digits, and every table the widest initials.
func withLongestFigures(v *arcade.View) *arcade.View {
	crowded, score := *v, v.Language.Number(88_888_888)
	isScore := regexp.MustCompile(`^\d{1,3}(\D\d{3})+$`).MatchString
	lengthen := func(table arcade.ScoreTable) *arcade.ScoreTable {
		table.Rows = slices.Clone(table.Rows)
		for i := range table.Rows {
			row := &table.Rows[i]
			row.Name, row.Continued = "WWW", i == 1
			if isScore(row.Value) {
				row.Value = score
			}
		}
		return &table
	}
	crowded.Scores = *lengthen(v.Scores)
	crowded.Prompt = v.Language.Say("till.insert_coin")
	credits := text.Phrase("credits", text.New("till.credits", text.Number("credits", 88)))
	crowded.Credits = v.Language.Say("till.part_credit", credits, text.Number("coins", 3), text.Number("price", 4))
	for i := range crowded.Stations {
		s := &crowded.Stations[i]
		if s.Table != nil {
			s.Table = lengthen(*s.Table)
		}
		if isScore(s.Results.Headline) {
			s.Results.Headline = score
		}
		gauges := s.Figures.Shown()
		for g := range gauges {
			if isScore(string(gauges[g].Value.Bytes())) {
				gauges[g].Value.Set([]byte(score))
			}
		}
	}
	return &crowded
}
