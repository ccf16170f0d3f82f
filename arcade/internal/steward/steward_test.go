package steward_test

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
	"bitfall/internal/alloctest"
)

const second = engine.TicksPerSecond

const coinOp = `
[coins]
free_play = false
coins_per_credit = 1
continue = true
[modes.dash]
base = "sprint"
goal = "2 lines"
`

// rig is a real cabinet, and the desk that it reports to.
type rig struct {
	t       *testing.T
	cabinet *arcade.Cabinet
	books   *ledger.Ledger
	view    *arcade.View
	// hands play for each seat. A seat with none hard-drops if dropping is set, and otherwise does nothing.
	hands    [arcade.Seats]*bot.Player
	dropping [arcade.Seats]bool

	orders  *contest.Orders
	away    bool
	status  contest.Status
	results []contest.Result
}

func (r *rig) Orders() (*contest.Orders, bool)             { return r.orders, !r.away }
func (r *rig) Note(s contest.Status)                       { r.status = s }
func (r *rig) Report(result contest.Result, _ []ledger.ID) { r.results = append(r.results, result) }

func newRig(t *testing.T, seats int) *rig {
	settings := configtest.Settings(t, coinOp)
	settings.Cabinet.Players = seats
	r := &rig{t: t, books: ledger.New(time.Now)}
	r.cabinet = arcade.New(arcade.Parts{
		Settings: settings, Ledger: r.books, Log: slog.New(slog.DiscardHandler), Tournament: r,
	})
	r.wait(1)
	return r
}

func (r *rig) call(id contest.CallID, name string, bestOf int) *contest.Call {
	own := r.view.Settings.Mode(name)
	mode := contest.Mode{
		Name: name, Rules: scores.KeyOf(own).Rules, Ranking: own.Ranking, Versus: own.Rules.Versus != nil,
		Level: own.StartLevel,
	}
	r.orders = &contest.Orders{Title: "Cup", Modes: []contest.Mode{mode}, Call: &contest.Call{
		ID: id, Round: contest.Round{Stage: contest.Final}, Mode: mode, Seed: 5, BestOf: bestOf,
		Players: []contest.Player{{Name: "Red"}, {Name: "Blue"}},
	}}
	return r.orders.Call
}

func (r *rig) tick(frame input.Frame) {
	for seat, hand := range r.hands {
		if r.view == nil || r.view.Stations[seat].Stage != arcade.StagePlaying {
			continue
		} else if s := &r.view.Stations[seat]; hand != nil {
			frame.Seats[seat].Buttons = hand.Buttons(s.Match.Game(s.Side))
		} else if r.dropping[seat] && r.view.Tick%2 == 0 {
			frame.Seats[seat].Buttons = engine.Drop
		}
	}
	r.view = r.cabinet.Tick(frame)
}

func (r *rig) wait(ticks int) {
	for range ticks {
		r.tick(input.Frame{})
	}
}

func (r *rig) until(screen arcade.Screen) {
	r.t.Helper()
	for ticks := 0; r.view.Screen != screen; ticks++ {
		if r.wait(1); ticks > 600*second {
			r.t.Fatalf("the screen is %s, and never %s", r.view.Screen, screen)
		}
	}
}

func (r *rig) press(action input.Action, seats ...int) {
	frame := input.Frame{Activity: true}
	for _, seat := range seats {
		frame.Seats[seat].Pressed = input.SetOf(action)
	}
	if seats == nil {
		frame.Pressed = input.SetOf(action)
	}
	r.tick(frame)
	r.wait(1)
}

func (r *rig) coin() { r.tick(input.Frame{Seats: [input.Seats]input.SeatFrame{{Coins: 1}}}) }

// game plays one game, from the call to the next.
func (r *rig) game(seats ...int) {
	r.t.Helper()
	r.until(arcade.ScreenTournament)
	r.press(input.Start, seats...)
	r.until(arcade.ScreenPlay)
	r.until(arcade.ScreenTournament)
}

func (r *rig) winners() (winners []engine.Side) {
	for i, result := range r.results {
		if winners = append(winners, result.Winner); result.Number != i+1 {
			r.t.Errorf("result %d has number %d", i+1, result.Number)
		}
	}
	return winners
}

func TestAMatchWaitsForBothAndTakesNoCreditPauseOrContinue(t *testing.T) {
	r := newRig(t, 2)
	r.call("a", "versus", 3)
	r.coin()
	r.press(input.Start, 0)
	r.wait(5 * second)
	if c := r.view.Call; r.view.Screen != arcade.ScreenTournament || c.Players[0].Name != "Red" || !c.Players[1].Asked {
		t.Fatalf("%s: %+v", r.view.Screen, c)
	} else if r.status.Doing != contest.Waiting || r.status.Ready != [2]bool{true, false} {
		t.Errorf("status %+v", r.status)
	}
	r.press(input.Start, 1)
	r.wait(4 * second)
	r.coin()
	r.press(input.Start, 0, 1)
	r.press(input.Pause)
	r.press(input.Operator)
	if s := r.view.Stations[1]; r.view.Screen != arcade.ScreenPlay || s.Name != "Blue" || !s.Stepped {
		t.Fatalf("the game stopped, on %s", r.view.Screen)
	}
	r.dropping = [2]bool{true, false}
	r.until(arcade.ScreenTournament)
	// The hub goes, and the operator looks at the menu.
	r.away = true
	r.press(input.Operator)
	r.until(arcade.ScreenOperator)
	r.away, r.dropping = false, [2]bool{false, true}
	r.until(arcade.ScreenTournament)
	r.away = true
	r.game(0, 1)
	r.game(0, 1)
	if got := r.winners(); !slices.Equal(got, []engine.Side{1, 0, 0}) || !r.view.Call.Players[0].Lit {
		t.Errorf("winners %v, and %+v", got, r.view.Call)
	}
	r.until(arcade.ScreenTitle)
	if books := r.books.Books(ledger.Lifetime); r.books.Credits() != 2 || books.CoinsBySlot[0] != 2 {
		t.Errorf("%d credits of two coins are left", r.books.Credits())
	}
}

func TestARaceHasTheSamePiecesAndATieIsPlayedAgain(t *testing.T) {
	for _, mode := range []string{"classic", "dash"} {
		r := newRig(t, 2)
		r.call("a", mode, 1)
		r.game(0, 1)
		if tie := r.results[0]; tie.Outcomes[0] != tie.Outcomes[1] || r.view.Call.Message == "" {
			t.Errorf("%s: the same buttons gave %+v", mode, tie)
		}
		r.hands[1] = bot.New(4, 1)
		r.game(0, 1)
		// The bot would play on for an hour, had the other's score not been passed.
		if got := r.winners(); !slices.Equal(got, []engine.Side{engine.Nobody, 1}) {
			t.Errorf("%s: winners %v", mode, got)
		}
		if len(r.books.Tables()) > 0 {
			t.Errorf("%s: a tournament's game is in a table", mode)
		}
	}
}

func TestOneSeatPlaysARaceInTurn(t *testing.T) {
	r := newRig(t, 1)
	r.call("a", "dash", 3)
	var order []string
	for turn := range 4 {
		r.wait(2)
		r.press(input.Start, 0)
		order = append(order, r.view.Stations[0].Name)
		if r.hands[0] = nil; order[turn] == "Red" {
			r.hands[0] = bot.New(4, 1)
		}
		r.until(arcade.ScreenTournament)
	}
	if !slices.Equal(order, []string{"Red", "Blue", "Blue", "Red"}) || !slices.Equal(r.winners(), []engine.Side{0, 0}) {
		t.Errorf("order %v, winners %v", order, r.winners())
	}
	if first := r.results[0].Outcomes; first[1].Ticks != first[0].Ticks {
		t.Errorf("the second player was not stopped at the first's time: %+v", first)
	}
}

func TestEveryTryHasTheSamePiecesAndRunsToItsEnd(t *testing.T) {
	r := newRig(t, 2)
	call := r.call("a", "marathon", 0)
	call.Round.Stage, call.Games, call.Tries = contest.Qualifier, 2, 2
	r.wait(2)
	r.press(input.Right, 1)
	r.dropping[0] = true
	r.game(0, 1)
	r.game(0, 1)
	first := r.results[0].Outcomes
	if first[1] != r.results[1].Outcomes[1] || first[1].Controls.Handling != engine.FastHandling {
		t.Errorf("results %+v", r.results)
	}
	r.until(arcade.ScreenTitle)
}

func TestAPaidGameIsPlayedOutAndNoOtherBegins(t *testing.T) {
	r := newRig(t, 2)
	for range 3 {
		r.coin()
	}
	r.press(input.Start, 0)
	r.wait(second)
	r.press(input.Start, 0)
	r.press(input.Start, 1)
	r.call("a", "versus", 1)
	r.wait(10 * second)
	r.press(input.Start, 1)
	if v := r.view; v.Screen != arcade.ScreenPlay || v.Stations[1].Stage != arcade.StageVacant || v.Tip == "" ||
		r.status.Doing != contest.Occupied {
		t.Fatalf("%s, with the other seat at stage %d", v.Screen, v.Stations[1].Stage)
	}
	for r.dropping[0] = true; r.view.Screen == arcade.ScreenPlay; {
		r.wait(1)
	}
	if r.view.Screen != arcade.ScreenGameOver {
		t.Errorf("the game led to %s", r.view.Screen)
	}
	if r.until(arcade.ScreenTournament); r.books.Credits() != 2 {
		t.Errorf("%d credits are left", r.books.Credits())
	}
}

func TestAMatchThatIsCalledOffGivesNoResult(t *testing.T) {
	r := newRig(t, 2)
	r.call("a", "dash", 1)
	r.wait(2)
	r.press(input.Start, 0, 1)
	r.wait(5 * second)
	r.call("b", "dash", 1).Players[0].Name = "Green"
	r.wait(4 * second)
	if len(r.results) > 0 || r.view.Call.Players[0].Name != "Green" || r.status.Call != "b" {
		t.Errorf("results %v, call %+v", r.results, r.view.Call)
	}
	r.orders = nil
	r.until(arcade.ScreenTitle)
}

func TestACabinetGoesBackToEarningWhileItCannotPlay(t *testing.T) {
	r := newRig(t, 2)
	r.call("a", "dash", 1)
	r.until(arcade.ScreenTournament)
	r.away = true
	r.until(arcade.ScreenTitle)
	r.away = false
	r.until(arcade.ScreenTournament)
	r.call("a", "dash", 1)
	r.orders.Modes[0].Rules = "other"
	if r.wait(second); !r.view.Screen.Attract() || !r.status.Unfit {
		t.Errorf("with other rules: %s, %+v", r.view.Screen, r.status)
	}
}

func TestATournamentsFramesAllocateNothing(t *testing.T) {
	for _, mode := range []string{"versus", "dash"} {
		r := newRig(t, 2)
		r.call("a", mode, 3)
		r.dropping[0] = true
		r.game(0, 1)
		r.dropping[0] = false
		for _, screen := range []arcade.Screen{arcade.ScreenTournament, arcade.ScreenPlay} {
			if allocs := alloctest.SecondRun(func() { r.wait(5 * second) }); allocs > 0 || r.view.Screen != screen {
				t.Errorf("%s: %v allocations on %s", mode, allocs, r.view.Screen)
			}
			r.press(input.Start, 0, 1)
		}
	}
}
