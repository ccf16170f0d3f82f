//go:build linux

package host_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/host"
	"bitfall/arcade/logtest"
)

// patience bounds a wait for something that takes milliseconds, so that a hang fails the test.
const patience = 30 * time.Second

// flood is more events than the backlog and a pipe's buffer hold together.
const flood = 20_000

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func openLog(t *testing.T, path string) (*host.EventLog, *logtest.Buffer) {
	t.Helper()
	journal := new(logtest.Buffer)
	log, err := host.OpenEventLog(path, journal.Logger())
	check(t, err)
	t.Cleanup(log.Close)
	return log, journal
}

func emit(log *host.EventLog, tick int, events ...arcade.Event) {
	log.Observe(&arcade.View{Tick: int64(tick), Events: events})
}

func coin(credits int) arcade.Event {
	return arcade.Event{Kind: arcade.EventCoin, Slot: 1, Credits: credits}
}

func demoLock() arcade.Event { return arcade.Event{Kind: arcade.EventLock, Demo: true} }

func makePipe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "events")
	check(t, unix.Mkfifo(path, 0o600))
	return path
}

// record is the fields of a line that the tests look at.
type record struct {
	Tick, Player, Credits, Count int
	Event, State                 string
	On                           bool
}

type reader struct {
	file  *os.File
	lines *bufio.Reader
}

func readPipe(t *testing.T, path string) *reader {
	t.Helper()
	file := must(os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0))
	t.Cleanup(func() { _ = file.Close() })
	_ = file.SetReadDeadline(time.Now().Add(patience))
	return &reader{file, bufio.NewReader(file)}
}

func (r *reader) next(t *testing.T) (next record) {
	t.Helper()
	eventually(t, "a line", func() bool {
		line, err := r.lines.ReadBytes('\n')
		if len(line) == 0 && errors.Is(err, io.EOF) {
			return false // The log has not connected yet.
		}
		check(t, err)
		check(t, json.Unmarshal(line, &next))
		return true
	})
	return next
}

func (r *reader) expect(t *testing.T, want ...record) {
	t.Helper()
	for _, want := range want {
		if got := r.next(t); got != want {
			t.Fatalf("read %+v, want %+v", got, want)
		}
	}
}

func TestEveryKindOfEventHasItsPublishedForm(t *testing.T) {
	path := filepath.Join(t.TempDir(), "events")
	log, _ := openLog(t, path)
	emit(log, 0, arcade.Event{Kind: arcade.EventScreen, Screen: arcade.ScreenTitle})
	emit(log, 7,
		arcade.Event{Kind: arcade.EventCoin, Slot: 2},
		arcade.Event{Kind: arcade.EventSound},
		arcade.Event{Kind: arcade.EventMeter, Slot: 2, Count: 5_000_000_000},
		arcade.Event{Kind: arcade.EventService, Credits: 1},
		arcade.Event{Kind: arcade.EventLockout, On: true},
		arcade.Event{Kind: arcade.EventLamp, Lamp: arcade.LampBlink},
		arcade.Event{Kind: arcade.EventLamp, Seat: 1, Lamp: arcade.LampOn},
		arcade.Event{Kind: arcade.EventLamp, Lamp: arcade.LampOff},
		arcade.Event{Kind: arcade.EventStart, Seat: 1, Mode: "café \"20\\g\"\n"},
		arcade.Event{Kind: arcade.EventLock, Demo: true, Cells: [4]engine.Point{{X: 3}, {X: 4}, {X: 5}, {X: 4, Y: 1}}},
		arcade.Event{Kind: arcade.EventClear, Lines: 4},
		arcade.Event{Kind: arcade.EventGameOver, Seat: 1},
	)
	log.Close()
	if diff := cmp.Diff(string(must(os.ReadFile("testdata/events.jsonl"))), string(must(os.ReadFile(path)))); diff != "" {
		t.Error(diff)
	}
}

func TestAFileIsAppendedToWithoutWaitingForClose(t *testing.T) {
	const line = `{"tick":1,"event":"coin","slot":1,"credits":1}` + "\n"
	for before, want := range map[string]string{
		"":        line,
		line:      line + line,
		`{"tick"`: `{"tick"` + "\n" + line,
	} {
		path := filepath.Join(t.TempDir(), "events")
		check(t, os.WriteFile(path, []byte(before), 0o600))
		log, _ := openLog(t, path)
		emit(log, 1, coin(1))
		eventually(t, want, func() bool { return string(must(os.ReadFile(path))) == want })
	}
}

func TestAPathThatCannotBeOpenedIsNamed(t *testing.T) {
	folder := t.TempDir()
	for path, cause := range map[string]string{
		folder:                                  "is a directory",
		filepath.Join(folder, "absent", "file"): "no such file or directory",
	} {
		_, err := host.OpenEventLog(path, slog.Default())
		if err == nil || !strings.Contains(err.Error(), path+": "+cause) || !strings.Contains(err.Error(), "--events") {
			t.Errorf("opening %s: %v", path, err)
		}
	}
}

func TestObserveDoesNotAllocate(t *testing.T) {
	log, _ := openLog(t, filepath.Join(t.TempDir(), "events"))
	view := &arcade.View{Events: []arcade.Event{coin(1), demoLock()}}
	if allocations := testing.AllocsPerRun(flood, func() { log.Observe(view) }); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func TestAPipeThatNobodyReadsHoldsNothingUp(t *testing.T) {
	for name, stalled := range map[string]bool{"no reader": false, "a stalled reader": true} {
		t.Run(name, func(t *testing.T) {
			path := makePipe(t)
			if stalled {
				readPipe(t, path)
			}
			log, journal := openLog(t, path)
			for tick := range flood {
				emit(log, tick, demoLock())
			}
			log.Close()
			if journal.Count("\n") != 1 || journal.Count("never written") != 1 {
				t.Errorf("the log says:\n%s", journal)
			}
		})
	}
}

func TestALateOrSlowReaderLosesDemosButNoCoinAndIsToldHowMany(t *testing.T) {
	for name, early := range map[string]bool{"late": false, "slow": true} {
		t.Run(name, func(t *testing.T) {
			path := makePipe(t)
			var pipe *reader
			if early {
				pipe = readPipe(t, path)
			}
			log, _ := openLog(t, path)
			const coins = 100
			for tick := range flood {
				emit(log, tick, demoLock())
				if tick%(flood/coins) == 0 {
					emit(log, tick, coin(1))
				}
			}
			if !early {
				pipe = readPipe(t, path)
			}
			seen, dropped := map[string]int{}, 0
			for last := (record{}); last.Event != "lock" || last.Tick < flood-1; {
				next := pipe.next(t)
				if next.Tick < last.Tick {
					t.Fatalf("%+v came after %+v", next, last)
				}
				seen[next.Event]++
				dropped += next.Count
				last = next
			}
			if seen["coin"] != coins || dropped == 0 || seen["lock"]+dropped != flood {
				t.Errorf("read %v, and was told of %d dropped", seen, dropped)
			}
			if next := pipe.next(t); next.Event != "lamp" {
				t.Errorf("after a loss came %+v, not the lamps", next)
			}
		})
	}
}

func TestAReaderThatComesBackIsToldTheLampsAndLockout(t *testing.T) {
	for name, remake := range map[string]bool{"same pipe": false, "new pipe": true} {
		t.Run(name, func(t *testing.T) {
			path := makePipe(t)
			first := readPipe(t, path)
			log, journal := openLog(t, path)
			emit(log, 5,
				arcade.Event{Kind: arcade.EventLamp, Seat: 1, Lamp: arcade.LampBlink},
				arcade.Event{Kind: arcade.EventLockout, On: true})
			first.expect(t,
				record{Tick: 5, Event: "lamp", Player: 2, State: "blink"},
				record{Tick: 5, Event: "lockout", On: true})
			check(t, first.file.Close())
			if remake {
				check(t, os.Remove(path))
				check(t, unix.Mkfifo(path, 0o600))
			}
			second := readPipe(t, path)
			second.expect(t,
				record{Tick: 5, Event: "lamp", Player: 1, State: "off"},
				record{Tick: 5, Event: "lamp", Player: 2, State: "blink"},
				record{Tick: 5, Event: "lockout", On: true})
			emit(log, 6, coin(3))
			for second.next(t).Event != "coin" {
				continue // The states may be told twice.
			}
			if journal.Count("\n") != 0 {
				t.Errorf("the log says:\n%s", journal)
			}
		})
	}
}

func TestAFullDiskIsLoggedOnce(t *testing.T) {
	log, journal := openLog(t, "/dev/full")
	emit(log, 1, coin(1), coin(2), coin(3))
	eventually(t, "a warning", func() bool { return journal.Count("no space left") > 0 })
	log.Close()
	if journal.Count("no space left") != 1 || journal.Count("count=3") != 1 {
		t.Errorf("the log says:\n%s", journal)
	}
}

// TestStandardOutput runs itself as a child, whose output is a socket as it is under systemd.
func TestStandardOutput(t *testing.T) {
	const role = "HOST_TEST_CHILD"
	if os.Getenv(role) != "" {
		log := must(host.OpenEventLog("/dev/stdout", slog.New(slog.DiscardHandler)))
		emit(log, 1, coin(1))
		_, _ = io.ReadAll(os.Stdin)
		for tick := range flood {
			emit(log, tick, coin(2))
		}
		log.Close()
		os.Exit(0)
	}
	for name, leaves := range map[string]bool{"the reader stalls": false, "the reader leaves": true} {
		t.Run(name, func(t *testing.T) {
			ends := must(unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0))
			unix.CloseOnExec(ends[0])
			ours, theirs := os.NewFile(uintptr(ends[0]), "ours"), os.NewFile(uintptr(ends[1]), "theirs")
			defer func() { _ = ours.Close() }()
			child := exec.Command(os.Args[0], "-test.run=^TestStandardOutput$")
			child.Env, child.Stdout = append(os.Environ(), role+"=1"), theirs
			proceed := must(child.StdinPipe())
			check(t, child.Start())
			check(t, theirs.Close())
			(&reader{ours, bufio.NewReader(ours)}).expect(t, record{Tick: 1, Event: "coin", Credits: 1})
			if leaves {
				check(t, ours.Close())
			}
			check(t, proceed.Close())
			check(t, child.Wait())
		})
	}
}
