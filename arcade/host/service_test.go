//go:build linux

package host_test

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/host"
	"bitfall/arcade/logtest"
)

const watchdog = 20 * time.Millisecond

var errNoMonitor = errors.New("no monitor")

// systemd is the listening end of the notification socket.
type systemd struct{ socket *net.UnixConn }

func startSystemd(t *testing.T) systemd {
	t.Helper()
	// A socket's path is limited to about 100 bytes, and t.TempDir's holds the test's name.
	folder := must(os.MkdirTemp("", "notify"))
	path := filepath.Join(folder, "socket")
	socket := must(net.ListenUnixgram("unixgram", &net.UnixAddr{Name: path}))
	t.Cleanup(func() { check(t, errors.Join(socket.Close(), os.RemoveAll(folder))) })
	t.Setenv("NOTIFY_SOCKET", path)
	t.Setenv("WATCHDOG_USEC", strconv.FormatInt(watchdog.Microseconds(), 10))
	t.Setenv("WATCHDOG_PID", strconv.Itoa(os.Getpid()))
	t.Setenv("SYSTEMD_EXEC_PID", strconv.Itoa(os.Getpid()))
	return systemd{socket}
}

// next returns the next message, or "" if none comes in time.
func (s systemd) next(wait time.Duration) string {
	_ = s.socket.SetReadDeadline(time.Now().Add(wait))
	message := make([]byte, 256)
	size, _ := s.socket.Read(message)
	return string(message[:size])
}

func (s systemd) expect(t *testing.T, lines ...string) {
	t.Helper()
	if got, want := s.next(patience), strings.Join(lines, "\n"); got != want {
		t.Fatalf("systemd was told %q, want %q", got, want)
	}
}

func (s systemd) expectSilence(t *testing.T) {
	t.Helper()
	if got := s.next(3 * watchdog); got != "" {
		t.Fatalf("systemd was told %q", got)
	}
}

func newService(t *testing.T) (*host.Service, *logtest.Buffer) {
	journal := new(logtest.Buffer)
	service := host.NewService(journal.Logger())
	t.Cleanup(service.Close)
	return service, journal
}

func TestOnlyTicksMakeTheServiceReadyAndFeedTheWatchdog(t *testing.T) {
	systemd := startSystemd(t)
	service, _ := newService(t)
	systemd.expectSilence(t)

	service.Observe(&arcade.View{Screen: arcade.ScreenTitle})
	systemd.expect(t, "READY=1", "STATUS=Waiting for a player")
	systemd.expect(t, "WATCHDOG=1", "STATUS=Waiting for a player")
	systemd.expectSilence(t)

	service.Observe(&arcade.View{Screen: arcade.ScreenPlay})
	systemd.expect(t, "WATCHDOG=1", "STATUS=In play")

	service.Close()
	systemd.expect(t, "STOPPING=1")
}

func TestATickCostsTheServiceNoAllocation(t *testing.T) {
	startSystemd(t)
	service, _ := newService(t)
	view := new(arcade.View)
	if allocations := testing.AllocsPerRun(flood, func() { service.Observe(view) }); allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}

func TestUnderSystemdAMonitorIsWaitedFor(t *testing.T) {
	systemd := startSystemd(t)
	service, journal := newService(t)
	tries := 0
	check(t, service.AwaitMonitor(t.Context(), func() error {
		tries++
		switch tries {
		case 2:
			systemd.expect(t, "READY=1", "STATUS=Waiting for a monitor")
		case 3:
			systemd.expect(t, "WATCHDOG=1", "STATUS=Waiting for a monitor")
		case 5:
			return nil
		}
		return errNoMonitor
	}))
	if tries != 5 || journal.Count("waiting for a monitor") != 1 {
		t.Errorf("after %d tries the log says:\n%s", tries, journal)
	}
}

type window struct{ waiting bool }

func (w *window) Waiting() bool { return w.waiting }

func TestTheStatusFollowsAWindowThatWaitsByItself(t *testing.T) {
	systemd := startSystemd(t)
	service, _ := newService(t)
	w, view := &window{waiting: true}, &arcade.View{Screen: arcade.ScreenTitle}
	service.Follow(w)
	service.Observe(view)
	systemd.expect(t, "READY=1", "STATUS=Waiting for a monitor")
	systemd.expect(t, "WATCHDOG=1", "STATUS=Waiting for a monitor")
	w.waiting = false
	service.Observe(view)
	systemd.expect(t, "WATCHDOG=1", "STATUS=Waiting for a player")
}

func TestTheWaitForAMonitorEndsWithItsContext(t *testing.T) {
	startSystemd(t)
	service, _ := newService(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := service.AwaitMonitor(ctx, func() error { return errNoMonitor }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOutsideTheServiceNoMonitorIsAnError(t *testing.T) {
	for variable, value := range map[string]string{
		"NOTIFY_SOCKET":    "",
		"SYSTEMD_EXEC_PID": strconv.Itoa(os.Getppid()),
	} {
		t.Run(variable, func(t *testing.T) {
			startSystemd(t)
			t.Setenv(variable, value)
			service, _ := newService(t)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			if err := service.AwaitMonitor(ctx, func() error { return errNoMonitor }); !errors.Is(err, errNoMonitor) {
				t.Errorf("got %v", err)
			}
		})
	}
}
