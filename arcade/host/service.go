package host

import (
	"context"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"

	"bitfall/arcade"
)

const (
	// reportInterval is the longest that systemd waits for news of a healthy cabinet.
	reportInterval = time.Second
	// monitorInterval is how often a missing monitor is looked for.
	monitorInterval = 2 * time.Second
)

// Service keeps systemd informed. The first tick makes the service ready, and only ticks feed the
// watchdog, so a frame loop that hangs is restarted. Outside systemd it does nothing.
type Service struct {
	logger *slog.Logger
	// managed says that systemd listens, and unattended that it started this very process.
	managed, unattended bool
	retry               time.Duration
	// window is nil until Follow.
	window interface{ Waiting() bool }

	// beats counts signs of life, and activity is what the cabinet was doing at the last one.
	beats    atomic.Uint64
	activity atomic.Uint32

	firstBeat, closing, finished chan struct{}
	closeOnce                    sync.Once
}

type activity uint32

const (
	awaitingMonitor activity = iota
	attracting
	playing
	servicing
	faulty
)

func activityOn(screen arcade.Screen) activity {
	switch {
	case screen.Attract():
		return attracting
	case screen == arcade.ScreenOperator, screen == arcade.ScreenWizard:
		return servicing
	case screen == arcade.ScreenFault:
		return faulty
	}
	return playing
}

func (a activity) String() string {
	return [...]string{
		awaitingMonitor: "Waiting for a monitor",
		attracting:      "Waiting for a player",
		playing:         "In play",
		servicing:       "In the operator menu",
		faulty:          "Cannot start: see the log",
	}[a]
}

// NewService finds out from the environment whether systemd runs the program.
func NewService(logger *slog.Logger) *Service {
	s := &Service{
		logger:    logger,
		managed:   os.Getenv("NOTIFY_SOCKET") != "",
		retry:     monitorInterval,
		firstBeat: make(chan struct{}),
		closing:   make(chan struct{}),
		finished:  make(chan struct{}),
	}
	if !s.managed {
		return s
	}
	// A desktop or a front end that is itself a service passes its environment on.
	started := os.Getenv("SYSTEMD_EXEC_PID")
	s.unattended = started == "" || started == strconv.Itoa(os.Getpid())

	interval := reportInterval
	if watchdog, err := daemon.SdWatchdogEnabled(false); err == nil && watchdog > 0 {
		interval = min(interval, watchdog/4)
		s.retry = min(s.retry, watchdog/4)
	}
	go s.report(interval)
	return s
}

// Observe notes that the frame loop is alive. It neither blocks nor allocates.
func (s *Service) Observe(view *arcade.View) {
	if s.window != nil && s.window.Waiting() {
		s.beat(awaitingMonitor)
		return
	}
	s.beat(activityOn(view.Screen))
}

// Unattended reports whether systemd started this very process, so that it should wait for a missing monitor.
func (s *Service) Unattended() bool { return s.unattended }

// Follow has the status say when a window is waiting for a monitor. Call it on the frame loop's thread.
func (s *Service) Follow(window interface{ Waiting() bool }) { s.window = window }

// AwaitMonitor calls open, on the caller's thread. Under systemd it calls it again until it succeeds,
// or returns the context's error when that ends; elsewhere it returns the first result.
// No coins are read meanwhile. To count them, run the cabinet on a window that waits by itself, and Follow that.
func (s *Service) AwaitMonitor(ctx context.Context, open func() error) error {
	err := open()
	if err == nil || !s.unattended {
		return err
	}
	s.logger.Warn("waiting for a monitor", "error", err)
	for err != nil {
		// Waiting counts as ready, or a monitor left off would hold up the whole boot.
		s.beat(awaitingMonitor)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(s.retry):
		}
		err = open()
	}
	s.logger.Info("found a monitor")
	return nil
}

// Close tells systemd that the program is stopping.
func (s *Service) Close() {
	if !s.managed {
		return
	}
	s.closeOnce.Do(func() { close(s.closing) })
	select {
	case <-s.finished:
	case <-time.After(closeGrace):
	}
}

func (s *Service) beat(now activity) {
	s.activity.Store(uint32(now))
	if s.beats.Add(1) == 1 {
		close(s.firstBeat)
	}
}

func (s *Service) report(interval time.Duration) {
	defer close(s.finished)
	defer notify(daemon.SdNotifyStopping)
	select {
	case <-s.firstBeat:
	case <-s.closing:
		return
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	notify(daemon.SdNotifyReady, s.status())
	for reported := uint64(0); ; {
		select {
		case <-ticker.C:
		case <-s.closing:
			return
		}
		if beats := s.beats.Load(); beats != reported {
			reported = beats
			notify(daemon.SdNotifyWatchdog, s.status())
		}
	}
}

func (s *Service) status() string { return "STATUS=" + activity(s.activity.Load()).String() }

// notify ignores failure: systemd's own timeouts deal with a message that does not arrive.
func notify(lines ...string) { _, _ = daemon.SdNotify(false, strings.Join(lines, "\n")) }
