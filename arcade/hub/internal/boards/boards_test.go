package boards_test

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link/venuescores"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/config/configtest"
)

// cabinet is a real cabinet's core, left to its attract show.
type cabinet struct {
	*arcade.Cabinet
	t        *testing.T
	feature  *venuescores.Feature
	settings *arcade.Settings
	member   bool
	stop     func()
}

func newCabinet(t *testing.T, hub *hubtest.Hub, toml ...string) *cabinet {
	c := &cabinet{t: t, settings: configtest.Settings(t, toml...), member: true}
	c.feature = venuescores.New(func() bool { return c.member })
	c.Cabinet = arcade.New(arcade.Parts{
		Settings: c.settings, Ledger: ledger.New(time.Now), Log: slog.New(slog.DiscardHandler), VenueScores: c.feature,
	})
	c.stop = hub.Keep(hub.Admit("Here"), c.feature)
	hubtest.Eventually(t, "the venue's tables", func() bool {
		venue := c.feature.Scores()
		return venue != nil && len(venue.Tables) == len(c.settings.Cabinet.Modes)
	})
	return c
}

// awaitNames waits until the all-time table of a mode has come with these names.
func (c *cabinet) awaitNames(mode string, names ...string) {
	c.t.Helper()
	hubtest.Eventually(c.t, "the table to arrive", func() bool {
		rows := c.feature.Scores().Tables[scores.KeyOf(c.settings.Mode(mode))][scores.VenueAllTime]
		return slices.EqualFunc(rows, names, func(row scores.VenueScore, name string) bool { return row.Name == name })
	})
}

// watch runs the show until a venue's table is up, and gives nil if none is in so many seconds.
func (c *cabinet) watch(seconds int) *arcade.ScoreTable {
	for range seconds * 60 {
		if v := c.Tick(input.Frame{}); v.Screen == arcade.ScreenScores && v.Scores.Venue {
			return &v.Scores
		}
	}
	return nil
}

func (c *cabinet) press(action input.Action) *arcade.View {
	frame := input.Frame{Activity: true}
	frame.Seats[0].Held, frame.Seats[0].Pressed = input.SetOf(action), input.SetOf(action)
	c.Tick(frame)
	return c.Tick(input.Frame{})
}

const scoresOnly = `attract.pages = ["title", "scores"]`

func TestTheShowHasTheVenuesTablesAndFollowsModeration(t *testing.T) {
	hub := hubtest.Start(t)
	bar := hub.Admit("By the bar")
	best := hub.Play(bar, hubtest.Play{Name: "ANN", Seconds: 60})
	old := hubtest.BotGame(t, hubtest.Play{Name: "OLD", Seconds: 10})
	old.Replay = nil
	hub.Send(bar, old)

	c := newCabinet(t, hub, scoresOnly)
	table := c.watch(60)
	if table == nil || len(table.Rows) != 2 || table.Title != "Marathon" || table.Period != "ALL TIME" {
		t.Fatalf("got %+v", table)
	}
	value, _ := scores.Figures(nil, best.Outcome())
	want := arcade.ScoreRow{Name: "ANN", Value: value, Detail: "By the bar", Fresh: true}
	if table.Rows[0] != want || !table.Rows[1].Unverified {
		t.Errorf("got %+v", table.Rows)
	}
	if allocations := testing.AllocsPerRun(30, func() { c.Tick(input.Frame{}) }); allocations > 0 {
		t.Errorf("a frame of the venue's table allocates %v times", allocations)
	}

	if err := hub.Games.Block(t.Context(), "ann", true); err != nil {
		t.Fatal(err)
	}
	c.awaitNames("marathon", "---", "OLD")
	if v := c.Tick(input.Frame{}); !v.Scores.Venue || v.Scores.Rows[0].Name != "---" {
		t.Errorf("the page on show still has %+v", v.Scores)
	}

	c.member = false
	c.watch(1)
	c.press(input.Right)
	if table := c.watch(120); table != nil {
		t.Errorf("a cabinet that has left shows %+v", table)
	}
}

func TestANewRecordCutsADemoShortOnce(t *testing.T) {
	hub := hubtest.Start(t)
	bar := hub.Admit("Bar")
	hub.Play(bar, hubtest.Play{Mode: "ultra", Name: "OLD", Seconds: 10})
	c := newCabinet(t, hub, `attract.pages = ["demo", "scores"]`, "attract.skill = 1")
	if table := c.watch(1); table != nil {
		t.Fatalf("a record from before the cabinet listened cut in: %+v", table)
	}
	hub.Play(bar, hubtest.Play{Mode: "ultra", Name: "NEW", Seconds: 60})
	c.awaitNames("ultra", "NEW", "OLD")
	if v := c.Tick(input.Frame{}); !v.Scores.Venue || v.Scores.Title != "Ultra" || v.Scores.Rows[0].Name != "NEW" {
		t.Fatalf("the %s screen has %+v", v.Screen, v.Scores)
	}
	for tick := 0; c.Tick(input.Frame{}).Screen != arcade.ScreenDemo; tick++ {
		if tick > 600*60 {
			t.Fatal("no demo came in ten minutes")
		}
	}
	hub.Play(bar, hubtest.Play{Mode: "ultra", Name: "MID", Seconds: 30})
	c.awaitNames("ultra", "NEW", "MID", "OLD")
	if table := c.watch(1); table != nil {
		t.Errorf("second place cut in: %+v", table)
	}
}

func TestTheStickReachesAModePlayedOnlyElsewhere(t *testing.T) {
	hub := hubtest.Start(t)
	bar := hub.Admit("Bar")
	for _, seconds := range []int{20, 40} {
		hub.Play(bar, hubtest.Play{Mode: "classic", Name: "ANN", Seconds: seconds})
	}
	c := newCabinet(t, hub, scoresOnly, "cabinet.one_row_per_name = true")
	c.Tick(input.Frame{})
	c.press(input.Right)
	if got := c.press(input.Right).Scores; !got.Venue || got.Title != "Classic" || len(got.Rows) != 1 {
		t.Errorf("got %+v", got)
	}
	if got := c.press(input.Down).Scores; got.Venue || got.Title != "Classic" {
		t.Errorf("after down: %+v", got)
	}
}

func TestOtherRulesHaveOtherTables(t *testing.T) {
	hub := hubtest.Start(t)
	hub.Play(hub.Admit("Bar"), hubtest.Play{Name: "ANN"})
	if table := newCabinet(t, hub, scoresOnly, "modes.marathon.previews = 1").watch(120); table != nil {
		t.Errorf("got %+v", table)
	}
}

func TestTheVenueTakesItsDayAndBlockedNamesFromItsCabinets(t *testing.T) {
	hub := hubtest.Start(t)
	rude := hub.Play(hub.Admit("Bar"), hubtest.Play{Name: "A55"})
	c := newCabinet(t, hub, `cabinet.time_zone = "Asia/Tokyo"`, `cabinet.day_starts_at = "04:00"`)
	c.awaitNames("marathon", "---")
	c.stop()
	hub.Restart()

	// 04:00 in Tokyo is 19:00 in UTC.
	turn := time.Date(2026, 3, 1, 19, 0, 0, 0, time.UTC)
	if before, after := hub.Games.DayAt(turn.Add(-time.Second)), hub.Games.DayAt(turn); before.String() != "2026-03-01" ||
		after.String() != "2026-03-02" {
		t.Errorf("the day turns from %s to %s", before, after)
	}
	page, err := hub.Games.Page(t.Context(), games.Query{Table: rude.Table.ID})
	if err != nil || page.Rows[0].Name != "---" || page.Rows[0].Entered != "A55" {
		t.Errorf("got %+v, %v", page, err)
	}
}
