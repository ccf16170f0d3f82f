package arcade_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/replay"
	"bitfall/internal/alloctest"
)

// setOption works the stick from the list of modes to an option's value, and back to the list.
func (r *rig) setOption(seat int, name, value string) {
	r.Helper()
	keys := keysOf(seat)
	current := func() arcade.Option { return r.station(seat).Choice.Options[r.station(seat).Choice.Option] }
	r.tap(keys.left)
	for current().Name != name {
		if r.tap(keys.down); !r.station(seat).Choice.InOptions {
			r.Fatalf("there is no option %s", name)
		}
	}
	for current().Less {
		r.tap(keys.left)
	}
	for current().Value != value {
		if !current().More {
			r.Fatalf("%s has no value %s", name, value)
		}
		r.tap(keys.right)
	}
	for r.station(seat).Choice.InOptions {
		r.tap(keys.up)
	}
}

func (r *rig) game(seat int) *engine.Game { return r.station(seat).Match.Game(r.station(seat).Side) }

func (r *rig) card(seat int) string {
	var rows []string
	for _, row := range r.station(seat).Card {
		rows = append(rows, row.Short+"="+row.Name)
	}
	return strings.Join(rows, ", ")
}

func TestTheStickLeadsThroughTheOptionsAndBack(t *testing.T) {
	r := newRig(t)
	r.tap(r.p1.start, r.p1.right)
	if c := r.station(0).Choice; c.Level != 2 || !c.InOptions {
		t.Fatalf("the first push to the right left %+v", c)
	}
	for range r.station(0).Choice.Options {
		r.tap(r.p1.down)
	}
	if s := r.station(0); s.Choice.InOptions || s.Mode.Name != "marathon" || s.Choice.Level != 2 {
		t.Fatalf("going down through the options left %s at %+v", s.Mode.Name, s.Choice)
	}
	r.tap(r.p1.down)
	if s := r.station(0); s.Choice.Cursor != 1 {
		t.Fatalf("down did not move on from marathon")
	}
}

func TestAHeldStickStopsAtTheLastOption(t *testing.T) {
	r := newRig(t)
	r.tap(r.p1.start, r.p1.right)
	r.hold(2*second, r.p1.down)
	if c := r.station(0).Choice; !c.InOptions || c.Option != len(c.Options)-1 || c.Level != 2 {
		t.Errorf("the stick led to %+v", c)
	}
}

func TestAHeldUpRunsThroughEveryModeThoughItDrops(t *testing.T) {
	r := newRig(t)
	r.choose(0, "marathon")
	r.setOption(0, "UP DROPS", "YES")
	r.set(true, r.p1.up)
	r.until("the second mode", 2*second, func() bool { return r.station(0).Choice.Cursor == 1 })
}

func TestLookingAtTheOptionsChangesNone(t *testing.T) {
	r := newRig(t)
	r.choose(0, "sprint")
	before := slices.Clone(r.station(0).Choice.Options)
	r.tap(r.p1.right)
	if c := r.station(0).Choice; !c.InOptions || !slices.Equal(c.Options, before) {
		t.Errorf("%v became %+v", before, c)
	}
}

func TestEachSideHasItsOwnHandlingAndTheReplayKeepsIt(t *testing.T) {
	r := newRig(t)
	r.choose(0, "versus")
	r.choose(1, "versus")
	r.setOption(0, "HANDLING", "FAST")
	r.setOption(1, "HANDLING", "INSTANT")
	r.setOption(1, "UP DROPS", "ALWAYS")
	r.tap(r.p1.start, r.p2.start)
	r.wait(engine.ReadyTicks)
	r.hold(7, r.p1.left, r.p2.left)
	fast, _ := r.game(0).Piece()
	instant, _ := r.game(1).Piece()
	if instant.X >= fast.X {
		t.Errorf("the pieces are at %d and %d", fast.X, instant.X)
	}
	r.lose(0)
	if len(r.journal.replays) != 1 {
		t.Fatalf("%d replays", len(r.journal.replays))
	}
	for _, file := range r.journal.replays {
		recorded, err := replay.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		want := [engine.MaxSides]engine.Handling{engine.FastHandling, engine.InstantHandling}
		if err := recorded.Verify(); err != nil || recorded.Setup.Handling != want ||
			recorded.Info.UpDrops != [2]string{"", "diagonal"} {
			t.Errorf("%v, with %v and %q", err, recorded.Setup.Handling, recorded.Info.UpDrops)
		}
	}
}

func TestUpDropsIfThePlayerSaysSo(t *testing.T) {
	for value, want := range map[string][2]int{"NO": {0, 0}, "YES": {1, 1}, "ALWAYS": {1, 2}} {
		r := newRig(t)
		r.choose(0, "marathon")
		r.setOption(0, "UP DROPS", value)
		r.tap(r.p1.start)
		r.wait(engine.ReadyTicks)
		var got [2]int
		r.tap(r.p1.up)
		got[0] = r.game(0).Stats().Pieces
		r.set(true, r.p1.left)
		r.wait(20)
		r.tap(r.p1.up)
		if got[1] = r.game(0).Stats().Pieces; got != want {
			t.Errorf("with %s, up and then up-left had dropped %v pieces, want %v", value, got, want)
		}
	}
}

func TestASeatRemembersItsPlayerForAMinute(t *testing.T) {
	r := newRig(t, `attract.pages = ["title"]`)
	r.choose(0, "marathon")
	r.setOption(0, "HANDLING", "INSTANT")
	r.tap(r.p1.right, r.p1.right, r.p1.start)
	finish := func(keys ...key) {
		r.wait(engine.ReadyTicks)
		r.lose(0)
		r.untilScreen(arcade.ScreenName, 20*second)
		r.wait(2 * second)
		r.tap(keys...)
		r.wantScreen(arcade.ScreenScores)
	}
	finish(r.p1.down, r.p1.right, r.p1.down, r.p1.down, r.p1.start)
	r.wait(59 * second)
	r.tap(r.p1.start, r.p1.start)
	if g := r.game(0); g.Level() != 3 || g.Handling() != engine.InstantHandling {
		t.Fatalf("the second game has level %d and %v handling", g.Level(), g.Handling())
	}
	finish(r.p1.start)
	r.tap(r.p1.start, r.p1.start)
	finish(r.p1.down, r.p1.start)
	var names []string
	for _, row := range r.view.Scores.Rows {
		names = append(names, row.Name)
	}
	if slices.Sort(names); !slices.Equal(names, []string{"BC", "BC", "C"}) || len(r.ledger.Tables()) != 1 {
		t.Errorf("the names are %q, in %d tables", names, len(r.ledger.Tables()))
	}
	r.wait(61 * second)
	r.tap(r.p1.start, r.p1.start)
	if g := r.game(0); g.Level() != 1 || g.Handling() != engine.NormalHandling {
		t.Errorf("a stranger got level %d and %v handling", g.Level(), g.Handling())
	}
}

func TestOnlyItsOwnSeatRemembersAMode(t *testing.T) {
	r := newRig(t)
	r.start(0, "sprint")
	r.lose(0)
	r.until("the attract show", 60*second, func() bool { return r.view.Screen.Attract() })
	r.tap(r.p1.start, r.p2.start)
	if left, right := r.station(0).Mode.Name, r.station(1).Mode.Name; left != "sprint" || right != "marathon" {
		t.Errorf("the seats offer %s and %s", left, right)
	}
}

// pieces plays both seats at different speeds, and lists the first pieces of each.
func (r *rig) pieces() (dealt [arcade.Seats]string) {
	const enough = 6
	var seen [arcade.Seats][enough]string
	for tick := 0; seen[0][enough-1] == "" || seen[1][enough-1] == ""; tick++ {
		if tick > 60*second {
			r.Fatalf("only these pieces came: %v", seen)
		}
		for seat := range seen {
			g := r.game(seat)
			if piece, falling := g.Piece(); falling && g.Stats().Pieces < enough {
				seen[seat][g.Stats().Pieces] = piece.Kind.String()
			}
			r.set(tick%(20+13*seat) != 0 && seen[seat][enough-1] == "", keysOf(seat).down)
		}
		r.wait(1)
	}
	return [...]string{strings.Join(seen[0][:], ""), strings.Join(seen[1][:], "")}
}

func TestPlayersWhoStartTogetherGetTheSamePieces(t *testing.T) {
	for _, c := range []struct {
		mode      string
		sitsLater bool
		gap       int
		same      bool
	}{
		{"marathon", false, 0, true}, {"marathon", true, 8 * second, true}, {"marathon", false, 11 * second, false},
		{"classic", false, 0, true}, {"classic", false, 5 * second, true}, {"classic", true, second, true},
		{"classic", true, 5 * second, false}, {"master", false, second, true}, {"original", false, second, true},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRig(t, fmt.Sprintf("cabinet.modes = [%q]", c.mode))
			r.tap(r.p1.start)
			if !c.sitsLater {
				r.tap(r.p2.start)
			}
			if c.gap == 0 {
				r.hold(1, r.p1.start, r.p2.start)
			} else {
				r.tap(r.p1.start)
				r.wait(c.gap)
				if c.sitsLater {
					r.tap(r.p2.start)
				}
				if offered := strings.Contains(r.station(1).Message, "SAME PIECES"); offered != c.same {
					t.Errorf("select says %q", r.station(1).Message)
				}
				r.tap(r.p2.start)
			}
			told := r.station(0).Message == "SAME PIECES AS 2P" && r.station(1).Message == "SAME PIECES AS 1P"
			if dealt := r.pieces(); told != c.same || (dealt[0] == dealt[1]) != c.same {
				t.Errorf("the pieces are %v, and the players were told so: %v", dealt, told)
			}
			r.cabinet.Close()
			for _, file := range r.journal.replays {
				if recorded, err := replay.Decode(bytes.NewReader(file)); err != nil || recorded.Verify() != nil {
					t.Errorf("a replay does not verify (%v)", err)
				}
			}
		})
	}
}

func TestEveryModeIsShownInMotionWithoutAllocating(t *testing.T) {
	r := newRig(t, "attract.skill = 1")
	r.tap(r.p1.start)
	for range r.station(0).Choice.Modes {
		r.wait(2 * second)
		allocations := alloctest.SecondRun(func() {
			for range second {
				r.view = r.cabinet.Tick(r.cabinet.Panel().Tick())
			}
		})
		s := r.station(0)
		shown := s.Choice.Preview
		if allocations != 0 || shown.Total(0).Pieces == 0 ||
			replay.Fingerprint(&shown.Setup().Rules) != replay.Fingerprint(&s.Mode.Rules) {
			t.Errorf("%s: %v allocations and %d pieces", s.Mode.Name, allocations, shown.Total(0).Pieces)
		}
		r.tap(r.p1.down)
	}
	if r.count(arcade.EventLock, false) != 0 {
		t.Error("a preview raised events")
	}
}

func TestThePreviewNeitherShowsNorChangesTheComingPieces(t *testing.T) {
	direct, browsed := newRig(t), newRig(t)
	direct.start(0, "marathon")
	browsed.tap(browsed.p1.start, browsed.p1.down, browsed.p1.up)
	shown := browsed.station(0).Choice.Preview.Setup().Seed
	browsed.tap(browsed.p1.start)
	if seed := browsed.station(0).Match.Setup().Seed; seed == shown || seed != direct.station(0).Match.Setup().Seed {
		t.Errorf("the game has seed %d, after a preview of %d", seed, shown)
	}
}

func TestTheCardStaysUntilEachControlHasBeenUsed(t *testing.T) {
	r := newRig(t)
	r.tap(r.p1.start)
	const whole = "MOVE=LEFT / RIGHT, TURN=LEFT CTRL / LEFT ALT, FASTER=DOWN, DROP=SPACE, HOLD=LEFT SHIFT"
	if got := r.card(0); got != whole {
		t.Errorf("select has %s", got)
	}
	r.choose(1, "classic")
	if got := r.card(1); got != "MOVE=D / G, TURN=A / S, FASTER=F" {
		t.Errorf("player 2's classic has %s", got)
	}
	r.tap(r.p1.start, r.p1.cw)
	if r.wait(engine.ReadyTicks); r.card(0) != whole {
		t.Errorf("a press in the countdown left %s", r.card(0))
	}
	const keyHold = 6
	for i, k := range []key{r.p1.left, r.p1.ccw, r.p1.down, r.p1.drop, keyHold} {
		if r.tap(k); r.card(0) != strings.Join(strings.Split(whole, ", ")[i+1:], ", ") {
			t.Errorf("after %d controls the card has %s", i+1, r.card(0))
		}
	}
}

func TestTheOperatorsNamesReachEveryScreen(t *testing.T) {
	r := newRig(t, `attract.pages = ["howto"]`, "[controls.player1]", `stick_name = "Stick"`, `ccw_color = "red"`,
		`cw_color = "blue"`, `cw_name = "b"`, `drop_name = "Big {one}"`)
	if got := r.view.HowTo.Lessons[1].Controls; got != [...]string{"RED BUTTON / BUTTON B", "A / S"} {
		t.Errorf("how to play has %q", got)
	}
	r.tap(keyTest)
	if hint := r.view.Menu.Hint; !strings.Contains(hint, "RED BUTTON") || !strings.Contains(hint, "BUTTON B") {
		t.Errorf("the menu's hint is %q", hint)
	}
	r.menu("CONTROLS", "BUTTON NAMES", "PLAYER 1", "HOLD: COLOR")
	r.tap(keyService, keyTest)
	r.menu("BACK", "SAME FOR PLAYER 2")
	r.tap(keyEsc, keyEsc, keyEsc, r.p2.start)
	const want = "MOVE=STICK, TURN=RED BUTTON / BUTTON B, FASTER=STICK DOWN, DROP=BIG {ONE}, HOLD=RED BUTTON"
	if got := r.card(1); got != want || r.keeper.kept.Controls.Players[1].StickName != "Stick" {
		t.Errorf("player 2's card has %s", got)
	}
}

func TestAContinueStatesItsTermsAndIsDeclinedOnlyOnPurpose(t *testing.T) {
	r := newRig(t, paid, "coins.continue = true", "coins.coins_per_credit = 2")
	r.tap(r.p1.coin, r.p1.coin)
	r.start(0, "marathon")
	r.lose(0)
	for range 10 {
		r.tap(r.p1.cw, r.p1.drop, r.p1.ccw, r.p1.cw)
		r.wait(10)
	}
	r.wantStage(0, arcade.StageContinue)
	r.wait(second)
	want := arcade.Offer{
		Cost: "COSTS 2 COINS", Catch: "A continued game ranks lower in the score table.",
		Decline: "NO THANKS: LEFT ALT", CanDecline: true,
	}
	if s := r.station(0); s.Offer != want || s.Countdown < 5 {
		t.Errorf("with %d seconds left, the offer is %+v", s.Countdown, s.Offer)
	}
	r.tap(r.p1.cw)
	r.wantStage(0, arcade.StageResults)
}

func TestThePanelRenamesTheCabinetAndKeepsLettersThatItCannotSpell(t *testing.T) {
	r := newRig(t, "cabinet.name = 'Café 東'")
	r.tap(keyTest)
	r.menu("PICTURE", "CABINET'S NAME")
	r.step("LETTER 2", 1)
	r.step("LETTER 8", 2)
	r.menu("SAVE")
	if name := r.keeper.kept.Cabinet.Name; name != "CBfé 東 B" {
		t.Errorf("the name is %q", name)
	}
}
