// Package cabinettest runs the built programs for a test, and a cabinet on an X server of the test's own.
package cabinettest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Patience bounds every wait for another process. It is no measure of speed.
const Patience = 90 * time.Second

// Check ends the test on an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Eventually waits for something to come true, and ends the test if it does not.
func Eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(Patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("still waiting for %s", what)
		}
	}
}

// A Screen is an X server.
type Screen struct {
	Display string
	// Framebuffer is a file that holds its pixels, after a header.
	Framebuffer string
}

// StartScreen takes a size such as "320x240".
func StartScreen(tb testing.TB, size string) Screen {
	tb.Helper()
	dir := tb.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", dir, "-nolisten", "tcp",
		"-noreset")
	ready, err := server.StdoutPipe()
	Check(tb, err)
	if err := server.Start(); err != nil {
		tb.Fatalf("%v; 'make test' installs Xvfb", err)
	}
	tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	Check(tb, err)
	return Screen{Display: ":" + strings.TrimSpace(number), Framebuffer: filepath.Join(dir, "Xvfb_screen0")}
}

// Xdotool prepares a run of xdotool on the screen.
func (s Screen) Xdotool(args ...string) *exec.Cmd {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display)
	return cmd
}

// A Site is the folder of one cabinet: its cabinet.toml, its data folder "data", and its "events".
type Site struct {
	testing.TB
	Screen
	// Program is the cabinet's binary.
	Program, Dir string
	// justLaunched lasts until the first key.
	justLaunched bool
}

// NewSite takes the size of the screen, and the lines of the config.
func NewSite(tb testing.TB, program, size string, toml ...string) *Site {
	tb.Helper()
	s := &Site{TB: tb, Screen: StartScreen(tb, size), Program: program, Dir: tb.TempDir()}
	s.Configure(toml...)
	return s
}

// Configure saves the config by rename, as many editors do.
func (s *Site) Configure(toml ...string) {
	draft := filepath.Join(s.Dir, "draft")
	Check(s, os.WriteFile(draft, []byte(strings.Join(toml, "\n")+"\n"), 0o600))
	Check(s, os.Rename(draft, filepath.Join(s.Dir, "cabinet.toml")))
}

// DataDir is the cabinet's data folder.
func (s *Site) DataDir() string { return filepath.Join(s.Dir, "data") }

// Command prepares a run of bitfall on the site.
func (s *Site) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(s.Program, append(args, "--data-dir", "data")...)
	cmd.Dir = s.Dir
	cmd.Env = append(os.Environ(), "DISPLAY="+s.Display, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy")
	return cmd
}

// Keys presses and releases each key in turn. It waits for the X server after each: a busy one would hand the presses
// over in a bunch, which is taken for key repeat or bounce.
func (s *Site) Keys(keys ...string) {
	s.Helper()
	if s.justLaunched {
		// A key that goes down within 100 ms of the window's opening is taken for one that was held at launch.
		Eventually(s, "a screen", func() bool { return len(s.Events("screen")) > 0 })
		time.Sleep(500 * time.Millisecond)
		s.justLaunched = false
	}
	for _, key := range keys {
		Check(s, s.Xdotool("key", "--delay", "60", key).Run())
		time.Sleep(30 * time.Millisecond)
	}
}

// Launch starts the cabinet, with a new file of events.
func (s *Site) Launch() *Process {
	s.Helper()
	_ = os.Remove(filepath.Join(s.Dir, "events"))
	s.justLaunched = true
	return Start(s, s.Command("--events", "events", "--seed", "1"))
}

// An Event is a line of the event log.
type Event struct {
	Tick, Player, Credits, Score, Place int
	Event, Screen, Mode                 string
	Demo                                bool
}

// Events are those of one kind since the launch.
func (s *Site) Events(kind string) []Event {
	text, _ := os.ReadFile(filepath.Join(s.Dir, "events"))
	var events []Event
	for line := range bytes.Lines(text) {
		var e Event
		if json.Unmarshal(line, &e) == nil && e.Event == kind {
			events = append(events, e)
		}
	}
	return events
}

// AwaitScreen waits until the cabinet shows a screen.
func (s *Site) AwaitScreen(name string) {
	s.Helper()
	Eventually(s, fmt.Sprintf("the %s screen", name), func() bool {
		screens := s.Events("screen")
		return len(screens) > 0 && screens[len(screens)-1].Screen == name
	})
}

// GamesEnded leaves out the demos.
func (s *Site) GamesEnded() []Event {
	return slices.DeleteFunc(s.Events("gameover"), func(e Event) bool { return e.Demo })
}

// A Process is a program that is killed when its test ends.
type Process struct {
	Cmd *exec.Cmd
	// Printed is all that it has printed, on either stream.
	Printed Log
	ended   chan struct{}
}

// Start starts a command, and keeps what it prints unless that has been sent elsewhere.
func Start(tb testing.TB, cmd *exec.Cmd) *Process {
	tb.Helper()
	p := &Process{Cmd: cmd, ended: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout, cmd.Stderr = &p.Printed, &p.Printed
	}
	Check(tb, cmd.Start())
	go func() {
		defer close(p.ended)
		_ = cmd.Wait()
	}()
	tb.Cleanup(func() {
		if p.Stop(syscall.SIGKILL); tb.Failed() {
			tb.Logf("%s printed:\n%s", cmd, &p.Printed)
		}
	})
	return p
}

// Stop sends a signal, and returns the exit status.
func (p *Process) Stop(signal syscall.Signal) int {
	_ = p.Cmd.Process.Signal(signal)
	return p.ExitStatus()
}

// ExitStatus waits for the process to end, and kills one that does not.
func (p *Process) ExitStatus() int {
	hung := time.AfterFunc(Patience, func() { _ = p.Cmd.Process.Kill() })
	defer hung.Stop()
	<-p.ended
	return p.Cmd.ProcessState.ExitCode()
}

// Ended reports whether the process has.
func (p *Process) Ended() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// A Log can be read while it is written.
type Log struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *Log) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *Log) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.String()
}
