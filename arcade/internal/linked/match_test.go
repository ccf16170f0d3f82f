package linked_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/linked/referee"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/wire"
	"bitfall/config/configtest"
)

// harmless rules send no garbage and never speed up, so that bots play on for as long as a test needs.
func harmless(more ...string) []string {
	return append(more, "garbage_lines = [0, 0, 0, 0]", "garbage_spins = [0, 0, 0]", "garbage_minis = [0, 0]",
		"garbage_combo = [0]", "garbage_perfect = 0", "garbage_back_to_back = 0", "seconds_per_level = 0")
}

func (c *cabinet) steps() int { return c.station().Match.Steps() }

func TestAWellAnswersInTheTickOfThePress(t *testing.T) {
	r := roomOf(t, 2, "battle")
	a := r.cabinets[0]
	a.hands[0] = nil
	for i, c := range r.cabinets {
		c.up, c.down = worstCable(uint64(i)), worstCable(uint64(i+2))
	}
	r.play()
	r.run(3 * time.Second)
	for press := range 100 {
		before, _ := a.station().Match.Game(0).Piece()
		tick, button := a.view.Tick, []engine.Buttons{engine.Left, engine.Right}[press%2]
		a.next.Seats[0].Buttons = button
		r.until("a tick", time.Second, func() bool { return a.view.Tick > tick })
		if after, _ := a.station().Match.Game(0).Piece(); after.X == before.X {
			t.Fatalf("press %d moved nothing in its own tick", press)
		}
		r.run(3 * arcade.TickLength)
	}
}

func TestNobodyWaitsWhenBothJourneysStallInTurn(t *testing.T) {
	r := roomOf(t, 2, "versus", harmless()...)
	a, b := r.cabinets[0], r.cabinets[1]
	for _, c := range []*cable{&a.up, &a.down, &b.up, &b.down} {
		*c = worstCable(1)
		c.stalls = false
	}
	r.play()
	r.run(5 * time.Second)
	for range 20 {
		a.up.stalledUntil = r.Now() + 300*time.Millisecond
		r.run(375 * time.Millisecond)
		b.down.stalledUntil = r.Now() + 300*time.Millisecond
		r.run(time.Second)
	}
	if a.waited+b.waited > 0 || !b.playing() {
		t.Errorf("they waited for %d and %d ticks", a.waited, b.waited)
	}
}

func TestClocksThatDifferNeitherDriftNorRace(t *testing.T) {
	for _, c := range []struct {
		perThousand time.Duration
		length      time.Duration
	}{{1, 5 * time.Minute}, {20, time.Minute}} {
		r := roomOf(t, 2, "versus", harmless()...)
		fast, slow := r.cabinets[0], r.cabinets[1]
		slow.period += slow.period * c.perThousand / 1000
		fast.up, fast.down, slow.up, slow.down = worstCable(1), worstCable(2), worstCable(3), worstCable(4)
		r.play()
		r.run(5 * time.Second)
		began, since, widest := fast.steps(), r.Now(), 0
		for range c.length / time.Second {
			r.run(time.Second)
			widest = max(widest, fast.steps()-slow.steps(), slow.steps()-fast.steps())
		}
		gained := fast.steps() - began - int((r.Now()-since)/arcade.TickLength)
		t.Logf("%d in 1000 for %v: at most %d ticks apart; %d ticks gained", c.perThousand, c.length, widest, gained)
		if widest > 6 || gained > 3 || fast.waited+slow.waited > 0 || !slow.playing() {
			t.Errorf("they waited for %d and %d ticks", fast.waited, slow.waited)
		}
	}
}

func TestTheRestPlayOnWithinTwoSecondsOfAKill(t *testing.T) {
	r := roomOf(t, 3, "battle")
	a, b, killed := r.cabinets[0], r.cabinets[1], r.cabinets[2]
	for i, c := range r.cabinets {
		c.up, c.down = worstCable(uint64(i)), worstCable(uint64(i+3))
	}
	r.play()
	r.run(5 * time.Second)
	killed.off = true
	r.until("the well to be out", 2*time.Second, func() bool {
		return a.view.Battle.Wells[2].Place == 8 && b.view.Battle.Wells[1].Place == 8
	})
	if out, same := a.view.Battle.Match.Total(2), b.view.Battle.Match.Total(1); out != same || out.Ticks == 0 {
		t.Errorf("it is out after %d ticks on one cabinet, and %d on the other", out.Ticks, same.Ticks)
	}
	waited := a.waited + b.waited
	if r.run(5 * time.Second); a.waited+b.waited != waited {
		t.Error("they went on waiting")
	}
}

func TestACabinetThatIsTooSlowIsCutOff(t *testing.T) {
	r := roomOf(t, 2, "battle")
	a, slow := r.cabinets[0], r.cabinets[1]
	r.play()
	slow.period *= 2
	r.until("the slow cabinet to be told", 15*time.Second, func() bool { return slow.told[0].Why != "" })
	if !a.playing() || slow.told[0].Why != "THIS CABINET WAS CUT OFF FROM THE OTHERS" {
		t.Errorf("the other is on the %s screen, and the slow one says %+v", a.view.Screen, slow.told)
	}
}

func TestAHubThatIsBrieflyDeafBlamesNobody(t *testing.T) {
	r := roomOf(t, 3, "battle")
	r.play()
	for i, c := range r.cabinets {
		c.cut(r.Now() + 2*time.Second + time.Duration(i)*50*time.Millisecond)
	}
	r.run(6 * time.Second)
	for _, c := range r.cabinets {
		if !c.playing() || c.view.Battle.Match.Standing() != 8 {
			t.Errorf("a cabinet is on the %s screen, with %d standing", c.view.Screen, c.view.Battle.Match.Standing())
		}
	}
}

func TestWhenTheHubGoesEachPlayerIsToldAndRefundedOnce(t *testing.T) {
	r := roomOf(t, 2, "battle", "credits = 2")
	a, b := r.cabinets[0], r.cabinets[1]
	for _, c := range []*cabinet{a, a, b} {
		c.books.Coin(1)
	}
	r.choose(a, b)
	r.sitBeside(a)
	r.begin(a, b)
	r.Referee = nil
	if r.run(1500 * time.Millisecond); a.station().Message != "WAITING FOR THE OTHERS" {
		t.Errorf("a well that stands still says %q", a.station().Message)
	}
	r.run(2 * time.Second)
	want := arcade.CalledOff{Why: "THE LINK TO THE OTHER CABINETS WAS LOST", Refund: "2 CREDITS RETURNED"}
	if a.told != [arcade.Seats]arcade.CalledOff{want, want} || b.told[0] != want {
		t.Errorf("they are told %+v and %+v", a.told, b.told)
	}
	r.StartHub()
	r.run(20 * time.Second)
	a.machine.Close()
	a.boot()
	a.wantBooks(t, 4, 4)
	b.wantBooks(t, 2, 2)
}

func TestAPowerCutAtAnyMomentCostsACreditOnlyForAGameWithAResult(t *testing.T) {
	r := roomOf(t, 2, "versus")
	a := r.cabinets[0]
	a.stamina[0] = 0
	r.play()
	r.finish()
	var credits []int
	for stored := range len(a.disk.entries) + 1 {
		again := &cabinet{settings: a.settings, disk: disk{slices.Clone(a.disk.entries[:stored])}}
		again.boot()
		again.boot()
		if credits = append(credits, again.books.Credits()); !again.disk.state().Balanced() {
			t.Errorf("after %d entries the books do not balance", stored)
		}
	}
	// The entries are the coin, the stake, the end of the stake, and the game.
	if want := []int{0, 1, 1, 0, 0}; !slices.Equal(credits, want) {
		t.Errorf("the credits are %v, want %v", credits, want)
	}
}

func TestADuelIsTheBestOfItsRoundsOrWonByForfeit(t *testing.T) {
	for _, want := range []string{"2 - 0", "BY FORFEIT"} {
		r := roomOf(t, 2, "versus")
		loser, winner := r.cabinets[0], r.cabinets[1]
		loser.stamina[0] = 0
		r.play()
		if r.sitBeside(winner); winner.view.Stations[1].Name != "A" {
			t.Errorf("the other half is %q's", winner.view.Stations[1].Name)
		}
		loser.off = want == "BY FORFEIT"
		r.finish()
		if got := winner.station().Results.Headline; got != want || winner.eventsOf(arcade.EventGameOver)[0].Place != 1 {
			t.Errorf("the winner's results say %q, want %q", got, want)
		}
	}
}

func TestAChallengerIsRefundedIfTheOtherNeverBegins(t *testing.T) {
	r := roomOf(t, 2, "versus")
	a, b := r.cabinets[0], r.cabinets[1]
	r.choose(a)
	b.down.cutUntil = time.Hour
	r.choose(b)
	if r.run(2 * time.Second); a.told[0].Why != "THE OTHER CABINET DID NOT BEGIN" {
		t.Errorf("the challenger is told %+v", a.told)
	}
	a.wantBooks(t, 1, 1)
}

func TestACabinetThatDropsOutTwiceIsRested(t *testing.T) {
	r := roomOf(t, 2, "versus")
	a, cheat := r.cabinets[0], r.cabinets[1]
	for range 2 {
		r.choose(cheat, a)
		r.begin(cheat, a)
		cheat.cut(r.Now() + 4*time.Second)
		r.run(45 * time.Second)
	}
	cheat.wantBooks(t, 2, 2)
	if all := r.Referee.Obstacles(cheat.port.ID); len(all) != 1 || all[0].Kind != referee.Resting {
		t.Errorf("the operator is told %+v", all)
	}
	if r.choose(cheat); !cheat.playing() || cheat.linked() {
		t.Error("it could call again")
	}
	a.boot()
	cheat.boot()
	r.run(referee.Rest)
	if r.play(); !cheat.linked() {
		t.Error("it is still left out")
	}
}

func TestNothingPausesALinkedGame(t *testing.T) {
	r := roomOf(t, 2, "battle")
	a, b := r.cabinets[0], r.cabinets[1]
	r.play()
	r.run(3 * time.Second)
	for name, try := range map[string]func(){
		"start":     func() { r.pressStart(a, 0) },
		"pause":     func() { r.pressCabinet(a, input.Pause) },
		"unplugged": func() { a.next.Seats[0].Lost = true },
		"the menu":  func() { r.pressCabinet(a, input.Operator); r.run(3 * time.Second); r.leaveMenu(a) },
	} {
		try()
		if r.run(time.Second); !a.playing() || a.waited+b.waited > 0 || b.steps()-a.steps() > 2 {
			t.Errorf("after %s the screen is %s, at step %d of %d", name, a.view.Screen, a.steps(), b.steps())
		}
	}
}

func TestAPlayerWhoIsOutMovesOnAndTheWholeReplayFollows(t *testing.T) {
	r := roomOf(t, 2, "battle", harmless("wells = 3")...)
	a, b := r.cabinets[0], r.cabinets[1]
	a.stamina[0], b.stamina[0] = 0, 40*engine.TicksPerSecond
	r.play()
	r.until("the first to be out", time.Minute, func() bool { return !a.playing() })
	over := a.eventsOf(arcade.EventGameOver)[0]
	short := a.replayOf(t, over).Length()
	if r.run(20 * time.Second); !a.view.Screen.Attract() || over.Place != 3 {
		t.Errorf("after place %d the screen is %s", over.Place, a.view.Screen)
	}
	r.finish()
	whole, other := a.replayOf(t, over), b.replayOf(t, b.eventsOf(arcade.EventGameOver)[0])
	if whole.Length() <= short || whole.Length() != other.Length() || other.Info.Guests[2] != "A" {
		t.Errorf("the replay has %d ticks, then %d, of %d", short, whole.Length(), other.Length())
	}
}

func TestATickOfALinkedMatchAllocatesNothing(t *testing.T) {
	r := roomOf(t, 2, "battle")
	a := r.cabinets[0]
	a.up, a.down = worstCable(1), worstCable(2)
	r.play()
	r.run(5 * time.Second)
	a.off = true // the test ticks it
	// A goroutine left by another test may allocate in any tick, but not in each of three runs.
	least := uint64(1)
	for try := 0; try < 3 && least > 0; try++ {
		var before, after runtime.MemStats
		least = 0
		for range 3 * engine.TicksPerSecond {
			runtime.ReadMemStats(&before)
			a.view = a.machine.Tick(input.Frame{})
			runtime.ReadMemStats(&after)
			least += after.Mallocs - before.Mallocs
			r.run(arcade.TickLength)
		}
	}
	if least > 0 || a.view.Screen != arcade.ScreenPlay {
		t.Errorf("%d allocations, on the %s screen", least, a.view.Screen)
	}
}

// Each cabinet plays the CPU's wells itself, so two releases whose rivals differ must not be matched.
func TestTheRevisionCoversHowTheCPUPlays(t *testing.T) {
	setup := configtest.Settings(t).Mode("battle").Rules.SetupFor(1)
	setup.Seed, setup.Level, setup.AttackDelay, setup.Sides = 1, 1, referee.AttackDelay, 7
	match := runner.New(setup, runner.WithRivals(&setup)...)
	for range 30 * engine.TicksPerSecond {
		match.Step()
	}
	if got, want := match.Match().Hash(), map[int]uint32{1: 0x1b2670b4}[wire.LinkRevision]; got != want {
		t.Errorf("the battle comes to %#x, not %#x: raise wire.LinkRevision, and add its hash here", got, want)
	}
}
