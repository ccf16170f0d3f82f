// Package joining lets cabinets in: by an invitation, or by the operator's approval of a short code.
package joining

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/internal/wire"
)

const (
	// MaxRequests is how many cabinets may wait for approval at once.
	MaxRequests = 32
	// requestLife is how long a request outlasts its cabinet's last word.
	requestLife = 10 * time.Second
	// Each knock is one guess in a million at another cabinet's code.
	knocksASecond, knockBurst = 1, MaxRequests

	// subject carries requests between hubs, since the operator's browser may be at another than the cabinet.
	subject = "bitfall.hubs.joining"
)

// The reasons for which a code cannot be approved.
var (
	ErrNoRequest = errors.New("no cabinet is showing that code")
	ErrAmbiguous = errors.New("two cabinets are showing that code; begin again on yours")
)

// A Request is a cabinet that is showing a code. Anybody on the network can make one, under any name.
type Request struct {
	Cabinet wire.CabinetID `json:"cabinet"`
	Name    string         `json:"name"`
	Code    wire.ShortCode `json:"code"`
}

// news is what hubs tell each other of a request.
type news struct {
	Request
	Declined bool `json:"declined,omitempty"`
}

type waiting struct {
	news
	since, heard time.Time
}

// Desk may be used by any goroutine.
type Desk struct {
	house  *house.House
	roster *roster.Roster
	knocks *rate.Limiter

	mutex    sync.Mutex
	requests map[wire.CabinetID]waiting
}

// New adds joining to a hub.
func New(h *house.House, members *roster.Roster) *Desk {
	d := &Desk{
		house: h, roster: members, knocks: rate.NewLimiter(knocksASecond, knockBurst),
		requests: map[wire.CabinetID]waiting{},
	}
	defineTickets(h.View)
	gate.AnswerAnyone(h.Gate, d.redeem)
	gate.AnswerAnyone(h.Gate, d.knock)
	gate.AnswerAnyone(h.Gate, d.wait)
	h.Loaders = append(h.Loaders, func(context.Context) error {
		_, err := h.Backbone.Subscribe(subject, func(m *nats.Msg) {
			if n, err := wire.Decode[news](m.Data); err == nil {
				d.note(n)
			}
		})
		return err
	})
	return d
}

// Requests are the cabinets that wait for approval at any of the venue's hubs, the oldest first.
func (d *Desk) Requests() []Request {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.expire()
	var requests []Request
	for _, w := range slices.SortedFunc(maps.Values(d.requests), func(a, b waiting) int {
		return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.Cabinet, b.Cabinet))
	}) {
		if !w.Declined && !d.roster.Has(w.Cabinet) {
			requests = append(requests, w.Request)
		}
	}
	return requests
}

// Approve admits the cabinet that is showing a code, which may be typed with spaces or a dash.
func (d *Desk) Approve(ctx context.Context, code string) (Request, error) {
	found := d.showing(code)
	if len(found) == 0 {
		return Request{}, ErrNoRequest
	} else if len(found) > 1 {
		return Request{}, ErrAmbiguous
	}
	return found[0], d.house.View.Commit(ctx, roster.Admitted{Cabinet: found[0].Cabinet, Name: found[0].Name})
}

// Refuse sends away the cabinet that is showing a code.
func (d *Desk) Refuse(code string) error {
	found := d.showing(code)
	for _, request := range found {
		d.share(news{Request: request, Declined: true})
	}
	if len(found) == 0 {
		return ErrNoRequest
	}
	return nil
}

func (d *Desk) showing(typed string) []Request {
	code := wire.ShortCode(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
	return slices.DeleteFunc(d.Requests(), func(r Request) bool { return r.Code != code })
}

func (d *Desk) knock(_ context.Context, from wire.CabinetID, k wire.Knock) (wire.Nonce, error) {
	if !d.knocks.Allow() {
		return wire.Nonce{}, wire.Refuse(wire.Busy, "the hub takes %d request to join a second", knocksASecond)
	}
	return d.nonce(from, k), nil
}

// nonce cannot be foreseen without the venue's key, and is the same at every hub and after a restart.
func (d *Desk) nonce(from wire.CabinetID, k wire.Knock) wire.Nonce {
	return wire.Nonce(sign(d.house.Key, "nonce", append(k.Seal[:], from...)))
}

func (d *Desk) wait(_ context.Context, from wire.CabinetID, w wire.Wait) (wire.Decision, error) {
	if d.roster.Has(from) {
		return wire.Approved, nil
	}
	code := wire.ShortCodeOf(from, d.house.Key.Fingerprint(), w.Nonce, d.nonce(from, wire.Knock{Seal: w.Nonce.Seal()}))
	noted, ok := d.share(news{Request: Request{Cabinet: from, Name: w.Name, Code: code}})
	if !ok {
		return "", wire.Refuse(wire.Busy, "%d cabinets are waiting for approval already", MaxRequests)
	} else if noted.Declined {
		return wire.Declined, nil
	}
	return wire.Undecided, nil
}

// share is note at every hub.
func (d *Desk) share(n news) (news, bool) {
	n, ok := d.note(n)
	if data, err := wire.Encode(n); ok && err == nil {
		_ = d.house.Backbone.Publish(subject, data) // the cabinet repeats its request
	}
	return n, ok
}

// note returns the request as it now stands, and reports whether there was room for it.
func (d *Desk) note(n news) (news, bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.expire()
	w, known := d.requests[n.Cabinet]
	if !known && len(d.requests) >= MaxRequests {
		return n, false
	}
	now := d.house.Now()
	if w.Code != n.Code {
		w = waiting{since: now}
	}
	n.Declined = n.Declined || w.Declined
	d.requests[n.Cabinet] = waiting{news: n, since: w.since, heard: now}
	return n, true
}

func (d *Desk) expire() {
	now := d.house.Now()
	maps.DeleteFunc(d.requests, func(id wire.CabinetID, w waiting) bool {
		return now.Sub(w.heard).Abs() > requestLife || d.roster.Has(id)
	})
}
