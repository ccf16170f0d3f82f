// Package kms does what SDL's KMSDRM driver leaves undone on a Linux console: it chooses the graphics card,
// notices monitors coming and going, waits for flips, and keeps the keyboard muted. It calls no SDL.
package kms

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

// SysFolder is where the kernel lists the sockets of its graphics cards.
const SysFolder = "/sys/class/drm"

// Socket is a video output that has a monitor.
type Socket struct {
	// Card is the N of /dev/dri/cardN, which can change from boot to boot.
	Card int
	Name string
	// place is the card's position on its bus, which does not.
	place string
}

// Connected lists the sockets in a SysFolder that have a monitor, in the same order at every boot.
// It reads only what the kernel already knows, and wakes no card.
func Connected(folder fs.FS) []Socket {
	var sockets []Socket
	files, _ := fs.Glob(folder, "card*-*/status") // The only error is a malformed pattern.
	for _, file := range files {
		var s Socket
		_, err := fmt.Sscanf(path.Dir(file), "card%d-%s", &s.Card, &s.Name)
		status, _ := fs.ReadFile(folder, file)
		// A writeback connector leads to memory.
		if err != nil || strings.TrimSpace(string(status)) != "connected" || strings.HasPrefix(s.Name, "Writeback") {
			continue
		}
		s.place, _ = fs.ReadLink(folder, path.Dir(file))
		sockets = append(sockets, s)
	}
	slices.SortStableFunc(sockets, func(a, b Socket) int { return cmp.Compare(a.place, b.place) })
	return sockets
}

// Cards lists the cards that some sockets are on, each once.
func Cards(sockets []Socket) []int {
	var cards []int
	for _, s := range sockets {
		if !slices.Contains(cards, s.Card) {
			cards = append(cards, s.Card)
		}
	}
	return cards
}

// Watch keeps reading Connected, away from the frame loop.
type Watch struct {
	latest atomic.Pointer[[]Socket]
	stop   chan struct{}
}

// NewWatch reads a SysFolder now, and then at every interval until it is closed.
func NewWatch(folder fs.FS, interval time.Duration) *Watch {
	w := &Watch{stop: make(chan struct{})}
	w.latest.Store(new(Connected(folder)))
	go func() {
		for ticks := time.Tick(interval); ; {
			select {
			case <-w.stop:
				return
			case <-ticks:
				w.latest.Store(new(Connected(folder)))
			}
		}
	}()
	return w
}

// Connected is the last reading. It neither blocks nor allocates.
func (w *Watch) Connected() []Socket { return *w.latest.Load() }

// Close stops the reading.
func (w *Watch) Close() { close(w.stop) }
