package scene

import (
	"regexp"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/config/configtest"
	"bitfall/render/internal/ui"
)

// englishFinder reports each line with a Latin letter once. The pseudo-language has none.
type englishFinder struct {
	latin, sameEverywhere *regexp.Regexp
	seen                  map[string]bool
}

func newEnglishFinder() *englishFinder {
	const (
		grades = `\bS\d\b|\bGM\b`
		// These are the showcase's players, and a lone letter on a key or in a name.
		initials = `\b(ACE|BIT|ZAP|GEM|TOP|JET|ORB|ZIG|POP|PLA|PLAYER ONE)\b|\b[A-Z]\b`
		// These are the showcase's currency, cabinets, hub, backup files and LED devices.
		names = `\bUSD\b|^(BITFALL|BAR|DOOR|OFFICE)$|BITFALL-\d|input\*::\w+|^meter$`
	)
	same := regexp.MustCompile(grades + "|" + initials + "|" + names)
	return &englishFinder{regexp.MustCompile(`[A-Za-z]`), same, map[string]bool{}}
}

func (f *englishFinder) check(t *testing.T, lines ...ui.Line) {
	t.Helper()
	for _, line := range lines {
		if !f.seen[line.Text] && f.latin.MatchString(f.sameEverywhere.ReplaceAllString(line.Text, "")) {
			t.Errorf("%q is not from the catalogue", line.Text)
		}
		f.seen[line.Text] = true
	}
}

func pseudoSettings(t *testing.T, config ...string) *arcade.Settings {
	settings := configtest.Settings(t, config...)
	settings.Languages = []*text.Language{text.Pseudo()}
	return settings
}

func TestNoScreenHasEnglishInThePseudoLanguage(t *testing.T) {
	// A wide screen has more on it, and a narrow one has shorter words.
	rigs := []rig{newRig(t, 427, 240), newRig(t, 320, 240), newRig(t, 240, 320)}
	finder := newEnglishFinder()
	look := func(t *testing.T, v *arcade.View, effects *Effects) {
		if v.Screen == arcade.ScreenFault {
			// The error is the command line's, which stays in English.
			translated := *v
			translated.Fault, v = []string{"ошибка"}, &translated
		}
		for _, r := range rigs {
			lines := r.lines(v, effects)
			if len(lines) == 0 {
				t.Errorf("no text was seen on the %s screen", v.Screen)
			}
			finder.check(t, lines...)
		}
	}
	everyScreen(t, pseudoSettings(t), look)
	everyScreen(t, pseudoSettings(t, "coins.free_play = false", "cabinet.players = 1"), look)
}

// A warm-up draws every call-out and banner, whether or not a game has earned it.
func TestRareSightsHaveNoEnglishInThePseudoLanguage(t *testing.T) {
	r, settings, finder := newRig(t, 427, 240), pseudoSettings(t), newEnglishFinder()
	r.kit.Watch = func(line ui.Line) { finder.check(t, line) }
	rare := func(v *arcade.View, draw func()) {
		s := &v.Stations[0]
		*s = sampleStation(v.Language, &settings.Modes[0], 0)
		s.Stage = arcade.StageChampion
		draw()
		s.Stage = arcade.StageNaming
		for rank := range 11 {
			s.Results.Rank, s.Results.TodayRank = rank, 10
			draw()
		}
		s.Stage, s.Choice.Decided = arcade.StageChoosing, true
		draw()
		v.Screen, v.Scores.Rows = arcade.ScreenScores, []arcade.ScoreRow{{Continued: true}}
		draw()
		v.Screen, v.Menu.Figure = arcade.ScreenOperator, arcade.FigureFrames
		draw()
	}
	for _, sample := range append(samples(settings, true), rare) {
		v := &arcade.View{Screen: arcade.ScreenPlay, Settings: settings, Language: settings.Language()}
		sample(v, func() {
			arcade.CompleteView(v)
			r.out.WarmUp(func() { r.drawScreen(v, &Effects{}, true) })
		})
	}
	for _, id := range []text.ID{"feat.perfect_headline", "banner.time_up", "dialog.champion", "chart.one_frame"} {
		if !finder.seen[settings.Language().Say(id)] {
			t.Errorf("%s was never drawn", id)
		}
	}
}
