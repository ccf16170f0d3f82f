package wire_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/wire"
)

func wantBytes[M comparable](t *testing.T, message M, want string) {
	t.Helper()
	data, err := wire.Encode(message)
	if got := hex.EncodeToString(data); err != nil || got != strings.ReplaceAll(want, " ", "") {
		t.Errorf("%T is %s, %v", message, got, err)
	}
	if back, err := wire.Decode[M](data); err != nil || back != message {
		t.Errorf("%T does not come back: %v", message, err)
	}
	for cut := range data {
		if _, err := wire.Decode[M](data[:cut]); !wire.Refused(err, wire.Malformed) {
			t.Errorf("%d bytes of a %T give %v", cut, message, err)
		}
	}
}

func TestAMatchsMessagesKeepTheirBytes(t *testing.T) {
	buttons := wire.LinkButtons{ButtonsHead: wire.ButtonsHead{
		Match: 1, From: 30, Count: 2, Last: true, Checked: 2, Digest: 3, Stamp: 4, Travel: 5,
	}}
	buttons.Held[1] = [...]engine.Buttons{engine.Left, engine.Drop}
	wantBytes(t, buttons, "0000000000000001 0000001e 00000002 01 00000002 0000000000000003 00000004 00000005 0000 0120")

	frames := wire.LinkFrames{FramesHead: wire.FramesHead{
		Match: 1, Verdict: wire.CutOff, From: 2, Count: 1, Agreed: 3, Front: 4, Echo: 5,
	}}
	frames.Held[0][7] = engine.Resign
	wantBytes(t, frames, "0000000000000001 01 00000002 00000001 00000003 00000004 00000005 0000000000000080")
}

func TestLinkedPlaysMessagesKeepToTheirLimits(t *testing.T) {
	offer := wire.LinkOffer{Mode: "battle", Wells: 3}
	entry := func(e wire.LinkEntry) wire.LinkStatus {
		e.Ticket, e.Offer = 1, offer
		return wire.LinkStatus{Revision: wire.LinkRevision, Entry: e}
	}
	call := &wire.LinkCall{Offer: offer, Players: make([]wire.LinkPlayer, 2)}
	for name, message := range map[string]interface{ Check() error }{
		"no players":     entry(wire.LinkEntry{}),
		"three players":  entry(wire.LinkEntry{Count: 3}),
		"a level":        entry(wire.LinkEntry{Count: 1, Level: -1}),
		"a handling":     entry(wire.LinkEntry{Count: 1, Players: [2]wire.LinkPlayer{{Handling: engine.Handlings}}}),
		"a long name":    wire.LinkStatus{Name: strings.Repeat("é", wire.MaxLinkName+1)},
		"many offers":    wire.LinkStatus{Offers: make([]wire.LinkOffer, wire.MaxLinkOffers+1)},
		"others' sides":  wire.LinkBoard{Call: call, First: 1, Own: 2},
		"no call":        wire.LinkBoard{Own: 1},
		"no delay":       wire.LinkBoard{Call: call, Own: 1, Start: &wire.LinkStart{}},
		"many buttons":   wire.LinkButtons{ButtonsHead: wire.ButtonsHead{Count: wire.LinkWindow + 1}},
		"a future check": wire.LinkButtons{ButtonsHead: wire.ButtonsHead{Checked: 2}},
		"a long match":   wire.LinkFrames{FramesHead: wire.FramesHead{From: wire.MaxLinkTicks, Count: 1}},
	} {
		if message.Check() == nil {
			t.Errorf("%s passed", name)
		}
	}
}
