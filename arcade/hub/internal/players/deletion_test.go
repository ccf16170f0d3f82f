package players_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/players"
	"bitfall/arcade/hub/internal/record"
	"bitfall/arcade/internal/wire"
)

// lateRename is a fact that another hub was storing as the player was deleted.
type lateRename struct {
	Player wire.PlayerID `json:"player"`
	Name   string        `json:"name"`
}

func (lateRename) Kind() record.Kind { return "player-renamed" }
func (f lateRename) Owner() string   { return string(f.Player) }

func TestAnInterruptedDeletionIsFinishedAndALateFactErased(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	hub := hubtest.Start(t)
	player, err := hub.Players.Create(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", nil), "Ada")
	must(err)
	erased := func() bool {
		js, _ := hub.Stream.JetStream()
		stream, err := js.Stream(t.Context(), "BITFALL")
		must(err)
		_, err = stream.GetLastMsgForSubject(t.Context(), "bitfall.record.*."+string(player.ID))
		return errors.Is(err, jetstream.ErrMsgNotFound)
	}
	if erased() {
		t.Fatal("a living player has no fact")
	}
	// Whoever stored this lost power before erasing anything.
	must(hub.View.Commit(t.Context(), players.Deleted{Player: player.ID}))
	hubtest.Eventually(t, "the facts to be erased", erased)

	must(hub.View.Commit(t.Context(), lateRename{player.ID, "Back"}))
	hubtest.Eventually(t, "the late fact to be erased", erased)
	if _, err := hub.Players.Find(t.Context(), player.ID); !errors.Is(err, players.ErrUnknown) {
		t.Errorf("finding the player: %v", err)
	}
}
