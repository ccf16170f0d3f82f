// Package matches joins linked play's referee to the cabinets, the TV and the operator.
//
// Every hub hears what cabinets could play, so that any can say why two are not matched. Only the one that leads
// answers them. A match is in its memory alone, and is called off if the lead moves.
package matches

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/tv"
	"bitfall/arcade/internal/linked/referee"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const (
	// callsSubject carries the open calls from the hub that leads to every hub's TV.
	callsSubject = "bitfall.hubs.calls"
	// They are told every callsInterval, and stay on a TV for callsLinger unless they are told again.
	callsInterval, callsLinger = 500 * time.Millisecond, 1200 * time.Millisecond
)

// Matches may be used by any goroutine.
type Matches struct {
	house *house.House
	tv    *tv.TV
	games *games.Games

	mutex   sync.Mutex
	referee *referee.Referee
}

// New adds linked play to a hub.
func New(h *house.House, screens *tv.TV, played *games.Games) *Matches {
	m := &Matches{house: h, tv: screens, games: played}
	m.referee = referee.New(m.send, engine.Random(rand.Uint64()))
	gate.Hear(h.Gate, m.hearStatus)
	gate.Hear(h.Gate, m.hearButtons)
	h.Workers = append(h.Workers, m.run)
	return m
}

func (m *Matches) send(to wire.CabinetID, message wire.Message) {
	if !m.house.Leads() {
		return
	}
	if f, ok := message.(wire.LinkFrames); ok && f.Verdict == wire.Disagreed {
		m.house.Log.Error("a linked match is called off, since its cabinets' digests differ", "cabinet", to)
	}
	m.house.Gate.Tell(to, message)
}

func (m *Matches) hearStatus(from wire.CabinetID, status wire.LinkStatus) {
	if !m.house.Leads() {
		status.Entry = wire.LinkEntry{}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.referee.Status(from, status)
}

func (m *Matches) hearButtons(from wire.CabinetID, buttons wire.LinkButtons) {
	if !m.house.Leads() {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.referee.Buttons(from, &buttons)
}

func (m *Matches) run(ctx context.Context) {
	if heard, err := m.house.Backbone.Subscribe(callsSubject, m.announce); err != nil {
		m.house.Log.Error("the TV will not announce calls", "error", err)
	} else {
		defer func() { _ = heard.Unsubscribe() }()
	}
	interval, ticked, told := referee.LongestTick, time.Now(), time.Time{}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		now := time.Now()
		calls, wanted := m.tick(now.Sub(ticked))
		if ticked = now; wanted != interval {
			interval = wanted
			ticker.Reset(interval)
		}
		if len(calls) > 0 && now.Sub(told) >= callsInterval {
			told = now
			data, _ := json.Marshal(calls)                   // they hold only numbers and strings
			_ = m.house.Backbone.Publish(callsSubject, data) // the next will do
		}
	}
}

// tick returns the open calls, and when the next is due.
func (m *Matches) tick(elapsed time.Duration) ([]wire.LinkCall, time.Duration) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.referee.Tick(elapsed); m.referee.Busy() {
		return m.referee.Calls(), pacer.TickLength
	}
	return nil, referee.LongestTick
}

func (m *Matches) announce(heard *nats.Msg) {
	var calls []wire.LinkCall
	if json.Unmarshal(heard.Data, &calls) != nil {
		return
	}
	for _, call := range calls {
		var names []string
		for _, player := range call.Players {
			names = append(names, m.games.ShownName(player.Name))
		}
		m.tv.Announce("call "+call.Offer.Mode, text.New("unlinked.call",
			text.Word("mode", strings.ToUpper(call.Offer.Mode)), text.Word("names", strings.Join(names, ", ")),
			text.Number("seconds", model.SecondsLeft(call.TicksLeft)),
		), callsLinger)
	}
}

// WhyNot says what keeps a cabinet that is in reach from being matched, or has spoiled a match of its own lately.
func (m *Matches) WhyNot(id wire.CabinetID) (reasons []text.Message) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, o := range m.referee.Obstacles(id) {
		reasons = append(reasons, word(o))
	}
	return reasons
}

func word(o referee.Obstacle) text.Message {
	switch mode := text.Word("mode", o.Mode); o.Kind {
	case referee.OlderVersion:
		return text.New("unlinked.older")
	case referee.NewerVersion:
		return text.New("unlinked.newer")
	case referee.OtherRules:
		return text.New("unlinked.rules", mode, text.Word("cabinet", o.Other))
	case referee.Resting:
		return text.New("unlinked.resting", text.Count(int(o.Left/time.Minute)+1))
	default:
		return text.New("unlinked.disagreed", mode)
	}
}
