package clock

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"bitfall/arcade/durable"
)

const (
	fileName    = "clock.json"
	fileVersion = 1
	retryAfter  = 10 * time.Second
	// stopLimit is how long exit waits for a disk.
	stopLimit = 200 * time.Millisecond
)

// A correction belongs to one machine's clock, so it is no setting and is in no backup.
type correction struct {
	// Offset is added to the machine's time, which read MachineTime when it was set. Both are in seconds.
	Offset      int64 `json:"offset"`
	MachineTime int64 `json:"machine_time"`
	// Boot is the power-on in which the clock was last set, and Networked says that a time server had been heard.
	Boot      string `json:"boot"`
	Networked bool   `json:"networked"`
	// WentBack and Lost are doubts that last until the clock is set.
	WentBack bool `json:"went_back"`
	Lost     bool `json:"lost"`
}

func (c correction) checksum() uint32 {
	return crc32.ChecksumIEEE(fmt.Appendln(nil, c.Offset, c.MachineTime, c.Boot, c.Networked, c.WentBack, c.Lost))
}

type storedCorrection struct {
	Version int `json:"version"`
	correction
	Checksum uint32 `json:"checksum"`
}

type file struct {
	path string
	// onDisk is what reading the file would give.
	onDisk  correction
	changed chan struct{}
}

// newFile keeps nothing if there is no folder.
func newFile(dir string) *file {
	f := &file{changed: make(chan struct{}, 1)}
	if dir != "" {
		f.path = filepath.Join(dir, fileName)
	}
	return f
}

func (f *file) read() correction {
	content, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return correction{}
	}
	var stored storedCorrection
	if json.Unmarshal(content, &stored) != nil || stored.Version != fileVersion || stored.Checksum != stored.checksum() {
		stored.correction = correction{Lost: true}
	}
	f.onDisk = stored.correction
	return f.onDisk
}

func (f *file) write(c correction) error {
	if f.path == "" || c == f.onDisk {
		return nil
	}
	content, err := json.MarshalIndent(storedCorrection{fileVersion, c, c.checksum()}, "", "  ")
	if err == nil {
		err = durable.WriteFile(f.path, append(content, '\n'), 0o644)
	}
	if err == nil {
		f.onDisk = c
	}
	return err
}

func (f *file) nudge() {
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// keep writes the latest correction after each nudge, until it is stopped.
func (f *file) keep(log *slog.Logger, latest func() correction) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		var retry <-chan time.Time
		for last := false; !last; {
			select {
			case <-f.changed:
			case <-retry:
			case <-stopping:
				last = true
			}
			err, failedBefore := f.write(latest()), retry != nil
			if err != nil && !failedBefore {
				log.Warn("the clock's setting cannot be saved", "error", err)
			}
			retry = nil
			if err != nil {
				retry = time.After(retryAfter)
			}
		}
	}()
	return func() {
		close(stopping)
		select {
		case <-stopped:
		case <-time.After(stopLimit):
		}
	}
}
