package dispatch_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/hub/internal/dispatch"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/remote"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/config"
)

// rig is a real cabinet core, with its real settings on disk, beside a hub.
type rig struct {
	*testing.T
	hub     *hubtest.Hub
	member  link.Membership
	source  config.Source
	keeper  *config.Keeper
	cabinet *arcade.Cabinet
	feature *remote.Settings
	view    *arcade.View
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, hub: hubtest.Start(t)}
	defaults, err := os.ReadFile("../../../../cabinet.toml")
	r.check(err)
	r.source = config.Source{Defaults: defaults, File: filepath.Join(t.TempDir(), "c.toml"), DataDir: t.TempDir()}
	r.check(os.WriteFile(r.source.File, []byte("audio.volume = 10\n"), 0o600))
	r.member = r.hub.Admit("Bar")
	r.powerOn()
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) powerOn() {
	if r.keeper != nil {
		r.keeper.Close()
	}
	log := slog.New(slog.DiscardHandler)
	keeper, first, err := config.Keep(r.source, log)
	r.check(err)
	r.Cleanup(keeper.Close)
	r.keeper, r.feature = keeper, remote.New(keeper)
	r.cabinet = arcade.New(arcade.Parts{
		Settings: first.Settings, Ledger: ledger.New(r.hub.Now), Keeper: keeper, Log: log,
	})
	r.tick(input.Frame{})
}

func (r *rig) tick(in input.Frame) {
	r.view = r.cabinet.Tick(in)
	r.feature.Observe(r.view)
}

func (r *rig) send(id wire.SendingID, toml string) {
	r.Helper()
	r.check(r.hub.Dispatch.Send(r.Context(), id, toml, []wire.CabinetID{r.member.Key.CabinetID()}))
}

func (r *rig) delivery(id wire.SendingID) dispatch.Delivery {
	history, err := r.hub.Dispatch.History(r.Context())
	r.check(err)
	for _, sending := range history {
		if sending.ID == id {
			return sending.Deliveries[0]
		}
	}
	return dispatch.Delivery{}
}

func (r *rig) await(id wire.SendingID, state dispatch.State, volume int) {
	r.Helper()
	hubtest.Eventually(r, fmt.Sprintf("%s to be %s, at volume %d", id, state, volume), func() bool {
		r.tick(input.Frame{})
		return r.delivery(id).State == state && r.view.Settings.Audio.Volume == volume
	})
}

func TestACabinetThatWasAwayTakesItsSettingsInOrder(t *testing.T) {
	r := newRig(t)
	r.send("first", "audio.volume = 20\naudio.music_volume = 5")
	r.send("bad", "audio.effects_volume = 1\naudio.volume = 900")
	r.send("last", "audio.volume = 30")
	r.send("first", "audio.volume = 99")
	r.send("regretted", "audio.volume = 40")
	r.check(r.hub.Dispatch.Withdraw(t.Context(), "regretted"))
	r.hub.Restart()
	r.hub.Keep(r.member, r.feature)
	r.await("last", dispatch.Accepted, 30)
	if bad := r.delivery("bad"); bad.State != dispatch.Refused || !strings.Contains(bad.Problems[0], "900 is out of") {
		t.Errorf("the bad settings: %+v", bad)
	}
	r.send("live", "display.grid = false")
	r.await("live", dispatch.Accepted, 30)
	if audio := r.view.Settings.Audio; audio.Music != 5 || audio.Effects != 100 {
		t.Errorf("the cabinet has %+v", audio)
	}
	r.await("regretted", dispatch.Withdrawn, 30)
}

func TestSettingsWaitUntilNobodyIsAtTheCabinet(t *testing.T) {
	r := newRig(t)
	var start input.Frame
	start.Seats[0].Pressed = 1 << input.Start
	if r.tick(start); r.view.Screen.Attract() {
		t.Fatal("Start did nothing")
	}
	r.send("A", "audio.volume = 20")
	r.hub.Keep(r.member, r.feature)
	hubtest.Eventually(t, "the player's visit to end", func() bool {
		if r.delivery("A").State != dispatch.Waiting || r.view.Settings.Audio.Volume != 10 {
			t.Fatalf("they were taken on the %v screen", r.view.Screen)
		}
		for i := 0; i < 100 && !r.view.Screen.Attract(); i++ {
			r.tick(input.Frame{})
		}
		return r.view.Screen.Attract()
	})
	r.await("A", dispatch.Accepted, 20)
}

func TestALostReportDoesNotUndoTheOperatorsLaterChange(t *testing.T) {
	r := newRig(t)
	r.send("A", "audio.volume = 20")
	r.check(r.keeper.Take(t.Context(), config.Sent{ID: "A", TOML: "audio.volume = 20"}))
	r.await("A", dispatch.Waiting, 20)
	louder := *r.view.Settings
	louder.Audio.Volume = 90
	r.keeper.Keep(r.view.Settings, &louder)
	r.check(r.keeper.TookAll(t.Context())) // so that only the receipt can save the change
	r.powerOn()
	r.hub.Keep(r.member, r.feature)
	r.await("A", dispatch.Accepted, 90)
}

func TestACabinetSeesAndAnswersOnlyItsOwnSettings(t *testing.T) {
	r := newRig(t)
	r.send("A", "audio.volume = 20")
	other := r.hub.Dial(r.hub.Admit("Other"))
	next, err := bus.Ask[wire.Settings](t.Context(), other, wire.NextSettings{Report: "A"})
	if r.check(err); next.ID != "" || r.delivery("A").State != dispatch.Waiting {
		t.Errorf("another cabinet got %+v, and left %+v", next, r.delivery("A"))
	}
	long := wire.NextSettings{Report: "A", Problems: make([]string, wire.MaxProblems+1)}
	if _, err := bus.Ask[wire.Settings](t.Context(), other, long); !wire.Refused(err, wire.Malformed) {
		t.Errorf("a long report: %v", err)
	}
	for i := range dispatch.MostWaiting - 1 {
		r.send(wire.SendingID(fmt.Sprint(i)), "audio.volume = 20")
	}
	err = r.hub.Dispatch.Send(t.Context(), "over", "audio.volume = 20", []wire.CabinetID{r.member.Key.CabinetID()})
	if !errors.Is(err, dispatch.ErrTooManyWait) {
		t.Errorf("one too many: %v", err)
	}
}
