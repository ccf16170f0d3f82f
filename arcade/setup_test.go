package arcade_test

import (
	"slices"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// enter gives a PIN with the stick.
func (r *rig) enter(pin string) {
	for _, digit := range pin {
		for range digit - '0' {
			r.tap(r.p1.up)
		}
		r.tap(r.p1.right)
	}
}

func (r *rig) cabinetSettings() arcade.CabinetSettings { return r.view.Settings.Cabinet }

func (r *rig) warned(of string) bool {
	return slices.ContainsFunc(r.view.Menu.Warnings, func(w string) bool { return strings.Contains(w, of) })
}

func TestACabinetIsLockedFromItsPanel(t *testing.T) {
	r := newRig(t, paid)
	r.chord()
	if !r.warned("free play") || r.view.Flagged {
		t.Errorf("an open, paid cabinet warns of %q", r.view.Menu.Warnings)
	}
	r.menu("SECURITY", "PIN")
	for _, pin := range []string{"0000", "1234", "1235"} {
		r.enter(pin)
	}
	if r.cabinetSettings().PIN != "" || r.view.Menu.Title != "NEW PIN" {
		t.Fatalf("a mistyped PIN led to %s, with PIN %q", r.view.Menu.Title, r.cabinetSettings().PIN)
	}
	r.enter("0412")
	r.enter("0412")
	r.menu("EXIT LOCK", "BACK")
	if kept := r.keeper.kept.Cabinet; kept.PIN != "0412" || kept.AllowExit || len(r.view.Menu.Warnings) > 0 {
		t.Fatalf("kept %+v, and warns of %q", kept, r.view.Menu.Warnings)
	}
	r.menu("CLOSE MENU")
	r.chord()
	if r.enter("0412"); r.view.Menu.Title != "OPERATOR" {
		t.Errorf("the new PIN led to %s", r.view.Menu.Title)
	}
}

// Whatever is done on the page by someone who came by the chord, the chord still leads in.
func TestSecurityNeverLocksTheOperatorOut(t *testing.T) {
	changes := []string{"EXIT LOCK", "MENU CHORD", "PIN", "REMOVE THE PIN"}
	for order := range 4 * 4 * 4 {
		r := newRig(t)
		r.chord()
		r.menu("SECURITY")
		for _, change := range []string{changes[order%4], changes[order/4%4], changes[order/16]} {
			if change == "REMOVE THE PIN" && r.cabinetSettings().PIN == "" {
				continue
			}
			if r.menu(change); change == "PIN" {
				r.enter("1000")
				r.enter("1000")
			}
		}
		r.menu("BACK", "CLOSE MENU")
		r.chord()
		if r.enter(r.cabinetSettings().PIN); r.view.Menu.Title != "OPERATOR" {
			t.Fatalf("order %d shut the operator out, with %+v", order, r.cabinetSettings())
		}
	}
}

func TestWithATestSwitchTheChordCanBeTurnedOff(t *testing.T) {
	r := newRig(t)
	r.tap(keyTest)
	r.menu("SECURITY", "MENU CHORD", "EXIT LOCK")
	if s := r.cabinetSettings(); s.OperatorChord || s.AllowExit {
		t.Errorf("the settings are %+v", s)
	}
}

func TestANewCabinetOffersItsGuideAndNeverOpensIt(t *testing.T) {
	r := newRig(t)
	if r.wantScreen(arcade.ScreenTitle); r.view.Tip == "" {
		t.Error("the title says nothing of setting up")
	}
	r.chord()
	r.tap(r.p1.right)
	var titles []string
	for range 4 {
		titles = append(titles, r.view.Menu.Title)
		r.tap(r.p1.right)
	}
	if want := []string{"1/4 CONTROLS", "2/4 PICTURE", "3/4 PRICE", "4/4 SECURITY"}; !slices.Equal(titles, want) {
		t.Errorf("the guide went through %q", titles)
	}
	r.menu("CLOSE MENU")
	r.score()
	if r.untilScreen(arcade.ScreenTitle, 60*second); r.view.Tip != "" {
		t.Error("a cabinet that has been played still shows the tip")
	}
}

func (r *rig) marathon() *arcade.Mode { return r.view.Settings.Mode("marathon") }

func TestEachDifficultyShowsTheLengthToExpect(t *testing.T) {
	r := newRig(t, `modes.marathon.gravity = "classic"`, `modes.marathon.goal = "20 lines"`)
	normal := r.marathon().Rules
	for range 20 {
		table := ledger.Table{Mode: "marathon", Rules: replay.Fingerprint(&normal)}
		r.ledger.Finish(ledger.Game{Table: table, Players: 1, Ticks: 95 * second}, nil)
	}
	r.tap(keyTest)
	r.menu("MODES", "MARATHON", "DIFFICULTY")
	r.until("the bots' games", 5*second, func() bool { return r.view.Menu.Items[2].Value != "MEASURING..." })
	if items := r.view.Menu.Items; items[1].Value != "1M 35S" || !strings.Contains(items[0].Value, " TO ") {
		t.Errorf("the lengths are %q", items)
	}
	r.menu("HARD")
	was, now := normal.Gravity.At(1), r.marathon().Rules.Gravity.At(1)
	if now.Speed.Rows*was.Speed.Ticks != 2*was.Speed.Rows*now.Speed.Ticks || now.LockDelay != 20 {
		t.Errorf("hard turned %+v into %+v", was, now)
	}
	if r.menu("NORMAL"); replay.Fingerprint(&r.marathon().Rules) != replay.Fingerprint(&normal) {
		t.Error("going back to normal did not bring its table back")
	}
}

func TestTheStickMovesOnePointOfOneModesCurve(t *testing.T) {
	r := newRig(t, `modes.marathon.gravity = "classic"`, `modes.marathon.goal = "endless"`)
	before := r.marathon().Rules.Gravity
	r.tap(keyTest)
	r.menu("MODES", "MARATHON", "EDIT THE CURVE")
	// The last point is 1G from level 29.
	r.tap(r.p1.left, r.p1.start, r.p1.up, r.p1.left, r.p1.left, r.p1.start)
	after := r.marathon().Rules.Gravity
	for level := 1; level < 40; level++ {
		want := before.At(level).Speed
		if level >= 27 {
			want = engine.Speed{Rows: 2, Ticks: 1}
		}
		if got := after.At(level).Speed; got != want {
			t.Errorf("level %d falls at %v, want %v", level, got, want)
		}
	}
	if !slices.Equal(r.view.Settings.Mode("classic").Rules.Gravity, before) {
		t.Error("another mode on the curve changed too")
	}
	if r.menu("UNDO ALL MOVES", "YES"); !slices.Equal(r.marathon().Rules.Gravity, before) {
		t.Error("undoing did not bring the curve back")
	}
}

func TestACurveIsPlottedOnlyWhereItIsPlayed(t *testing.T) {
	r := newRig(t, "modes.marathon.max_start_level = 1")
	r.tap(keyTest)
	if r.menu("MODES", "MARATHON"); r.view.Menu.Plot.From != 1 || r.view.Menu.Plot.To != 15 {
		t.Errorf("150 lines from level 1 are plotted over %+v", r.view.Menu.Plot)
	}
}
