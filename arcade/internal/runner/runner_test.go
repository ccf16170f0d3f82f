package runner_test

import (
	"bytes"
	"slices"
	"testing"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/replay"
	"bitfall/config/configtest"
)

const maxTicks = 10 * 60 * engine.TicksPerSecond

func versus(t *testing.T, format engine.Format, sides int) engine.Setup {
	rules := configtest.Settings(t).Mode("versus").Rules
	return engine.Setup{Rules: rules, Seed: 3, Level: 1, Format: format, Sides: sides}
}

func bots(skills ...bot.Skill) (controllers []runner.Controller) {
	for i, skill := range skills {
		controllers = append(controllers, runner.Bot{Player: bot.New(skill, uint64(i))})
	}
	return controllers
}

// finish plays a recorded match out, and returns its replay.
func finish(t *testing.T, r *runner.Runner) *replay.Replay {
	t.Helper()
	for i := 0; i < maxTicks && !r.Match().Over(); i++ {
		r.Step()
	}
	recorded, err := replay.Decode(bytes.NewReader(r.Encode(replay.Info{Mode: "versus"})))
	if err != nil || !r.Match().Over() {
		t.Fatalf("over: %t, error: %v", r.Match().Over(), err)
	}
	return recorded
}

func TestFourBotsPlayUntilOneStands(t *testing.T) {
	r := runner.Record(versus(t, engine.Battle, 4), bots(1, 2, 4, 1)...)
	recorded := finish(t, r)
	var places []int
	for side := range r.Match().Sides() {
		places = append(places, r.Match().Place(side))
	}
	if places[2] != 1 || !slices.Equal(slices.Sorted(slices.Values(places)), []int{1, 2, 3, 4}) {
		t.Errorf("the places are %v; want each once, and the strongest bot first", places)
	}

	again := runner.Replay(recorded)
	for range recorded.Length() {
		again.Step()
	}
	if again.Match().Hash() != r.Match().Hash() || again.Step() {
		t.Error("the replay did not end where the match did")
	}
}

// late gives a side's recorded buttons, each some ticks after it was due.
type late struct {
	buttons replay.Cursor
	clock   *int
	by      int
}

func (l *late) Buttons(m *engine.Match, _ engine.Side) (engine.Buttons, bool) {
	if *l.clock < m.Steps()+l.by {
		return 0, false
	}
	return l.buttons.Next()
}

func TestAMatchWaitsForALateControllerAndComesOutTheSame(t *testing.T) {
	const lag = 20
	setup := versus(t, engine.Duel, 0)
	prompt := runner.Record(setup, bots(3, 1)...)
	recorded := finish(t, prompt)

	clock := 0
	// The bot on side 0 would play another game if it were asked twice for one tick.
	r := runner.New(setup, bots(3)[0], &late{recorded.Track(1), &clock, lag})
	for ; clock < recorded.Length()+lag; clock++ {
		if stepped := r.Step(); stepped != (clock >= lag) {
			t.Fatalf("at tick %d, stepped: %t", clock, stepped)
		}
	}
	if !r.Match().Over() || r.Match().Hash() != prompt.Match().Hash() {
		t.Error("the late match came out differently")
	}
}
