package cabinets

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/internal/wire"
)

const (
	presenceSubject = "bitfall.hubs.presence"
	// A hub counts its connections, and tells the others, at each round. One that is silent for hubSilence is gone.
	round, hubSilence = time.Second, 5 * time.Second
)

// attendance is what a hub tells the others: all of its cabinets or, with Adds, some more.
type attendance struct {
	Hub   string                       `json:"hub"`
	Adds  bool                         `json:"adds,omitempty"`
	Boots map[wire.CabinetID]wire.Boot `json:"boots"`
	heard time.Time
}

// A sighting has no boot if the cabinet is away, and then says when this hub last knew it to be online.
type sighting struct {
	boot wire.Boot
	// local says that it is connected to this hub.
	local bool
	at    time.Time
}

// presence is who is online, at this hub and at the others.
type presence struct {
	house *house.House
	hub   string

	mutex sync.Mutex
	local map[wire.CabinetID]wire.Boot
	// fresh have been welcomed since the last count began, and so may be missing from it.
	fresh  map[wire.CabinetID]bool
	others map[string]attendance
	last   map[wire.CabinetID]time.Time
}

func newPresence(h *house.House) *presence {
	return &presence{
		house: h, hub: rand.Text(), local: map[wire.CabinetID]wire.Boot{}, fresh: map[wire.CabinetID]bool{},
		others: map[string]attendance{}, last: map[wire.CabinetID]time.Time{},
	}
}

func (p *presence) of(id wire.CabinetID) sighting {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if boot := p.local[id]; boot != "" {
		return sighting{boot, true, p.house.Now()}
	}
	for _, other := range p.others {
		if boot := other.Boots[id]; boot != "" {
			return sighting{boot, false, p.house.Now()}
		}
	}
	return sighting{at: p.last[id]}
}

// rivals are the other boots that may be online with a cabinet's key.
func (p *presence) rivals(id wire.CabinetID, boot wire.Boot) (rivals []wire.Boot) {
	p.mutex.Lock()
	local := p.local[id]
	for _, other := range p.others {
		rivals = append(rivals, other.Boots[id])
	}
	p.mutex.Unlock()
	// With one connection here, which is the asker's, the boot before it has gone.
	if local != "" && local != boot && p.house.Gate.Connections(id)[id] > 1 {
		rivals = append(rivals, local)
	}
	return slices.DeleteFunc(rivals, func(rival wire.Boot) bool { return rival == "" || rival == boot })
}

func (p *presence) arrive(id wire.CabinetID, boot wire.Boot) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.local[id], p.fresh[id] = boot, true
	p.tell(attendance{Adds: true, Boots: map[wire.CabinetID]wire.Boot{id: boot}})
}

// tell is called with the mutex held, so that the others hear things in order.
func (p *presence) tell(a attendance) {
	a.Hub = p.hub
	if data, err := json.Marshal(a); err == nil {
		_ = p.house.Backbone.Publish(presenceSubject, data) // the next round says it again
	}
}

func (p *presence) hear(m *nats.Msg) {
	a := attendance{Boots: map[wire.CabinetID]wire.Boot{}, heard: time.Now()}
	if json.Unmarshal(m.Data, &a) != nil || a.Hub == p.hub || a.Boots == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if known, ok := p.others[a.Hub]; ok && a.Adds {
		maps.Copy(known.Boots, a.Boots)
	} else {
		p.others[a.Hub] = a
	}
}

// keep is a worker.
func (p *presence) keep(ctx context.Context) {
	if hearing, err := p.house.Backbone.Subscribe(presenceSubject, p.hear); err == nil {
		defer func() { _ = hearing.Unsubscribe() }() // fails only if the backbone has closed
	} else {
		p.house.Log.Error("cabinets at other hubs will show as offline", "error", err)
	}
	file := onlineFile{dir: p.house.Dir, log: p.house.Log}
	defer file.close()
	rounds := time.NewTicker(round)
	defer rounds.Stop()
	for {
		file.write(p.count())
		select {
		case <-ctx.Done():
			return
		case <-rounds.C:
		}
	}
}

// count forgets the cabinets and hubs that have gone, and returns who is online, in order.
func (p *presence) count() []wire.CabinetID {
	p.mutex.Lock()
	clear(p.fresh)
	p.mutex.Unlock()
	connected := p.house.Gate.Connections("")

	p.mutex.Lock()
	defer p.mutex.Unlock()
	maps.DeleteFunc(p.local, func(id wire.CabinetID, _ wire.Boot) bool { return connected[id] == 0 && !p.fresh[id] })
	maps.DeleteFunc(p.others, func(_ string, a attendance) bool { return time.Since(a.heard) > hubSilence })
	p.tell(attendance{Boots: p.local})
	online := slices.Collect(maps.Keys(p.local))
	for _, other := range p.others {
		online = slices.AppendSeq(online, maps.Keys(other.Boots))
	}
	now := p.house.Now()
	for _, id := range online {
		p.last[id] = now
	}
	slices.Sort(online)
	return slices.Compact(online)
}
