package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait for another process. It is no measure of speed.
const patience = 90 * time.Second

// TestMain builds the binary, and puts it first on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bitfall-e2e")
	if err != nil {
		panic(err)
	}
	build := exec.Command("go", "build", "-o", dir, "bitfall")
	build.Stderr = os.Stderr
	if err := errors.Join(build.Run(), os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("still waiting for %s", what)
		}
	}
}

// screen is an X server of the test's own.
type screen struct {
	display string
	// framebuffer is a file that holds its pixels, after a header.
	framebuffer string
}

func startScreen(tb testing.TB, size string) screen {
	tb.Helper()
	dir := tb.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", dir, "-nolisten", "tcp",
		"-noreset")
	ready, err := server.StdoutPipe()
	check(tb, err)
	if err := server.Start(); err != nil {
		tb.Fatalf("%v; 'make test' installs Xvfb", err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	check(tb, err)
	return screen{display: ":" + strings.TrimSpace(number), framebuffer: filepath.Join(dir, "Xvfb_screen0")}
}

func (s screen) xdotool(args ...string) *exec.Cmd {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.display)
	return cmd
}

// site is the folder of one cabinet: its config, data and events.
type site struct {
	testing.TB
	screen
	dir string
}

func newSite(tb testing.TB, size string, toml ...string) *site {
	tb.Helper()
	// go test reruns a cached test only for files that it is seen to use.
	for _, source := range []string{"../../main.go", "../../cabinet.toml"} {
		_, err := os.Stat(source)
		check(tb, err)
	}
	_, err := os.ReadDir("../cli")
	check(tb, err)
	s := &site{TB: tb, screen: startScreen(tb, size), dir: tb.TempDir()}
	s.configure(toml...)
	return s
}

// configure saves the config by rename, as many editors do.
func (s *site) configure(toml ...string) {
	draft := filepath.Join(s.dir, "draft")
	check(s, os.WriteFile(draft, []byte(strings.Join(toml, "\n")+"\n"), 0o600))
	check(s, os.Rename(draft, filepath.Join(s.dir, "cabinet.toml")))
}

func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.Command("bitfall", append(args, "--data-dir", "data")...)
	cmd.Dir = s.dir
	cmd.Env = append(os.Environ(), "DISPLAY="+s.display, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy")
	return cmd
}

func (s *site) keys(keys ...string) {
	s.Helper()
	check(s, s.xdotool(append([]string{"key", "--delay", "80"}, keys...)...).Run())
}

// process is a running cabinet.
type process struct {
	*site
	cmd    *exec.Cmd
	stderr bytes.Buffer
}

func (s *site) launch() *process {
	s.Helper()
	_ = os.Remove(filepath.Join(s.dir, "events"))
	p := &process{site: s, cmd: s.command("--events", "events", "--seed", "1")}
	p.cmd.Stderr = &p.stderr
	check(s, p.cmd.Start())
	s.Cleanup(func() { p.stop(syscall.SIGKILL) })
	return p
}

// stop sends a signal, and returns the exit status.
func (p *process) stop(signal syscall.Signal) int {
	_ = p.cmd.Process.Signal(signal)
	return p.exitStatus()
}

func (p *process) exitStatus() int {
	hung := time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() })
	defer hung.Stop()
	_ = p.cmd.Wait()
	return p.cmd.ProcessState.ExitCode()
}

type event struct {
	Tick, Player, Credits, Score int
	Event, Screen, Mode          string
	Demo                         bool
}

// events are those of one kind since the launch.
func (s *site) events(kind string) []event {
	text, _ := os.ReadFile(filepath.Join(s.dir, "events"))
	var events []event
	for line := range bytes.Lines(text) {
		var e event
		if json.Unmarshal(line, &e) == nil && e.Event == kind {
			events = append(events, e)
		}
	}
	return events
}

func (s *site) awaitScreen(name string) {
	s.Helper()
	eventually(s, fmt.Sprintf("the %s screen", name), func() bool {
		screens := s.events("screen")
		return len(screens) > 0 && screens[len(screens)-1].Screen == name
	})
}

// gamesEnded leaves out the demos.
func (s *site) gamesEnded() []event {
	return slices.DeleteFunc(s.events("gameover"), func(e event) bool { return e.Demo })
}

type audit struct {
	Coins, Credits, Games, Units int
	Warning                      string
	StoredGames                  int `json:"stored_games"`
	Scores                       []struct{ ID, Score int }
	Lifetime                     struct {
		Bought int `json:"credits_bought"`
		Spent  int `json:"credits_spent"`
	}
}

func (s *site) audit() audit {
	s.Helper()
	text, err := s.command("audit", "--json").Output()
	check(s, err)
	var a audit
	check(s, json.Unmarshal(text, &a))
	return a
}
