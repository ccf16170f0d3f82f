// Package local is how a command reaches the hub of a data folder. The folder holds the venue's key and the hub's
// addresses, so whoever can read it can sign invitations, and can connect to the running hub as its owner.
package local

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"bitfall/arcade/durable"
	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/internal/kept"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

const (
	// FileName is the Note's, in the data folder.
	FileName    = "hub.json"
	lockName    = "hub.lock"
	noteVersion = 1
)

// The reasons for which a folder cannot be used as asked.
var (
	ErrNotRunning = errors.New("no hub is running on this data folder")
	ErrInUse      = errors.New("another hub is using it; give each hub its own --data-dir")
	errDamaged    = errors.New("it is damaged; starting the hub writes it again")
)

// A Note is what a hub leaves for its commands.
type Note struct {
	Version int     `json:"version"`
	Key     bus.Key `json:"key"`
	// Bus and Pages are where the hub listened when it last started. They are zero if it never has.
	Bus   netip.AddrPort `json:"bus"`
	Pages netip.AddrPort `json:"pages"`
}

// Addresses are those at which cabinets can reach the hub now, or will once it has started.
func (n Note) Addresses() []netip.AddrPort {
	if !n.Bus.IsValid() {
		n.Bus = netip.AddrPortFrom(netip.IPv4Unspecified(), wire.BusPort)
	}
	return reach.Addresses(net.TCPAddrFromAddrPort(n.Bus))
}

// Membership lets a key on this machine reach the hub, once it has been admitted.
func (n Note) Membership(key bus.Key) link.Membership {
	addresses := n.Addresses()
	return link.Membership{Key: key, Hub: n.Key.Fingerprint(), Addresses: []string{addresses[len(addresses)-1].String()}}
}

// Lock makes a data folder if need be, and keeps other hubs out of it until unlock.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("%s: %w", dir, ErrInUse)
	}
	kept.GiveToOwner(lock.Path())
	return func() { _ = lock.Close() }, nil
}

// Read gives an error that is fs.ErrNotExist for a folder that no hub has used.
func Read(dir string) (Note, error) {
	path := filepath.Join(dir, FileName)
	data, err := os.ReadFile(path)
	if err != nil {
		return Note{}, err
	}
	var note Note
	err = json.Unmarshal(data, &note)
	if note.Version > noteVersion {
		return Note{}, fmt.Errorf("%s comes from a newer release", path)
	} else if err != nil || note.Key == (bus.Key{}) {
		return Note{}, fmt.Errorf("%s: %w", path, errDamaged)
	}
	return note, nil
}

// Prepare is Read for the holder of the Lock, and makes a key if there is none. A stream that has one overrules it.
func Prepare(dir string) (Note, error) {
	note, err := Read(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
		return Note{Key: bus.NewKey()}, nil
	}
	return note, err
}

// Write is for the holder of the Lock.
func Write(dir string, note Note) error {
	note.Version = noteVersion
	data, err := json.MarshalIndent(note, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, FileName)
	defer kept.GiveToOwner(path)
	return durable.WriteFile(path, append(data, '\n'), 0o600)
}

// Dial connects to the running hub as its owner, who may ask what gate.AnswerOwner answers.
func Dial(ctx context.Context, dir string) (*bus.Conn, error) {
	note, err := Read(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !note.Bus.IsValid() {
		return nil, fmt.Errorf("%w, %s", ErrNotRunning, dir)
	} else if err != nil {
		return nil, err
	}
	m := note.Membership(note.Key)
	conn, err := bus.DialContext(ctx, m.Addresses[0], m.Key, m.Hub)
	if err != nil {
		return nil, fmt.Errorf("%w, %s: %w", ErrNotRunning, dir, err)
	}
	return conn, nil
}

// Ask puts one question to the running hub, as its owner.
func Ask[A any](ctx context.Context, dir string, question wire.Message) (answer A, err error) {
	conn, err := Dial(ctx, dir)
	if err != nil {
		return answer, err
	}
	defer conn.Close()
	return bus.Ask[A](ctx, conn, question)
}
