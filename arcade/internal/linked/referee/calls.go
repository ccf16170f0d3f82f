package referee

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/wire"
)

// call is a match that is gathering its players or, once it has a start, the record of who they were.
type call struct {
	id    wire.MatchID
	offer wire.LinkOffer
	level int
	ends  time.Duration
	// entrants are in the order in which they came. version counts the changes to them.
	entrants []entrant
	version  int
	start    *wire.LinkStart
}

type entrant struct {
	*cabinet
	players []wire.LinkPlayer
}

func (c *cabinet) calling() bool { return c.call != nil && c.call.start == nil }

// free reports whether a cabinet could answer a call for one of its offers.
func (c *cabinet) free() bool { return c.status.Free && !c.barred && !c.calling() }

func (c *call) room() int {
	room := c.offer.Wells
	for _, e := range c.entrants {
		room -= len(e.players)
	}
	return room
}

// enter follows a cabinet's entry, which it repeats until it has its answer.
func (r *Referee) enter(c *cabinet, entry wire.LinkEntry) {
	if entry.Ticket != c.entry.Ticket || c.barred {
		r.leave(c)
		if entry.Ticket != 0 && !c.barred {
			c.call = r.callFor(entry)
			c.call.entrants = append(c.call.entrants, entrant{cabinet: c})
		}
	}
	c.entry = entry
	if !c.calling() {
		return
	}
	e := &c.call.entrants[slices.IndexFunc(c.call.entrants, func(e entrant) bool { return e.cabinet == c })]
	if players := entry.Players[:entry.Count]; len(players)-len(e.players) <= c.call.room() &&
		!slices.Equal(players, e.players) {
		e.players = players
		c.call.version++
	}
}

func (r *Referee) callFor(entry wire.LinkEntry) *call {
	for _, open := range r.calls {
		if open.offer == entry.Offer && open.room() >= entry.Count {
			return open
		}
	}
	opened := &call{id: wire.MatchID(r.seeds.Next()), offer: entry.Offer, level: entry.Level, ends: r.now + CallLength}
	r.calls = append(r.calls, opened)
	return opened
}

func (r *Referee) leave(c *cabinet) {
	if c.calling() {
		c.call.entrants = slices.DeleteFunc(c.call.entrants, func(e entrant) bool { return e.cabinet == c })
		c.call.version++
	}
	c.call, r.changed = nil, true
}

// closeCalls ends each call that is full, due, hurried, or past being answered.
func (r *Referee) closeCalls() {
	r.calls = slices.DeleteFunc(r.calls, func(c *call) bool {
		couldAnswer := func(other *cabinet) bool { return other.free() && slices.Contains(other.status.Offers, c.offer) }
		due := len(c.entrants) == 0 || r.now >= c.ends || c.room() == 0 || c.entrants[0].entry.Hurry
		switch {
		case len(c.entrants) == 1 && (due || !slices.ContainsFunc(r.cabinets, couldAnswer)):
			r.leave(c.entrants[0].cabinet)
		case !due:
			return false
		case len(c.entrants) > 1:
			c.start = &wire.LinkStart{Seed: r.seeds.Next(), Level: c.level, AttackDelay: AttackDelay}
			c.version++
			r.matches = append(r.matches, newMatch(c, r.now))
		}
		r.changed = true
		return true
	})
}

// Calls are those that are open, the oldest first.
func (r *Referee) Calls() (open []wire.LinkCall) {
	for _, c := range r.calls {
		open = append(open, *r.describe(c))
	}
	return open
}

func (r *Referee) describe(c *call) *wire.LinkCall {
	left := max(c.ends-r.now, 0) * engine.TicksPerSecond / time.Second
	described := &wire.LinkCall{Match: c.id, Offer: c.offer, TicksLeft: int(left)}
	for _, e := range c.entrants {
		for _, player := range e.players {
			player.Name = distinct(player.Name, described.Players)
			described.Players = append(described.Players, player)
		}
	}
	return described
}

// distinct numbers a name that is empty or taken. The number comes first, since a small well shows only the beginning.
func distinct(name string, earlier []wire.LinkPlayer) string {
	if name != "" && !slices.ContainsFunc(earlier, func(p wire.LinkPlayer) bool { return p.Name == name }) {
		return name
	}
	numbered := []rune(strconv.Itoa(len(earlier)+1) + " " + cmp.Or(name, "?"))
	return string(numbered[:min(len(numbered), wire.MaxLinkName)])
}

// news is all that makes one of a cabinet's boards differ from another, but for the time left.
type news struct {
	// answerable has a bit for each of its offers.
	answerable uint64
	ticket     wire.LinkTicket
	call       *call
	version    int
}

func (r *Referee) sendBoards() {
	willing := map[wire.LinkOffer]int{}
	for _, c := range r.cabinets {
		for _, offer := range c.willingFor() {
			willing[offer]++
		}
	}
	for _, c := range r.cabinets {
		if latest := r.newsFor(c, willing); c.asked || latest != c.told {
			c.told, c.asked = latest, false
			r.send(c.id, r.board(c, latest))
		}
	}
}

// willingFor lists the offers for which a cabinet is calling, or could answer.
func (c *cabinet) willingFor() []wire.LinkOffer {
	switch {
	case c.calling():
		return []wire.LinkOffer{c.call.offer}
	case c.free():
		return c.status.Offers
	default:
		return nil
	}
}

func (r *Referee) newsFor(c *cabinet, willing map[wire.LinkOffer]int) news {
	latest := news{ticket: c.entry.Ticket, call: c.call}
	if c.barred {
		return latest
	}
	for i, offer := range c.status.Offers {
		others := willing[offer]
		if slices.Contains(c.willingFor(), offer) {
			others--
		}
		if others > 0 {
			latest.answerable |= 1 << i
		}
	}
	for _, open := range r.calls {
		if latest.call == nil && c.free() && slices.Contains(c.status.Offers, open.offer) {
			latest.call = open
		}
	}
	if latest.call != nil {
		latest.version = latest.call.version
	}
	return latest
}

func (r *Referee) board(c *cabinet, latest news) wire.LinkBoard {
	board := wire.LinkBoard{Ticket: latest.ticket}
	for i, offer := range c.status.Offers {
		if latest.answerable&(1<<i) != 0 {
			board.Answerable = append(board.Answerable, offer.Mode)
		}
	}
	if latest.call == nil {
		return board
	}
	board.Call = r.describe(latest.call)
	first := 0
	for _, e := range latest.call.entrants {
		if e.cabinet == c {
			board.First, board.Own, board.Start = first, len(e.players), latest.call.start
		}
		first += len(e.players)
	}
	return board
}
