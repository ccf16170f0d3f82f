package arcade_test

import (
	"slices"
	"testing"

	"bitfall/arcade"
)

const threeLanguages = `cabinet.languages = ["en", "de", "ja"]`

func (r *rig) wantLanguages(left, right, shared string) {
	r.Helper()
	got := []string{r.station(0).Language.Tag(), r.station(1).Language.Tag(), r.view.Language.Tag()}
	if want := []string{left, right, shared}; !slices.Equal(got, want) {
		r.Fatalf("the seats and the view are in %v, want %v", got, want)
	}
}

// switchLanguage moves a seat that is on select so many languages along.
func (r *rig) switchLanguage(seat, steps int) {
	r.Helper()
	keys := keysOf(seat)
	r.tap(keys.right)
	for range r.station(seat).Choice.Options {
		if s := r.station(seat); s.Choice.Options[s.Choice.Option].Name != s.Language.Say("language.option") {
			r.tap(keys.down)
		}
	}
	for range steps {
		r.tap(keys.right)
	}
}

func TestEachSeatSwitchesItsOwnLanguageForOneVisit(t *testing.T) {
	r := newRig(t, threeLanguages)
	r.choose(0, "marathon")
	r.switchLanguage(0, 2)
	r.wantLanguages("ja", "en", "ja")
	if choice := r.station(0).Choice; choice.Options[choice.Option].Value != "日本語" {
		t.Errorf("the row is %+v", choice.Options[choice.Option])
	}
	r.choose(1, "marathon")
	r.switchLanguage(1, 1)
	r.wantLanguages("ja", "de", "en")
	r.tap(r.p1.start, r.p2.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantLanguages("ja", "de", "en")
	r.lose(0)
	r.lose(1)
	r.until("the show", 120*second, func() bool { return r.view.Screen.Attract() })
	r.tap(r.p1.start)
	r.wantLanguages("en", "en", "en")
}

func TestTheShowTakesTheLanguagesInTurn(t *testing.T) {
	r := newRig(t, threeLanguages, `attract.pages = ["title", "howto"]`, `attract.title_seconds = 1`)
	var turns []string
	r.until("a whole round", 200*second, func() bool {
		turns = slices.Compact(append(turns, r.view.Language.Tag()))
		if r.view.Prompt != r.view.Language.Say("till.press_start") {
			t.Fatalf("the prompt in %s is %q", r.view.Language.Tag(), r.view.Prompt)
		}
		return len(turns) == 5
	})
	if want := []string{"en", "de", "ja", "en", "de"}; !slices.Equal(turns, want) {
		t.Errorf("got %v, want %v", turns, want)
	}
	r.tap(r.p1.start)
	r.wantLanguages("en", "en", "en")
}

func TestTheMenuSetsTheLanguages(t *testing.T) {
	r := newRig(t)
	want := func(tags ...string) {
		t.Helper()
		if got := r.keeper.kept.Cabinet.Languages; !slices.Equal(got, tags) || r.view.Language.Tag() != tags[0] {
			t.Fatalf("kept %v and showing %s, want %v", got, r.view.Language.Tag(), tags)
		}
	}
	r.tap(keyTest)
	r.menu("LANGUAGE")
	r.tap(r.p1.right, r.p1.right)
	want("fr")
	r.tap(r.p1.down, r.p1.right)
	want("fr", "en")
	r.tap(r.p1.up, r.p1.right, r.p1.right)
	want("pt", "fr", "en")
}
