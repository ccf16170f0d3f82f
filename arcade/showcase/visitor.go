package showcase

import (
	"bytes"
	"io"
	"log/slog"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/linked/network"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

const (
	second = engine.TicksPerSecond
	// A game is lifelike after warmUp ticks, at the next moment with a fair stack. patience bounds every wait.
	warmUp        = 20 * second
	patience      = 10 * time.Minute
	patienceTicks = 600 * second
	shortestTimer = 10 * time.Second
	fairStack     = 6
	// skill leaves a stack with some character.
	skill bot.Skill = 4
)

// visitor works a cabinet's controls.
type visitor struct {
	cabinet     *arcade.Cabinet
	mode        *arcade.Mode
	seed        uint64
	observer    arcade.Observer
	view        *arcade.View
	venueScores sampleVenueScores
	// hands play for each seat.
	hands  [arcade.Seats]*bot.Player
	phones samplePhones
	desk   sampleDesk
	// port is plugged in only in a scene that has a venue.
	port  network.Port
	venue venue
}

func newVisitor(
	settings *arcade.Settings, books *ledger.Ledger, mode *arcade.Mode, seed uint64, observer arcade.Observer,
) *visitor {
	v := &visitor{mode: mode, seed: seed, observer: observer}
	v.cabinet = arcade.New(arcade.Parts{
		Settings: settings, Ledger: books, Log: slog.New(slog.DiscardHandler), Seed: seed, Clock: stoppedClock{},
		Stick: new(sampleStick), Outputs: sampleLEDs{}, Venue: newSampleHubs(), Tournament: &v.desk,
		VenueScores: &v.venueScores, Phones: &v.phones, Line: &v.port,
	})
	v.view = v.cabinet.Tick(input.Frame{})
	observer.Observe(v.view)
	return v
}

func (v *visitor) tick(frame input.Frame) {
	for seat, hand := range v.hands {
		s := &v.view.Stations[seat]
		if hand != nil && v.view.Screen == arcade.ScreenPlay && s.Stage == arcade.StagePlaying {
			frame.Seats[seat].Buttons = hand.Buttons(s.Match.Game(s.Side))
		}
	}
	v.venue.tick()
	v.view = v.cabinet.Tick(frame)
	v.observer.Observe(v.view)
}

func (v *visitor) wait(ticks int) {
	for range ticks {
		v.tick(input.Frame{})
	}
}

func (v *visitor) press(seat int, action input.Action) {
	frame := input.Frame{Activity: true}
	frame.Seats[seat].Held, frame.Seats[seat].Pressed = input.SetOf(action), input.SetOf(action)
	v.tick(frame)
	v.wait(2)
}

func (v *visitor) pressCabinet(action input.Action) {
	v.tick(input.Frame{Activity: true, Held: input.SetOf(action), Pressed: input.SetOf(action)})
}

// highlight pays, sits down and moves to the mode.
func (v *visitor) highlight(seat int) {
	v.sitDown(seat)
	station := &v.view.Stations[seat]
	for range station.Choice.Modes {
		if station.Mode.Name != v.mode.Name {
			v.press(seat, input.Down)
		}
	}
}

// choose highlights the mode, at its demo level if that is on offer.
func (v *visitor) choose(seat int) {
	v.highlight(seat)
	for range min(v.mode.DemoLevel, v.mode.MaxLevel) - v.mode.StartLevel {
		v.press(seat, input.Right)
	}
}

func (v *visitor) begin(seat int) {
	v.hands[seat] = bot.New(skill, v.seed+uint64(seat))
	v.press(seat, input.Start)
}

// watch lets the games run until the first looks its best: a fair stack, and a piece in the air.
func (v *visitor) watch() {
	v.wait(engine.ReadyTicks)
	for t := 0; t < 2*warmUp; t++ {
		s := &v.view.Stations[0]
		if s.Match == nil || s.Match.Over() {
			return
		}
		game := s.Match.Game(s.Side)
		piece, falling := game.Piece()
		late := t >= warmUp && game.Stats().Lines > 0 || nearGoal(game)
		if late && falling && int(piece.Y) < game.Rules().Height && (game.Field().Top() >= fairStack || nearGoal(game)) {
			return
		}
		v.wait(1)
	}
}

func nearGoal(g *engine.Game) bool {
	goal := g.Rules().Goal
	near := goal.Amount / 2
	// A game may start at a level that is halfway there.
	if goal.Kind == engine.GoalLevel {
		near = goal.Amount * 3 / 4
	}
	return goal.Kind != engine.Endless && g.Progress() >= near
}

func (v *visitor) playAlone() {
	v.choose(0)
	v.begin(0)
	v.watch()
}

func (v *visitor) playSideBySide() {
	v.choose(0)
	v.begin(0)
	if modes := v.view.Settings.Cabinet.Modes; len(modes) > 1 {
		v.mode = v.view.Settings.Mode(modes[1])
	}
	v.choose(1)
	v.begin(1)
	v.watch()
}

func (v *visitor) playDuel() {
	v.choose(0)
	v.choose(1)
	v.begin(0)
	v.begin(1)
	v.watch()
}

// lose plays well for a while, and then lets the pieces pile up. A race is run to its end.
func (v *visitor) lose() {
	v.playAlone()
	if v.mode.Ranking != ledger.ByTime || v.view.Settings.Coins.Continue {
		v.hands[0] = nil
	}
	for t := 0; t < patienceTicks && v.view.Screen == arcade.ScreenPlay; t++ {
		var frame input.Frame
		// Released now and then, for the rules that want a new press for each piece.
		if t%20 != 0 {
			frame.Seats[0].Buttons = engine.Down
		}
		v.tick(frame)
	}
	v.wait(3 * second)
}

func (v *visitor) signName() {
	v.lose()
	const down = input.Down
	for _, action := range []input.Action{input.Start, down, input.Right, down, down, down, down} {
		v.press(0, action)
	}
	v.wait(second)
}

// operate opens the operator menu and chooses each entry in turn, by its key.
func (v *visitor) operate(path ...string) {
	v.pressCabinet(input.Operator)
	for _, key := range path {
		for range v.view.Menu.Items {
			if v.view.Menu.Keys[v.view.Menu.Cursor] != key {
				v.press(0, input.Down)
			}
		}
		v.pressCabinet(input.Operator)
	}
	v.wait(second)
}

func (v *visitor) openWizard() {
	v.operate("controls.title", "controls.wizard")
	v.wait(3 * second)
}

func (v *visitor) pause() {
	v.playAlone()
	v.pressCabinet(input.Pause)
	v.wait(second)
}

// recordGame has the bot play long enough to be watched.
func (v *visitor) recordGame() io.Reader {
	setup := v.mode.Rules.SetupFor(1)
	setup.Seed, setup.Level = v.seed, v.mode.DemoLevel
	game := runner.Record(setup, runner.WithRivals(&setup, runner.Bot{Player: bot.New(skill, v.seed)})...)
	for range 3 * warmUp {
		game.Step()
	}
	info := replay.Info{Mode: v.mode.Name, Title: v.mode.Title, Ranking: v.mode.Ranking.String()}
	return bytes.NewReader(game.Encode(info))
}
