package showcase

import (
	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

func tournamentScenes() []scene {
	const screen = arcade.ScreenTournament
	return []scene{
		{"tournament", screen, false, twoSeats, (*visitor).answerCall},
		{"qualifier", screen, false, twoSeats, (*visitor).awaitTry},
		{"match", arcade.ScreenPlay, false, twoSeats, (*visitor).playMatch},
		{"matchwon", screen, false, twoSeats, (*visitor).winMatch},
		{"matchwaits", arcade.ScreenPlay, false, twoSeats, (*visitor).holdMatchUp},
	}
}

// sampleDesk lets a tournament's screens be shown.
type sampleDesk struct{ orders *contest.Orders }

func (d *sampleDesk) Orders() (*contest.Orders, bool)  { return d.orders, true }
func (*sampleDesk) Note(contest.Status)                {}
func (*sampleDesk) Report(contest.Result, []ledger.ID) {}

// call has the cabinet called to the deciding game of a semifinal.
func (v *visitor) call() *contest.Call {
	mode := contest.Mode{
		Name: v.mode.Name, Rules: scores.KeyOf(v.mode).Rules, Ranking: v.mode.Ranking,
		Versus: v.mode.Rules.Versus != nil, Level: min(v.mode.DemoLevel, v.mode.MaxLevel),
	}
	v.desk.orders = &contest.Orders{Title: "2026", Modes: []contest.Mode{mode}, Call: &contest.Call{
		ID: "sample", Round: contest.Round{Stage: contest.Semifinal}, Mode: mode, Seed: v.seed, BestOf: 3,
		Players: []contest.Player{{Name: "ACE", Wins: 1}, {Name: "ZIG", Wins: 1}},
	}}
	return v.desk.orders.Call
}

func (v *visitor) answerCall() {
	v.call()
	v.wait(second)
	v.press(0, input.Start)
	v.wait(second)
}

func (v *visitor) awaitTry() {
	call := v.call()
	call.Round.Stage, call.BestOf, call.Games, call.Tries = contest.Qualifier, 0, 2, 3
	call.Players[0].Tried = 1
	v.wait(2 * second)
}

func (v *visitor) playMatch() {
	v.call()
	v.wait(second)
	v.begin(0)
	v.begin(1)
	v.watch()
}

func (v *visitor) winMatch() {
	v.playMatch()
	v.hands[1] = nil
	for t := 0; t < patienceTicks && v.view.Screen == arcade.ScreenPlay; t++ {
		v.wait(1)
	}
	v.wait(second)
}

func (v *visitor) holdMatchUp() {
	v.playAlone()
	v.call()
	v.wait(1)
	// The line takes turns with the credits.
	for v.view.Age/second%9 >= 7 {
		v.wait(1)
	}
}
