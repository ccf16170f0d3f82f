package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCommands(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("../..")
	check(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/commands",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("SDL_AUDIODRIVER", "dummy")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails},
	})
}

// fails runs a command that must exit with the status given first, and with no stack trace.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("printed a stack trace")
	}
}

func TestAKeyboardPlaysAGameAndItsReplayVerifies(t *testing.T) {
	t.Parallel()
	s := newSite(t, "640x480", "coins.free_play = false", "modes.marathon.height = 10")
	p := s.Launch()
	s.AwaitScreen("title")
	s.Keys("5", "1")
	s.AwaitScreen("select")
	s.Keys("1")
	// Chords that a panel makes in ordinary play.
	s.Keys("ctrl+q", "alt+space", "ctrl+c", "ctrl+alt+Left")
	eventually(t, "game over", func() bool { s.Keys("space"); return len(s.GamesEnded()) > 0 })
	eventually(t, "the score, while the cabinet runs", func() bool { return len(s.audit().Scores) == 1 })
	// It warns of samples, and of an empty table.
	said, err := s.Command("screenshot", "--screen", "scores", "--size", "320x240").CombinedOutput()
	if err != nil || len(said) > 0 {
		t.Errorf("a screenshot of the running cabinet's scores gave %v: %s", err, said)
	}

	if second := s.Command(); second.Run() == nil || second.ProcessState.ExitCode() != 1 {
		t.Error("a second cabinet was let into the data folder")
	}
	check(t, s.Xdotool("keydown", "Escape").Run())
	if status := p.ExitStatus(); status != 0 {
		t.Errorf("holding Esc gave status %d: %s", status, &p.Printed)
	}

	books := s.audit()
	if books.Coins != 1 || books.Credits != 0 || books.Games != 1 || books.Scores[0].Score != s.GamesEnded()[0].Score {
		t.Errorf("the books are %+v", books)
	}
	check(t, s.Command("audit", "--replay", fmt.Sprint(books.Scores[0].ID), "--out", "game").Run())
	check(t, s.Command("replay", "game", "--verify").Run())
}

func TestSignalsEndEveryScreenCleanly(t *testing.T) {
	t.Parallel()
	s := newSite(t, "320x240")
	for i, step := range []struct {
		screen string
		keys   []string
	}{
		{"title", nil}, {"select", []string{"1"}}, {"play", []string{"1", "1"}}, {"pause", []string{"1", "1", "p"}},
		{"operator", []string{"F2"}},
	} {
		p := s.Launch()
		s.AwaitScreen("title")
		if step.keys != nil {
			s.Keys(step.keys...)
		}
		s.AwaitScreen(step.screen)
		signal := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}[i%2]
		if status := p.Stop(signal); status != 0 {
			t.Errorf("%v on the %s screen gave status %d: %s", signal, step.screen, status, &p.Printed)
		}
	}
}

func TestABrokenConfigNeverMakesPlayFree(t *testing.T) {
	t.Parallel()
	s := newSite(t, "320x240", "coins.free_play = false")
	p := s.Launch()
	s.AwaitScreen("title")
	s.Configure("coins.free_play = false", "coins.slot_values = [3, 3]")
	check(t, p.Cmd.Process.Signal(syscall.SIGHUP))
	eventually(t, "the new price", func() bool {
		before := s.audit().Credits
		s.Keys("5", "Shift_R")
		return s.audit().Credits >= before+3
	})
	p.Stop(syscall.SIGTERM)

	s.Configure("coins.free_play = maybe")
	before := s.audit().Credits
	p = s.Launch()
	s.AwaitScreen("title")
	s.Keys("1", "1")
	eventually(t, "a credit to be spent", func() bool { return s.audit().Credits < before })
	if p.Stop(syscall.SIGTERM); !strings.Contains(p.Printed.String(), "free_play") {
		t.Errorf("the log does not name the error: %s", &p.Printed)
	}

	check(t, os.RemoveAll(filepath.Join(s.Dir, "data")))
	p = s.Launch()
	if status := p.ExitStatus(); status != 2 || !strings.Contains(p.Printed.String(), "cabinet.toml:1") {
		t.Errorf("with no good copy: status %d, %s", status, &p.Printed)
	}
}

func TestAnIdleCabinetWritesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "320x240", `attract.pages = ["title", "demo", "scores"]`, "attract.title_seconds = 3",
		"attract.demo_seconds = 5")
	listing := func() string {
		entries, err := os.ReadDir(filepath.Join(s.Dir, "data"))
		check(t, err)
		var text strings.Builder
		for _, entry := range entries {
			info, err := entry.Info()
			check(t, err)
			fmt.Fprintln(&text, info.Name(), info.Size(), info.ModTime())
		}
		return text.String()
	}
	p := s.Launch()
	s.AwaitScreen("demo")
	before := listing()
	s.AwaitScreen("scores")
	if after := listing(); after != before {
		t.Errorf("the data folder went from\n%sto\n%s", before, after)
	}
	if p.Stop(syscall.SIGTERM); p.Printed.String() != "" {
		t.Errorf("it logged: %s", &p.Printed)
	}
}
