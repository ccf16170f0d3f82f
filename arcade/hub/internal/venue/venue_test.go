package venue_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

type novelty struct{}

func (novelty) Verb() wire.Verb { return "novelty" }

func TestOnlyAMemberIsAnsweredAndRemovalCutsItOff(t *testing.T) {
	hub := hubtest.Start(t)
	member := hub.Admit("Bar")
	conn := hub.Dial(member)
	if _, err := bus.Ask[wire.Done](t.Context(), conn, novelty{}); !wire.Refused(err, wire.Unknown) {
		t.Errorf("a member's unknown question: %v", err)
	}
	if err := hub.View.Commit(t.Context(), roster.Removed{Cabinet: conn.ID()}); err != nil {
		t.Fatal(err)
	}
	hubtest.Eventually(t, "the cabinet to be cut off", func() bool { return conn.Tell(novelty{}) != nil })
	if _, err := bus.Ask[wire.Done](t.Context(), hub.Dial(member), novelty{}); !wire.Refused(err, wire.NotAdmitted) {
		t.Errorf("a removed cabinet's question: %v", err)
	}
}

func TestACabinetRefusesAnotherHub(t *testing.T) {
	member := hubtest.Start(t).Admit("Bar")
	if _, err := bus.Dial(member.Addresses[0], member.Key, bus.NewKey().Fingerprint()); !errors.Is(err, bus.ErrWrongHub) {
		t.Errorf("got %v", err)
	}
}

func TestADeletedDatabaseIsRebuilt(t *testing.T) {
	hub := hubtest.Start(t)
	member := hub.Admit("Bar")
	hub.Close()
	if err := os.Remove(filepath.Join(hub.Dir, view.FileName)); err != nil {
		t.Fatal(err)
	}
	hub.Restart()
	if !hub.Roster.Has(member.Key.CabinetID()) || hub.Key.Fingerprint() != member.Hub {
		t.Error("the hub has forgotten its cabinet or its key")
	}
}
