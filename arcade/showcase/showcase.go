// Package showcase brings a real cabinet to a lifelike moment of any screen, for
// screenshots. It works the controls as a visitor would, and the bot does the playing.
package showcase

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bitfall/arcade"
	"bitfall/arcade/hours"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// ErrScene marks a scene that is unknown, or that the settings rule out.
var ErrScene = errors.New("cannot stage this screen")

// Request is a scene to stage.
type Request struct {
	Scene    string
	Settings *arcade.Settings
	// Mode is the one to show. If nil it is the first on offer, or for a two-well scene the first versus mode.
	Mode *arcade.Mode
	Seed uint64
	// Ledger has a cabinet's own scores and books. Staging changes it, so it must be a copy.
	// If it is nil, or has nothing of the kind that the scene shows, samples are made up.
	Ledger *ledger.Ledger
}

type scene struct {
	name   string
	screen arcade.Screen
	versus bool
	// prepare adjusts the settings, and may be nil.
	prepare func(*arcade.Settings)
	act     func(*visitor)
}

func scenes() []scene {
	page := func(screen arcade.Screen, ticks int) scene {
		return scene{screen.String(), screen, false,
			func(s *arcade.Settings) { s.Attract.Pages = []arcade.Screen{screen} },
			func(v *visitor) { v.wait(ticks) }}
	}
	menu := func(name string, path ...string) scene {
		return scene{name, arcade.ScreenOperator, false, nil, func(v *visitor) { v.operate(path...) }}
	}
	demo := page(arcade.ScreenDemo, 0)
	demo.act = (*visitor).watch
	scores := page(arcade.ScreenScores, 2*second)
	scores.prepare = func(s *arcade.Settings) {
		// The page goes through the whole menu, and Attract.Modes is by now the mode on show.
		s.Attract.Pages, s.Cabinet.Modes = []arcade.Screen{arcade.ScreenScores}, s.Attract.Modes
	}
	return append([]scene{
		page(arcade.ScreenTitle, 2*second),
		demo,
		scores,
		{venueScoresScene, arcade.ScreenScores, false, scores.prepare, (*visitor).readVenueScores},
		page(arcade.ScreenHowTo, 4*second),
		{"select", arcade.ScreenSelect, false, nil, (*visitor).browse},
		{"options", arcade.ScreenSelect, false, nil, (*visitor).openOptions},
		{"together", arcade.ScreenSelect, false, twoSeats, (*visitor).chooseTogether},
		{"samepieces", arcade.ScreenPlay, false, twoSeats, (*visitor).beginTogether},
		{"card", arcade.ScreenPlay, false, nil, (*visitor).playFirstPiece},
		{"play", arcade.ScreenPlay, false, nil, (*visitor).playAlone},
		{"pause", arcade.ScreenPause, false, nil, (*visitor).pause},
		{"continue", arcade.ScreenContinue, false, func(s *arcade.Settings) { s.Coins.Continue = true }, (*visitor).lose},
		{"gameover", arcade.ScreenGameOver, false, nil, (*visitor).lose},
		{"coach", arcade.ScreenGameOver, false, nil, (*visitor).readReview},
		{"coaches", arcade.ScreenGameOver, true, twoSeats, (*visitor).readReviews},
		{"hints", arcade.ScreenPlay, false, withHints, (*visitor).followHints},
		{"name", arcade.ScreenName, false, nil, (*visitor).signName},
		{"sidebyside", arcade.ScreenPlay, false, twoSeats, (*visitor).playSideBySide},
		{"versus", arcade.ScreenPlay, true, twoSeats, (*visitor).playDuel},
		{"ladder", arcade.ScreenPlay, true, nil, (*visitor).playAlone},
		{"entrance", arcade.ScreenPlay, true, nil, (*visitor).meetOpponent},
		{"farewell", arcade.ScreenPlay, true, heavyAttacks, (*visitor).beatOpponent},
		{"ending", arcade.ScreenGameOver, true, heavyAttacks, (*visitor).climbLadder},
		{battleScene, arcade.ScreenPlay, true, nil, (*visitor).playBattle},
		{battleScene + "2", arcade.ScreenPlay, true, twoSeats, (*visitor).playBattleOfTwo},
		{battleScene + "pause", arcade.ScreenPause, true, twoSeats, (*visitor).pauseBattleOfTwo},
		{battleScene + "beside", arcade.ScreenPlay, true, twoSeats, (*visitor).joinBesideBattle},
		{battleScene + "over", arcade.ScreenGameOver, true, nil, (*visitor).lose},
		menu(menuScene),
		menu(booksScene, "books.title", "books.lifetime", "books.by_hour"),
		{"curve", arcade.ScreenOperator, false, nil, func(v *visitor) { v.operate("modes.title", v.mode.Name) }},
		menu("buttons", "controls.title", "markings.title", "1P"),
		{"difficulty", arcade.ScreenOperator, false, nil, (*visitor).measureDifficulty},
		{"curveeditor", arcade.ScreenOperator, false, nil, (*visitor).editCurve},
		{namesScene, arcade.ScreenOperator, false, nil, func(v *visitor) { v.operate("names.title", v.mode.Name) }},
		{"personalbest", arcade.ScreenName, false, nil, (*visitor).signKnownName},
		menu("security", "security.title"),
		menu("newpin", "security.title", "security.pin"),
		menu("guide", "guide.title"),
		menu("inputs", "tests.title", "tests.inputs"),
		menu("crosshatch", "tests.title", "tests.crosshatch"),
		menu("colorbars", "tests.title", "tests.color_bars"),
		{"wizard", arcade.ScreenWizard, false, nil, (*visitor).openWizard},
		{"replay", arcade.ScreenReplay, false, nil, showReplay},
		{"fault", arcade.ScreenFault, false, nil, showFault},
	}, slices.Concat(layoutScenes(), moneyScenes(), hardwareScenes(), joiningScenes(),
		tournamentScenes(), linkedScenes(), featScenes(), phoneScenes())...)
}

func twoSeats(s *arcade.Settings) { s.Cabinet.Players = arcade.Seats }

// Scenes names what Stage can show: every screen, and some of their variants.
func Scenes() []string {
	var names []string
	for _, s := range scenes() {
		names = append(names, s.name)
	}
	return names
}

// Stage plays up to a scene and returns its last View. The observer sees every tick on the way.
// The same request always gives the same View.
func Stage(r Request, observer arcade.Observer) (*arcade.View, error) {
	view, _, err := StageWithSamples(r, observer)
	return view, err
}

// StageWithSamples is Stage, and also says which of the records on show are made up.
func StageWithSamples(r Request, observer arcade.Observer) (*arcade.View, Samples, error) {
	all := scenes()
	i := slices.IndexFunc(all, func(s scene) bool { return strings.EqualFold(s.name, r.Scene) })
	if i < 0 {
		return nil, NoSamples, fmt.Errorf("%w: there is no screen %q; choose one of %s",
			ErrScene, r.Scene, strings.Join(Scenes(), ", "))
	}
	scene, own := all[i], hasRecords(r.Ledger, all[i])
	if own && r.Mode == nil && scene.screen == arcade.ScreenScores {
		r.Mode = firstWithScores(r.Ledger, r.Settings)
	}
	if strings.HasPrefix(scene.name, battleScene) && r.Mode == nil {
		r.Mode = firstBattle(r.Settings)
	}
	r.Mode = cmp.Or(r.Mode, modeForFeat(scene.name, r.Settings))
	mode := chooseMode(r, scene.versus)
	if mode == nil {
		return nil, NoSamples, fmt.Errorf("%w: %s needs a versus mode", ErrScene, scene.name)
	}
	if own {
		if scene.screen != arcade.ScreenOperator {
			r.Ledger.ClearCredits() // a credit would cut the attract show short
		}
		// Real scores can be too good for the visitor to earn initials. Samples never are.
		if view, err := scene.play(r, mode, observer); err == nil {
			return view, samplesAmongReal(view), nil
		}
	}
	r.Ledger = busyLedger(mode, sampleCoin(r.Settings.Coins))
	view, err := scene.play(r, mode, observer)
	if err != nil {
		return nil, NoSamples, err
	}
	return view, samplesIn(view, scene), nil
}

func (s scene) play(r Request, mode *arcade.Mode, observer arcade.Observer) (*arcade.View, error) {
	settings := staged(*r.Settings, mode)
	if s.prepare != nil {
		s.prepare(settings)
	}
	v := newVisitor(settings, r.Ledger, mode, r.Seed, observer)
	s.act(v)
	if v.view.Screen != s.screen {
		return nil, fmt.Errorf("%w: mode %s led to the %s screen, not to %s; try another mode or seed",
			ErrScene, mode.Name, v.view.Screen, s.name)
	}
	return v.view, nil
}

func chooseMode(r Request, versus bool) *arcade.Mode {
	switch {
	case r.Mode != nil && versus && r.Mode.Rules.Versus == nil:
		return nil
	case r.Mode != nil:
		return r.Mode
	case !versus:
		return r.Settings.Mode(r.Settings.Cabinet.Modes[0])
	}
	i := slices.IndexFunc(r.Settings.Modes, func(m arcade.Mode) bool { return m.Rules.Versus != nil })
	if i < 0 {
		return nil
	}
	return &r.Settings.Modes[i]
}

// staged is the operator's settings, without whatever would keep the visitor from the scene.
func staged(s arcade.Settings, mode *arcade.Mode) *arcade.Settings {
	if !slices.Contains(s.Cabinet.Modes, mode.Name) {
		s.Cabinet.Modes = append(slices.Clone(s.Cabinet.Modes), mode.Name)
	}
	s.Attract.Modes, s.Attract.Records = []string{mode.Name}, false
	s.Attract.Title, s.Attract.Demo, s.Attract.Scores = patience, patience, patience
	s.Timers.Select, s.Timers.Results = max(s.Timers.Select, shortestTimer), max(s.Timers.Results, shortestTimer)
	s.Cabinet.PIN, s.Cabinet.ExitAfterIdle, s.Attract.DimAfter, s.Coins.Continue = "", 0, 0, false
	s.Coins.FreeHours, s.Audio.QuietHours = hours.Week{}, hours.Week{}
	return &s
}

func showReplay(v *visitor) {
	recorded, err := replay.Decode(v.recordGame())
	if err != nil {
		return
	}
	v.cabinet.ShowReplay(recorded)
	v.watch()
}

func showFault(v *visitor) {
	v.cabinet.ShowFault(
		`cabinet.toml:2: coins.freeplay: unknown key; did you mean "free_play"?`,
		"cabinet.toml:12: audio.volume: 180 is out of range; use a whole number from 0 to 100")
	v.wait(second)
}
