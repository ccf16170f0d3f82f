package arcade_test

import (
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/backup"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/usb"
	"bitfall/config"
	"bitfall/config/configtest"
)

func (r *rig) openMenuWith(parts arcade.Parts) {
	parts.Settings, parts.Ledger, parts.Keeper = configtest.Settings(r.T), r.ledger, r.keeper
	parts.Log = slog.New(slog.DiscardHandler)
	r.cabinet = arcade.New(parts)
	r.wait(1)
	r.tap(keyTest)
}

type twoLEDs struct{ flashed []model.Output }

func (*twoLEDs) LEDs() []string              { return []string{"gpio5", "gpio6"} }
func (l *twoLEDs) Flash(output model.Output) { l.flashed = append(l.flashed, output) }

func TestTheOperatorWiresAndTestsTheOutputs(t *testing.T) {
	r, leds := newRig(t), new(twoLEDs)
	r.openMenuWith(arcade.Parts{Outputs: leds})
	r.menu("LAMPS AND METERS", "START LAMP 1", "gpio5", "START LAMP 2", "gpio6")
	r.menu("COIN METER 1", "gpio6", "COIN METER 2", "gpio6")
	if got, want := r.keeper.kept.Outputs.LEDs, [...]string{"gpio5", "", "gpio6", "gpio6", ""}; got != want {
		t.Errorf("%q was kept, want %q", got, want)
	}
	r.menu("TEST OUTPUTS", "COIN LOCKOUT", "COIN METER 2")
	if !slices.Equal(leds.flashed, []model.Output{model.CoinLockout, model.CoinMeter2}) {
		t.Errorf("%v were flashed", leds.flashed)
	}
}

func (r *rig) untilMenuSays(words string) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !strings.Contains(r.view.Menu.Text, words); r.wait(1) {
		if time.Now().After(deadline) {
			r.Fatalf("the menu says %q, want %q", r.view.Menu.Text, words)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestTheOperatorSavesToAStickAndRestoresFromIt(t *testing.T) {
	defaults, err := os.ReadFile("../cabinet.toml")
	if err != nil {
		t.Fatal(err)
	}
	r, dir := newRig(t), filepath.Join(t.TempDir(), "stick")
	source := config.Source{Defaults: defaults, File: "../cabinet.toml", DataDir: t.TempDir()}
	released, restarts := make(chan error), make(chan struct{}, 1)
	r.openMenuWith(arcade.Parts{Stick: usb.New(usb.Parts{
		Source: source, Log: slog.New(slog.DiscardHandler), Restart: func() { restarts <- struct{}{} },
		Books: func(w io.Writer) error { _, err := io.WriteString(w, "books"); return err },
		Find: func() (usb.Mount, error) {
			mount, err := usb.Folder(dir)
			mount.Release = func() error { return <-released }
			return mount, err
		},
	})})
	job := func(ending error, report string, labels ...string) {
		t.Helper()
		r.menu(labels...)
		r.untilMenuSays("Do not pull") // frames go on while the stick is busy
		released <- ending
		r.untilMenuSays(report)
	}
	const save, name = "SAVE BACKUP AND BOOKS", "BITFALL-2026-06-06-1500"
	r.menu("USB STICK", save)
	r.untilMenuSays("No stick")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	job(nil, "has no backup", "BACK", "RESTORE EVERYTHING")
	job(nil, "Saved "+name+". It is safe", "BACK", save)
	job(errors.New("pulled"), "That failed", "BACK", save)
	if files, _ := filepath.Glob(filepath.Join(dir, "*")); len(files) != 4 {
		t.Errorf("two saves left %q", files)
	}

	if err := os.Truncate(filepath.Join(dir, name+"-2.bitfall"), 500); err != nil {
		t.Fatal(err)
	}
	job(nil, "Choose", "BACK", "RESTORE EVERYTHING")
	yes := r.view.Language.Say("menu.yes")
	job(nil, "damaged", name+"-2", yes)
	job(nil, "Choose", "BACK", "COPY SETTINGS ONLY")
	job(nil, "Starting again", name, yes)
	<-restarts
	saved, err := backup.Finish(source, time.Now())
	if _, noBooks := os.Stat(filepath.Join(source.DataDir, "bitfall.db")); err != nil || saved == "" || noBooks == nil {
		t.Errorf("the restore gave %q and %v, or brought the books", saved, err)
	}
}
