package venue_test

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

func tryStart(t *testing.T, dir, nats string) error {
	hub, err := venue.Start(t.Context(), venue.Options{
		Dir: dir, Listen: "127.0.0.1:0", Bus: "127.0.0.1:0", NATS: nats, Now: time.Now, Log: slog.New(slog.DiscardHandler),
	})
	if err == nil {
		hub.Close()
	}
	return err
}

func TestTwoHubsCannotShareAFolder(t *testing.T) {
	if err := tryStart(t, hubtest.Start(t).Dir, ""); !errors.Is(err, local.ErrInUse) {
		t.Errorf("got %v", err)
	}
}

func TestACommandReachesTheHubOfAFolderWithALongPath(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long name ", 20))
	hub := hubtest.Start(t, func(o *venue.Options) { o.Dir = dir })
	enroll := roster.Enroll{Cabinet: bus.NewKey().CabinetID()}
	if _, err := local.Ask[wire.Done](t.Context(), dir, enroll); err != nil || !hub.Roster.Has(enroll.Cabinet) {
		t.Errorf("not enrolled: %v", err)
	}
	hub.Close()
	if _, err := local.Ask[wire.Done](t.Context(), dir, enroll); !errors.Is(err, local.ErrNotRunning) {
		t.Errorf("got %v", err)
	}
}

func TestTheFirstNoteStillOpensAndADamagedOneIsWrittenAgain(t *testing.T) {
	if note, err := local.Read("testdata/v1"); err != nil || note.Key != (bus.Key{31: 1}) || note.Bus.Port() != 7421 {
		t.Errorf("got %+v, %v", note, err)
	}
	hub := hubtest.Start(t)
	key := hub.Key
	must(t, os.WriteFile(filepath.Join(hub.Dir, local.FileName), nil, 0o600))
	hub.Restart()
	if note, err := local.Read(hub.Dir); err != nil || note.Key != key {
		t.Errorf("the venue has lost its key: %v", err)
	}
}

func TestADatabaseThatIsDamagedInTheMiddleIsRebuilt(t *testing.T) {
	hub := hubtest.Start(t)
	member := hub.Admit("A name to look for")
	hub.Close()
	path := filepath.Join(hub.Dir, view.FileName)
	data, err := os.ReadFile(path)
	must(t, err)
	const pageSize = 4096
	page := bytes.Index(data, []byte("A name to look for")) / pageSize * pageSize
	if page <= 0 {
		t.Fatal("the name is not in the file")
	}
	clear(data[page : page+pageSize])
	must(t, os.WriteFile(path, data, 0o600))
	if hub.Restart(); !hub.Roster.Has(member.Key.CabinetID()) {
		t.Error("the hub has forgotten its cabinet")
	}
}

func TestADatabaseFollowsAStreamThatWasPutBackOrReplaced(t *testing.T) {
	hub := hubtest.Start(t)
	early := hub.Admit("Early").Key.CabinetID()
	hub.Close()
	stream, copied := filepath.Join(hub.Dir, "jetstream"), t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(stream)))
	hub.Restart()
	late := hub.Admit("Late").Key.CabinetID()
	hub.Close()
	database, err := os.ReadFile(filepath.Join(hub.Dir, view.FileName))
	must(t, err)

	must(t, errors.Join(os.RemoveAll(stream), os.CopyFS(stream, os.DirFS(copied))))
	if hub.Restart(); !hub.Roster.Has(early) || hub.Roster.Has(late) {
		t.Error("the database is ahead of its stream")
	}
	// The stream grows past the place of the old database, with other entries.
	other := hub.Admit("Other").Key.CabinetID()
	hub.Admit("And another")
	hub.Close()
	must(t, os.WriteFile(filepath.Join(hub.Dir, view.FileName), database, 0o600))
	if hub.Restart(); !hub.Roster.Has(other) || hub.Roster.Has(late) {
		t.Error("the database shows another history")
	}
	hub.Close()
	must(t, os.RemoveAll(stream))
	if hub.Restart(); hub.Roster.Has(early) {
		t.Error("the database has outlived its stream")
	}
}
