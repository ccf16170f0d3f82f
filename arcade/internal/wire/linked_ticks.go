package wire

import (
	"encoding/binary"
	"errors"
	"fmt"

	"bitfall/arcade/engine"
)

// Both messages of a match in play go once a tick, and repeat all that is not yet acknowledged. So any may be lost.
// They are values of a fixed size, which a frame can handle without allocating.

const (
	// LinkWindow is the most ticks in one message.
	LinkWindow = 128
	// LinkCheckTicks is the time between two digests. Check n is after so many times n ticks, or the match's last.
	LinkCheckTicks = 15
	// MaxLinkTicks is as long as a replay of eight wells can be.
	MaxLinkTicks = 3 * 60 * 60 * engine.TicksPerSecond
	// MaxLinkTravel is the most ticks that are allowed for a message's journey, in keeping cabinets abreast.
	MaxLinkTravel = 6
)

// ButtonsHead is the fixed part of LinkButtons.
type ButtonsHead struct {
	Match MatchID
	// From is how many of the hub's frames the cabinet has, and so the tick at which its Count buttons begin.
	From, Count int32
	// Last says that its wells need no more buttons after these.
	Last bool
	// Digest sums up the match as far as its latest Check.
	Checked int32
	Digest  uint64
	// Stamp is for the hub to echo, and Travel is half the quickest round trip that an echo has shown, in ticks.
	Stamp, Travel int32
}

// LinkButtons is what a cabinet's players have held.
type LinkButtons struct {
	ButtonsHead
	Held [LinkWindow][LinkSeats]engine.Buttons
}

// Verb implements Message.
func (LinkButtons) Verb() Verb { return "link-buttons" }

// Check holds the message to its limits.
func (b LinkButtons) Check() error {
	if b.Travel < 0 || b.Travel > MaxLinkTravel || b.Checked < 0 || b.Checked > b.From/LinkCheckTicks+1 {
		return errors.New("the travel time or the digest's place is out of range")
	}
	return checkTicks(b.From, b.Count)
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (b LinkButtons) MarshalBinary() ([]byte, error) {
	data, err := binary.Append(nil, binary.BigEndian, b.ButtonsHead)
	for tick := range min(b.Count, LinkWindow) {
		data = appendButtons(data, b.Held[tick][:])
	}
	return data, err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (b *LinkButtons) UnmarshalBinary(data []byte) error {
	used, err := binary.Decode(data, binary.BigEndian, &b.ButtonsHead)
	if err != nil {
		return err
	}
	return readButtons(data[used:], b.Count, func(tick int32) []engine.Buttons { return b.Held[tick][:] })
}

// A Verdict is how a match stands for one cabinet.
type Verdict uint8

// Every verdict but the first is final.
const (
	InPlay Verdict = iota
	// CutOff says that the match goes on without this cabinet.
	CutOff
	// HubLost says that the hub does not know the match. A cabinet also comes to it by itself, after a silence.
	HubLost
	// Disagreed says that two cabinets' digests differ.
	Disagreed
	// NoShow says that the only other cabinet never began.
	NoShow
)

// FramesHead is the fixed part of LinkFrames.
type FramesHead struct {
	Match   MatchID
	Verdict Verdict
	// From is the tick, counted from 0, at which the Count frames begin.
	From, Count int32
	// Agreed is the latest check that every cabinet in reach has passed.
	Agreed int32
	// Front is the tick that the foremost cabinet had reached at least, and Echo the last Stamp heard from this one.
	Front, Echo int32
}

// LinkFrames is what everybody held, by side. The hub's word on it is final.
type LinkFrames struct {
	FramesHead
	Held [LinkWindow][engine.MaxSides]engine.Buttons
}

// Verb implements Message.
func (LinkFrames) Verb() Verb { return "link-frames" }

// Check holds the message to its limits.
func (f LinkFrames) Check() error {
	if f.Verdict > NoShow {
		return fmt.Errorf("verdict %d is unknown", f.Verdict)
	}
	return checkTicks(f.From, f.Count)
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (f LinkFrames) MarshalBinary() ([]byte, error) {
	data, err := binary.Append(nil, binary.BigEndian, f.FramesHead)
	for tick := range min(f.Count, LinkWindow) {
		data = appendButtons(data, f.Held[tick][:])
	}
	return data, err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (f *LinkFrames) UnmarshalBinary(data []byte) error {
	used, err := binary.Decode(data, binary.BigEndian, &f.FramesHead)
	if err != nil {
		return err
	}
	return readButtons(data[used:], f.Count, func(tick int32) []engine.Buttons { return f.Held[tick][:] })
}

func checkTicks(from, count int32) error {
	if count < 0 || count > LinkWindow || from < 0 || from > MaxLinkTicks-count {
		return fmt.Errorf("a message has up to %d ticks, and a match up to %d", LinkWindow, MaxLinkTicks)
	}
	return nil
}

func appendButtons(data []byte, held []engine.Buttons) []byte {
	for _, buttons := range held {
		data = append(data, byte(buttons))
	}
	return data
}

// readButtons ignores what follows them, which is room for a later release.
func readButtons(data []byte, count int32, row func(tick int32) []engine.Buttons) error {
	if err := checkTicks(0, count); err != nil {
		return err
	}
	for tick := range count {
		held := row(tick)
		if len(data) < len(held) {
			return errors.New("the buttons are cut short")
		}
		for i := range held {
			held[i] = engine.Buttons(data[i])
		}
		data = data[len(held):]
	}
	return nil
}
