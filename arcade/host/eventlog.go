package host

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"bitfall/arcade"
)

const (
	// retryInterval is how soon a write that failed is tried again.
	retryInterval = 50 * time.Millisecond
	// closeGrace is how long Close lets the last events take.
	closeGrace = 250 * time.Millisecond
)

// EventLog writes the cabinet's events as JSON lines. Events that cannot be written yet wait in a
// bounded backlog; when some are lost from it, a "dropped" line says how many.
type EventLog struct {
	backlog backlog
	outlet  outlet
	logger  *slog.Logger
	// failing says that the present fault has been logged. It belongs to the writer.
	failing bool

	wake, closing, finished chan struct{}
	closeOnce               sync.Once
}

// OpenEventLog appends events to a file, a named pipe, a device or /dev/stdout. It does not wait for a reader.
func OpenEventLog(path string, logger *slog.Logger) (*EventLog, error) {
	log := &EventLog{
		logger:   logger.With("file", path),
		wake:     make(chan struct{}, 1),
		closing:  make(chan struct{}),
		finished: make(chan struct{}),
	}
	outlet, err := openOutlet(path, log.readerLeft)
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return nil, fmt.Errorf("cannot write events to %s: %w; "+
			"give --events a file or named pipe that you may write to, in a folder that exists", path, err)
	}
	log.outlet = outlet
	go log.write()
	return log, nil
}

// Observe queues the events of one tick. It neither blocks nor allocates.
func (l *EventLog) Observe(view *arcade.View) {
	for i := range view.Events {
		if event := &view.Events[i]; event.Kind != arcade.EventSound {
			l.backlog.add(view.Tick, event)
			l.wakeWriter()
		}
	}
}

// Close writes what is waiting, but gives up on a reader or a disk after a quarter of a second.
func (l *EventLog) Close() {
	l.closeOnce.Do(func() {
		close(l.closing)
		select {
		case <-l.finished:
		case <-time.After(closeGrace):
		}
		if count := l.backlog.unwritten(); count > 0 {
			l.logger.Warn("some events were never written", "count", count)
		}
	})
}

func (l *EventLog) readerLeft() {
	l.backlog.restate()
	l.wakeWriter()
}

func (l *EventLog) wakeWriter() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *EventLog) write() {
	defer close(l.finished)
	defer func() { _ = l.outlet.Close() }()
	var text []byte
	for open := true; open; {
		select {
		case <-l.wake:
		case <-l.closing:
			open = false
		}
		for text = l.backlog.take(text[:0]); len(text) > 0; text = l.backlog.take(text[:0]) {
			if !l.deliver(text) {
				return
			}
		}
	}
}

// deliver writes all of text, however long that takes, unless the log is closed.
func (l *EventLog) deliver(text []byte) bool {
	for lastTry := false; ; {
		written, err := l.outlet.Write(text)
		l.report(err)
		if err == nil {
			return true
		}
		if lastTry {
			return false
		}
		text = text[written:]
		select {
		case <-time.After(retryInterval):
		case <-l.closing:
			lastTry = true
		}
	}
}

// report logs the start and the end of a fault, and nothing in between.
func (l *EventLog) report(err error) {
	switch {
	case err == nil && l.failing:
		l.failing = false
		l.logger.Info("events are being written again")
	case err != nil && !l.failing && !errors.Is(err, errNotRead):
		l.failing = true
		l.logger.Warn("cannot write events; the newest are kept until it is possible", "error", err)
	}
}
