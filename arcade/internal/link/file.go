package link

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"bitfall/arcade/durable"
	"bitfall/arcade/internal/kept"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

const (
	// FileName is the membership's, in the data folder.
	FileName    = "venue.json"
	lockName    = "venue.lock"
	fileVersion = 1
)

// ErrDamaged means that the membership's file is not one. Joining again replaces it.
var ErrDamaged = errors.New("it is damaged; join the venue again")

// Saved is what a cabinet remembers of its venue. It keeps the Key after leaving, and so stays the same cabinet.
type Saved struct {
	Version int     `json:"version"`
	Key     bus.Key `json:"key"`
	// Hub is empty for a lone cabinet.
	Hub       wire.Fingerprint `json:"hub,omitempty"`
	Addresses []string         `json:"addresses,omitempty"`
	Name      string           `json:"hub_name,omitempty"`
	Pages     string           `json:"pages,omitempty"`
	// Removed says that the hub last answered that this cabinet is no member.
	Removed bool `json:"removed,omitempty"`
}

// Membership is how to reach the hub.
func (s Saved) Membership() Membership {
	return Membership{Key: s.Key, Hub: s.Hub, Addresses: s.Addresses}
}

// Load reads a data folder's membership. A cabinet that has never joined has the zero one.
func Load(dir string) (Saved, error) {
	path := filepath.Join(dir, FileName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Saved{}, nil
	} else if err != nil {
		return Saved{}, err
	}
	var saved Saved
	err = json.Unmarshal(data, &saved)
	if saved.Version > fileVersion {
		return Saved{}, fmt.Errorf("%s comes from a newer release", path)
	} else if err != nil || saved.Version < 1 || saved.Key == (bus.Key{}) {
		return Saved{}, fmt.Errorf("%s: %w", path, ErrDamaged)
	}
	return saved, nil
}

// amend changes the file under a lock, since a command and the running cabinet may both want to.
// It gives a cabinet that has no key one, and writes nothing if nothing has changed.
func amend(dir string, change func(*Saved)) (Saved, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Saved{}, err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o644))
	if err := lock.Lock(); err != nil {
		return Saved{}, err
	}
	defer func() { _ = lock.Close() }()
	kept.GiveToOwner(lock.Path())
	saved, err := Load(dir)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return saved, err
	}
	before := saved.text()
	if saved.Version == 0 {
		saved = Saved{Version: fileVersion, Key: bus.NewKey()}
	}
	if change(&saved); saved.text() == before {
		return saved, nil
	}
	path := filepath.Join(dir, FileName)
	defer kept.GiveToOwner(path)
	return saved, durable.WriteFile(path, []byte(saved.text()), 0o600)
}

func (s Saved) text() string {
	data, _ := json.MarshalIndent(s, "", "  ") // every field can be encoded
	return string(data) + "\n"
}
