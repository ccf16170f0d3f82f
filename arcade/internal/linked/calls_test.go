package linked_test

import (
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/linked/referee"
	"bitfall/arcade/internal/wire"
	"bitfall/config/configtest"
)

func roomOf(tb testing.TB, count int, mode string, lines ...string) *room {
	return newRoom(tb, 1, slices.Repeat([]*arcade.Settings{settingsFor(tb, mode, lines...)}, count)...)
}

func TestACallIsAnnouncedForFifteenSecondsAndWhoeverAnswersIsIn(t *testing.T) {
	r := roomOf(t, 3, "battle")
	a, b, idle := r.cabinets[0], r.cabinets[1], r.cabinets[2]
	r.choose(a)
	r.run(5 * time.Second)
	r.choose(b)
	r.sitBeside(b)
	want := [engine.MaxSides]string{"A", "B", "3 B"}
	if shown := idle.view.Gathering; shown.Names != want || shown.Seconds != 10 || shown.Wells != 8 {
		t.Errorf("the idle cabinet shows %+v", shown)
	}
	if shown := b.station().Gathering; shown.Names != want || shown.Own != [engine.MaxSides]bool{1: true, 2: true} {
		t.Errorf("the second cabinet shows %+v", shown)
	}
	r.run(2 * time.Second)
	r.pressStart(b, 0) // only the caller can hurry
	a.wantBooks(t, 0, 0)
	if took := r.until("the match", time.Minute, a.playing); took < 7*time.Second || took > 8*time.Second {
		t.Errorf("the match began after another %v", took)
	}
	r.run(time.Second)
	if idle.view.Gathering.Mode != nil || a.books.Credits()+b.books.Credits() != 0 || b.books.Staked() != 2 {
		t.Error("the call is still on show, or someone has not paid at their own cabinet")
	}
	names := func(c *cabinet) (all []string) {
		for _, well := range c.view.Battle.Wells {
			all = append(all, well.Name)
		}
		return all
	}
	cpu := []string{"JOLT", "DELVE", "TWIRL", "PIP", "VIGIL"}
	if !slices.Equal(names(a), slices.Concat([]string{"1P", "B", "3 B"}, cpu)) ||
		!slices.Equal(names(b), slices.Concat([]string{"1P", "2P"}, cpu, []string{"A"})) {
		t.Errorf("the wells are %v and %v", names(a), names(b))
	}
}

func TestStartOnAnIdleCabinetOpensAtTheModeThatIsCalled(t *testing.T) {
	r := newRoom(t, 1, settingsFor(t, "battle"), configtest.Settings(t))
	r.choose(r.cabinets[0])
	other := r.cabinets[1]
	r.pressStart(other, 0)
	if other.station().Mode.Name != "battle" || other.view.Tip != "A IS CALLING: CHOOSE Battle TO JOIN" {
		t.Errorf("select is at %s, and says %q", other.station().Mode.Name, other.view.Tip)
	}
}

func TestNobodyWaitsForACallThatCannotBeAnswered(t *testing.T) {
	battle := settingsFor(t, "battle")
	for name, c := range map[string]struct {
		other    *arcade.Settings
		prepare  func(*room)
		obstacle []referee.Obstacle
	}{
		"the hub is off":           {battle, func(r *room) { r.Referee = nil }, nil},
		"the hub is out of reach":  {battle, func(r *room) { r.cabinets[0].cut(time.Hour) }, nil},
		"the other is off":         {battle, func(r *room) { r.cabinets[1].off = true }, nil},
		"the other is in its menu": {battle, func(r *room) { r.pressCabinet(r.cabinets[1], input.Operator) }, nil},
		"the other lacks the mode": {settingsFor(t, "versus"), func(*room) {}, nil},
		"the other is in a game": {
			configtest.Settings(t), func(r *room) { r.choose(r.cabinets[1]) }, nil,
		},
		// The score tables' fingerprint does not tell these two apart.
		"its rules differ": {
			settingsFor(t, "battle", "garbage_warning_frames = 31"), func(*room) {},
			[]referee.Obstacle{{Kind: referee.OtherRules, Mode: "battle", Other: "A"}},
		},
		"its version differs": {battle, func(r *room) {
			r.cabinets[1].port.Up.Carry = func(m wire.Message) (wire.Message, time.Duration) {
				status, _ := m.(wire.LinkStatus)
				status.Revision++
				return status, 0
			}
		}, []referee.Obstacle{{Kind: referee.NewerVersion}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t, 1, battle, c.other)
			c.prepare(r)
			r.run(6 * time.Second)
			a := r.cabinets[0]
			if r.choose(a); !a.playing() || a.linked() || a.station().Match.Sides() != 8 {
				t.Fatalf("the screen is %s", a.view.Screen)
			}
			a.wantBooks(t, 1, 0)
			if r.Referee != nil && !slices.Equal(r.Referee.Obstacles(r.cabinets[1].port.ID), c.obstacle) {
				t.Errorf("the operator is told %+v", r.Referee.Obstacles(r.cabinets[1].port.ID))
			}
		})
	}
}

func TestAChallengeThatNobodyAnswersBecomesTheLadder(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile   func(*room)
		least, most time.Duration
	}{
		"time runs out":      {func(*room) {}, 12 * time.Second, 13 * time.Second},
		"the caller hurries": {func(r *room) { r.pressStart(r.cabinets[0], 0) }, 0, time.Second / 10},
		"the hub goes":       {func(r *room) { r.Referee = nil }, 0, 2 * time.Second},
		"the other is taken": {func(r *room) { r.pressCabinet(r.cabinets[1], input.Operator) }, 0, time.Second / 10},
	} {
		r := roomOf(t, 2, "versus")
		a := r.cabinets[0]
		r.choose(a)
		r.pressStart(a, 0) // a second go at the press that chose
		r.run(2 * time.Second)
		c.meanwhile(r)
		took := r.until("the ladder", time.Minute, a.playing)
		if took < c.least || took > c.most || a.station().Match.Setup().Format != engine.Ladder {
			t.Errorf("%s: format %d began after %v", name, a.station().Match.Setup().Format, took)
		}
		a.wantBooks(t, 1, 0)
	}
}

func TestANewcomerBesideAChallengerPlaysThemHere(t *testing.T) {
	r := roomOf(t, 2, "versus")
	a := r.cabinets[0]
	r.choose(a)
	if r.pressStart(a, 1); a.playing() {
		t.Fatal("the newcomer got in on the caller's credit")
	}
	r.sitBeside(a)
	if !a.playing() || a.linked() || a.station().Match.Setup().Format != engine.Duel {
		t.Fatalf("the screen is %s", a.view.Screen)
	}
	a.wantBooks(t, 2, 0)
	if r.cabinets[1].view.Gathering.Mode != nil {
		t.Error("the challenge is still announced")
	}
}

func TestTheOperatorsMenuTakesACabinetOutOfACall(t *testing.T) {
	r := roomOf(t, 3, "battle")
	a, b, c := r.cabinets[0], r.cabinets[1], r.cabinets[2]
	r.choose(a, b, c)
	r.pressCabinet(a, input.Operator)
	r.begin(b, c)
	if guests := b.view.Battle.Wells; guests[1].Name != "C" || guests[2].Guest {
		t.Errorf("the wells are %+v", guests)
	}
	r.leaveMenu(a)
	if !a.playing() || a.linked() {
		t.Errorf("back from the menu, the caller is on the %s screen", a.view.Screen)
	}
	a.wantBooks(t, 1, 0)
}

func TestAFullCallStartsAtOnceAndALatecomerKeepsTheCredit(t *testing.T) {
	r := roomOf(t, 2, "battle", "wells = 3")
	a, b := r.cabinets[0], r.cabinets[1]
	r.choose(a)
	r.sitBeside(a)
	b.down.delay = time.Second / 2
	r.choose(b)
	r.sitBeside(b)
	r.until("the match", time.Second, b.playing)
	if !a.linked() || !b.linked() || b.view.Stations[1].Stage != arcade.StageVacant || b.books.Credits() != 1 {
		t.Errorf("the latecomer's stage is %d, with %d credits", b.view.Stations[1].Stage, b.books.Credits())
	}
}
