package devices

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bitfall/arcade/durable"
	"bitfall/arcade/input"
)

const (
	seatFileName = "seats.json"
	seatVersion  = 1
	// seatRetry is the wait before a failed save is tried again.
	seatRetry = 30 * time.Second
)

// seatRecord is the stored form of input.Memory.
type seatRecord struct {
	Version    int                         `json:"version"`
	Seats      [input.Seats]identityRecord `json:"seats"`
	Untried    []int                       `json:"untried,omitempty"` // players, counted from 1
	Configured []string                    `json:"configured,omitempty"`
}

type identityRecord struct {
	Name string `json:"name,omitempty"`
	GUID string `json:"guid,omitempty"`
	Port string `json:"port,omitempty"`
}

// seatFile keeps the seats on disk, writing from a goroutine of its own.
type seatFile struct {
	path   string
	log    *slog.Logger
	loaded input.Memory
	latest chan input.Memory // nil when nothing may be written
	done   chan struct{}
}

var errNewerSeats = errors.New("it is from a newer version of Bitfall")

func openSeatFile(dir string, log *slog.Logger) *seatFile {
	f := &seatFile{path: filepath.Join(dir, seatFileName), log: log}
	if dir == "" {
		return f
	}
	var err error
	f.loaded, err = readSeats(f.path)
	switch {
	case errors.Is(err, errNewerSeats):
		log.Warn("leaving the seat file alone; seats last until the cabinet is switched off",
			"file", f.path, "error", err)
		return f
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		log.Warn("cannot read the seat file; if the players are the wrong way round, swap sides in the operator menu",
			"file", f.path, "error", err)
	}
	f.latest, f.done = make(chan input.Memory, 1), make(chan struct{})
	go f.run(f.latest)
	return f
}

func readSeats(path string) (input.Memory, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return input.Memory{}, err
	}
	// A newer file may not fit this record, but its version still does.
	var record seatRecord
	err = json.Unmarshal(data, &record)
	if record.Version > seatVersion {
		err = fmt.Errorf("%w (format %d)", errNewerSeats, record.Version)
	}
	if err != nil {
		return input.Memory{}, err
	}
	memory := input.Memory{Configured: record.Configured}
	for i, seat := range record.Seats {
		memory.Seats[i], memory.Untried[i] = input.Identity(seat), slices.Contains(record.Untried, i+1)
	}
	return memory, nil
}

func writeSeats(path string, memory input.Memory) error {
	record := seatRecord{Version: seatVersion, Configured: memory.Configured}
	for i, seat := range memory.Seats {
		record.Seats[i] = identityRecord(seat)
		if memory.Untried[i] {
			record.Untried = append(record.Untried, i+1)
		}
	}
	data, err := json.MarshalIndent(record, "", "  ")
	if err != nil {
		return err
	}
	return durable.WriteFile(path, append(data, '\n'), 0o644)
}

// save hands the memory to the writer, in place of any that it has not taken yet. It never waits.
func (f *seatFile) save(memory input.Memory) {
	if f.latest == nil {
		return
	}
	select {
	case <-f.latest:
	default:
	}
	f.latest <- memory
}

func (f *seatFile) run(latest <-chan input.Memory) {
	defer close(f.done)
	var unsaved input.Memory
	var retry <-chan time.Time
	for {
		select {
		case memory, open := <-latest:
			if !open {
				return
			}
			unsaved = memory
		case <-retry:
		}
		err := writeSeats(f.path, unsaved)
		if err == nil {
			retry = nil
			continue
		}
		if retry == nil {
			f.log.Warn("cannot save which joystick is whose; trying again later", "error", err)
		}
		retry = time.After(seatRetry)
	}
}

// close finishes the last save. Later ones are dropped.
func (f *seatFile) close() {
	if f.latest != nil {
		close(f.latest)
		<-f.done
		f.latest = nil
	}
}
