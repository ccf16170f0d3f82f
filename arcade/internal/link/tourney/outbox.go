package tourney

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"bitfall/arcade/durable"
	"bitfall/arcade/internal/contest"
)

const (
	// FileName holds the results that the hub has yet to acknowledge. It is there only while there are any.
	FileName    = "tournament.json"
	fileVersion = 1
)

type file struct {
	Version int              `json:"version"`
	Results []contest.Result `json:"results"`
}

// outbox is the results on their way to the hub, oldest first.
type outbox struct {
	dir string
	log *slog.Logger
	// disk is held over the file, and so never by the frame loop.
	disk   sync.Mutex
	loaded bool

	mutex   sync.Mutex
	results []contest.Result
	unsaved bool
}

func (o *outbox) change(change func([]contest.Result) []contest.Result) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.results, o.unsaved = change(o.results), true
}

func (o *outbox) add(result contest.Result) {
	o.change(func(all []contest.Result) []contest.Result { return append(all, result) })
}

func (o *outbox) first() (contest.Result, bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.results) == 0 {
		return contest.Result{}, false
	}
	return o.results[0], true
}

func (o *outbox) dropFirst() {
	o.change(func(all []contest.Result) []contest.Result { return all[1:] })
	o.save()
}

// load reads the file once. There can be no new result before it, since there have been no orders.
func (o *outbox) load() {
	o.disk.Lock()
	defer o.disk.Unlock()
	if o.loaded {
		return
	}
	o.loaded = true
	var saved file
	data, err := os.ReadFile(filepath.Join(o.dir, FileName))
	if err == nil {
		err = json.Unmarshal(data, &saved)
	}
	if err == nil && saved.Version != fileVersion {
		err = fmt.Errorf("it has format %d, and this release reads %d", saved.Version, fileVersion)
	}
	if err == nil {
		o.change(func([]contest.Result) []contest.Result { return saved.Results })
	} else if !errors.Is(err, fs.ErrNotExist) {
		o.log.Error("results cannot be read, so their games will be played again", "file", FileName, "error", err)
	}
}

func (o *outbox) save() {
	o.disk.Lock()
	defer o.disk.Unlock()
	o.mutex.Lock()
	results, unsaved := slices.Clone(o.results), o.unsaved
	o.unsaved = false
	o.mutex.Unlock()
	if !unsaved {
		return
	}
	if err := o.write(results); err != nil {
		o.log.Error("a tournament's result is held in memory only, until the hub has it", "error", err)
	}
}

func (o *outbox) write(results []contest.Result) error {
	path := filepath.Join(o.dir, FileName)
	if len(results) == 0 {
		// If a power cut brings the file back, the hub ignores what it has had.
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	data, err := json.Marshal(file{fileVersion, results})
	if err != nil {
		return err
	}
	return durable.WriteFile(path, data, 0o644)
}
