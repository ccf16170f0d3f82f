package arcade_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

const (
	quarters    = "coins.currency = 'USD'\ncoins.coin_value = 25"
	dearClassic = "modes.classic.credits = 2"
	dearVersus  = "modes.versus.credits = 2"
	// The rig's clock starts on a Saturday at 15:00.
	freeAtFour = "coins.free_hours = ['Sat 16:00-17:00']"
)

func (r *rig) insert(coins int) {
	for range coins {
		r.hold(3, r.p1.coin)
		r.wait(4)
	}
}

// pass moves the clock on, and lets the cabinet notice.
func (r *rig) pass(d time.Duration) {
	r.clock.machine, r.clock.up = r.clock.machine.Add(d), r.clock.up+d
	r.wait(second)
}

func (r *rig) lockedOut() (on bool) {
	for _, e := range r.events {
		if e.Kind == arcade.EventLockout {
			on = e.On
		}
	}
	return on
}

func (r *rig) wantPrices(want ...string) {
	r.Helper()
	if !slices.Equal(r.view.Prices, want) {
		r.Fatalf("the prices are %q, want %q", r.view.Prices, want)
	}
}

func (r *rig) wantLines(want ...string) {
	r.Helper()
	var lines []string
	for _, item := range r.view.Menu.Items {
		lines = append(lines, item.Label+": "+item.Value)
	}
	for _, line := range want {
		if !slices.Contains(lines, line) {
			r.Fatalf("page %s lacks %q: %q", r.view.Menu.Title, line, lines)
		}
	}
}

// step changes the value of a line with the cabinet's two switches.
func (r *rig) step(label string, times int) {
	r.Helper()
	r.menu(label)
	for range times {
		r.tap(keyService)
	}
	r.tap(keyTest)
}

func TestPlayersSeeThePrice(t *testing.T) {
	r := newRig(t)
	r.wantPrices()
	r.reload(paid, "coins.coins_per_credit = 2")
	r.wantPrices("1 GAME FOR 2 COINS")
	r.reload(paid, quarters, "coins.coins_per_credit = 2", "coins.bonus = ['8 for 10', '3 for 4', '2 for 4']")
	r.wantPrices("1 GAME FOR $0.50", "3 GAMES FOR $1.00", "8 GAMES FOR $2.50")
	r.reload(paid, quarters, dearClassic, "cabinet.modes = ['marathon', 'classic']")
	r.wantPrices("1 CREDIT FOR $0.25")
	r.insert(1)
	r.choose(0, "marathon")
	if got := r.station(0).Choice.Prices; !slices.Equal(got, []string{"$0.25", "$0.50"}) {
		t.Errorf("the modes cost %q", got)
	}
	if allocations := testing.AllocsPerRun(20, func() { r.cabinet.Tick(r.cabinet.Panel().Tick()) }); allocations > 0 {
		t.Errorf("a tick with prices allocates %v times", allocations)
	}
}

func TestADearModeWaitsForItsCoins(t *testing.T) {
	r := newRig(t, paid, dearClassic, "coins.max_credits = 1")
	r.insert(1)
	if r.lockedOut() {
		t.Error("the lockout keeps the second coin out")
	}
	r.choose(0, "classic")
	r.tap(r.p1.start)
	if s := r.station(0); s.Stage != arcade.StageChoosing || s.Message != "NEEDS 1 MORE CREDIT" {
		t.Fatalf("stage %d says %q", s.Stage, s.Message)
	}
	r.untilScreen(arcade.ScreenTitle, 21*second)
	r.wantCredits(1)

	r.choose(0, "classic")
	r.insert(1)
	r.tap(r.p1.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantCredits(0)
}

func TestNeitherSeatSpendsWhatTheOtherNeeds(t *testing.T) {
	r := newRig(t, paid, dearClassic)
	r.insert(2)
	r.choose(0, "classic")
	r.tap(r.p2.start)
	r.wantStage(1, arcade.StageVacant)

	r = newRig(t, paid, dearClassic)
	r.insert(2)
	r.choose(0, "marathon")
	r.choose(1, "classic")
	r.tap(r.p2.start)
	r.wantStage(1, arcade.StageChoosing)
	r.insert(1)
	r.tap(r.p2.start, r.p1.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantStage(1, arcade.StagePlaying)
	r.wantCredits(0)
}

func TestADuelCostsEachPlayerItsPrice(t *testing.T) {
	r := newRig(t, paid, dearVersus)
	r.insert(3)
	r.choose(1, "marathon")
	r.choose(0, "versus")
	r.tap(r.p1.start, r.p2.start)
	r.wantStage(1, arcade.StageChoosing)
	r.insert(1)
	r.tap(r.p2.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantStage(1, arcade.StagePlaying)
	r.wantCredits(0)
}

func TestAChallengeCostsTheModesPrice(t *testing.T) {
	r := newRig(t, paid, dearVersus)
	r.insert(3)
	r.start(0, "versus")
	r.tap(r.p2.start)
	if s := r.station(1); s.Match.Setup().Format != engine.Ladder || !strings.Contains(s.Message, "COIN") {
		t.Fatalf("with one credit the empty seat says %q", s.Message)
	}
	r.insert(1)
	r.tap(r.p2.start)
	r.wantCredits(0)
	r.until("the duel", 5*second, func() bool { return r.station(1).Match.Setup().Format == engine.Duel })
}

func TestAContinueCostsTheModesPrice(t *testing.T) {
	r := newRig(t, paid, quarters, "modes.marathon.credits = 2", "coins.continue = true")
	r.insert(3)
	r.start(0, "marathon")
	r.lose(0)
	r.tap(r.p1.start)
	if s := r.station(0); s.Stage != arcade.StageContinue || !strings.Contains(s.Offer.Cost, "$0.50") {
		t.Fatalf("stage %d offers %+v", s.Stage, s.Offer)
	}
	r.insert(1)
	r.tap(r.p1.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantCredits(0)
}

func TestFreeHoursCostNobodyACreditOrAGame(t *testing.T) {
	r := newRig(t, paid, freeAtFour)
	r.insert(1)
	r.choose(0, "marathon")
	r.pass(time.Hour)
	r.tap(r.p1.start)
	r.wantStage(0, arcade.StagePlaying)
	if r.wantCredits(1); !r.lockedOut() || r.view.Credits != "FREE PLAY  CREDITS 1" {
		t.Fatalf("lockout %v, %q", r.lockedOut(), r.view.Credits)
	}

	r.choose(1, "marathon")
	r.pass(time.Hour)
	r.tap(r.p2.start)
	r.wantStage(0, arcade.StagePlaying)
	r.wantStage(1, arcade.StagePlaying)
	if r.wantCredits(1); r.lockedOut() || r.view.Credits != "CREDITS 1" {
		t.Fatalf("lockout %v, %q", r.lockedOut(), r.view.Credits)
	}
}

func TestAFreeGameIsNotContinuedFreeAfterTheHours(t *testing.T) {
	r := newRig(t, paid, freeAtFour, "coins.continue = true")
	r.pass(time.Hour)
	r.wantPrices("FREE PLAY UNTIL 17:00")
	r.start(0, "marathon")
	r.pass(time.Hour)
	r.lose(0)
	r.tap(r.p1.start)
	r.wantStage(0, arcade.StageContinue)
}

func TestADoubtfulClockGivesNoFreePlayUntilItIsSet(t *testing.T) {
	r := newRig(t, paid, freeAtFour)
	r.pass(5 * time.Hour)
	r.ledger.ClearCredits()
	r.clock.machine = r.clock.machine.Add(-4 * time.Hour)
	r.wait(2 * second)
	r.tap(r.p1.start)
	if r.wantScreen(arcade.ScreenTitle); r.lockedOut() || !r.view.Flagged {
		t.Fatalf("lockout %v, flagged %v", r.lockedOut(), r.view.Flagged)
	}
	r.tap(keyTest)
	if warnings := strings.Join(r.view.Menu.Warnings, " "); !strings.Contains(warnings, "Free-play hours are off") {
		t.Fatalf("the menu warns %q", warnings)
	}
	r.menu("CLOCK", "SET DATE AND TIME")
	r.step("MINUTE", 30)
	r.menu("SET THE CLOCK", "BACK", "CLOSE MENU")
	r.wait(second)
	if got := r.ledger.Now().Format("15:04"); got != "16:30" || r.view.Credits != "FREE PLAY" || r.view.Flagged {
		t.Errorf("at %s: %q, flagged %v", got, r.view.Credits, r.view.Flagged)
	}
}

func TestTheZoneAndTheStartOfDayFromThePanel(t *testing.T) {
	r := newRig(t, paid)
	r.tap(keyTest)
	for len(r.clock.Countries()) == 0 { // they are read in the background
		time.Sleep(time.Millisecond)
	}
	r.menu("CLOCK", "TIME ZONE", "A", "AUSTRALIA", "SYDNEY")
	r.wantLines("TIME ZONE: SYDNEY")
	if r.view.Menu.Text != "2026-06-07 01:00" || r.ledger.CurrentDay().String() != "2026-06-07" {
		t.Fatalf("it is %s, on %v", r.view.Menu.Text, r.ledger.CurrentDay())
	}
	r.step("DAY STARTS AT", 5)
	r.insert(1)
	if books := r.ledger.Books(ledger.Period); books.Days[0].Day.String() != "2026-06-06" || books.Hours[1].Coins != 1 {
		t.Errorf("the coin is booked on %v, by hour %v", books.Days, books.Hours)
	}
}

func TestQuietHours(t *testing.T) {
	r := newRig(t, "attract.sound = 'on'", "audio.quiet_hours = ['Sat 22:00-08:00']")
	for _, step := range []struct {
		hours time.Duration
		quiet bool
	}{{6, false}, {1, true}, {9, true}, {1, false}, {14, false}} {
		r.pass(step.hours * time.Hour)
		if music := r.view.Music; music.Quiet != step.quiet || (music.Tune == arcade.TuneTitle) == step.quiet {
			t.Errorf("at %v the music is %+v", r.ledger.Now(), music)
		}
	}
}

func TestEveryPriceFromThePanel(t *testing.T) {
	r := newRig(t, paid)
	r.tap(keyTest)
	r.menu("PRICE", "COINS AND CURRENCY", "CURRENCY", "OTHER CURRENCIES", "K", "KWD")
	r.step("VALUE OF A COIN", 14)
	r.step("SLOT 2 COUNTS FOR", 1)
	r.wantLines("VALUE OF A COIN: 0.050 KWD", "SLOT 2 COUNTS FOR: 2 COINS, 0.100 KWD")
	r.menu("BACK", "BONUS PRICES")
	r.step("BONUS 1: COINS", 1)
	r.menu("BACK", "PRICE OF EACH MODE")
	r.step("CLASSIC", 1)
	r.menu("BACK", "FREE-PLAY HOURS", "ADD HOURS")
	r.step("UNTIL", 28)
	r.step("WED", 1)
	r.menu("BACK")
	r.wantLines("MON-TUE, THU-SUN: 17:00-01:00")

	want := configtest.Settings(t, paid, dearClassic, "coins.currency = 'KWD'", "coins.coin_value = 50",
		"coins.slot_values = [1, 2]", "coins.bonus = ['3 for 2']", "coins.free_hours = ['Thu-Tue 17:00-01:00']")
	if kept := r.keeper.kept; kept.Coins != want.Coins || kept.Mode("classic").Credits != 2 {
		t.Errorf("kept %+v, want %+v", kept.Coins, want.Coins)
	}
	r.menu("MON-TUE, THU-SUN", "REMOVE THESE HOURS", "BACK")
	r.wantLines("FREE-PLAY HOURS: OFF")
}

func TestACollectionKeepsThePastAsItWas(t *testing.T) {
	r := newRig(t, paid)
	r.insert(1)
	r.reload(paid, quarters)
	r.insert(3)
	r.reload(paid, "coins.currency = 'JPY'", "coins.coin_value = 100")
	r.insert(2)
	r.tap(keyTest)
	r.menu("BOOKS", "COLLECT", "CLOSE THIS PERIOD")
	first := []string{"MONEY: 200 JPY", "MONEY: 0.75 USD", "COINS WITH NO VALUE SET: 1", "TO: 2026-06-06 15:00"}
	r.wantLines(first...)
	r.wantCredits(6)

	r.pass(24 * time.Hour)
	r.insert(1)
	r.reload(paid, "coins.currency = 'EUR'", "coins.coin_value = 200")
	r.menu("BACK", "COLLECT", "CLOSE THIS PERIOD")
	r.wantLines("MONEY: 100 JPY", "FROM: 2026-06-06 15:00")
	r.menu("BACK", "PAST COLLECTIONS")
	r.wantLines("2  2026-06-07: 100 JPY", "1  2026-06-06: 6 COINS")
	r.menu("1  2026-06-06")
	r.wantLines(first...)
}

func TestThePanelSetsTheGapForAMechanicalCoinSwitch(t *testing.T) {
	r := newRig(t, paid)
	bouncingCoin := func() {
		r.tap(r.p1.coin, r.p1.coin)
		r.wait(second)
	}
	bouncingCoin()
	r.wantCredits(2)

	r.tap(keyTest)
	r.menu("PRICE", "COINS AND CURRENCY")
	r.step("GAP BETWEEN COINS", 2)
	r.wantLines("GAP BETWEEN COINS: 100 MS")
	// The service switch has the same gap, which the rig's taps are too quick for.
	r.tap(r.p1.down, r.p1.start, r.p1.left)
	r.until("the last line", second, func() bool {
		r.tap(r.p1.up)
		return r.view.Menu.Cursor == len(r.view.Menu.Items)-1
	})
	r.tap(r.p1.start)
	r.wantScreen(arcade.ScreenTitle)
	bouncingCoin()
	r.wantCredits(3)
}
