package linked

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/replay"
)

const (
	// After hubSilence without a frame, a game is called off. One that is over waits longer for the rest of its replay.
	hubSilence, followingSilence = 3 * second, 30 * second
	// spareFrames are kept in hand, so that jitter does not make the rivals stutter.
	spareFrames = 6
	ringFrames  = 2 * wire.LinkWindow
)

// Match is one cabinet's copy of a linked match, with the sides turned so that its own players come first.
//
// The agreed match moves only by the hub's frames, and so is the same everywhere. The cabinet's own wells run ahead of
// it in an engine.Lead, by the buttons of this very tick.
type Match struct {
	id     wire.MatchID
	agreed *runner.Runner
	lead   *engine.Lead
	// first is the hub's number for side 0. own counts this cabinet's players, and people everybody's.
	first, own, people engine.Side
	guests             [engine.MaxSides]string

	// frames is a ring of the hub's frames, in the hub's order of sides. received counts them.
	frames   [ringFrames][engine.MaxSides]engine.Buttons
	received int
	// held is a ring of this cabinet's buttons, and made counts them. last says that there will be no more.
	held [wire.LinkWindow][wire.LinkSeats]engine.Buttons
	made int
	last bool

	// digest sums up every tick so far, and checkedDigest was its value at check number checked.
	digest, checkedDigest uint64
	checked, passed       int
	// placedAt is the check that covers each own side's result, or 0.
	placedAt [wire.LinkSeats]int
	resigned [engine.MaxSides]bool
	ended    bool
	verdict  wire.Verdict

	now, heardAt, waited int
	pace                 pace
}

func newMatch(rules *engine.Rules, board *wire.LinkBoard) *Match {
	players, start := board.Call.Players, board.Start
	m := &Match{
		id: board.Call.Match, first: engine.Side(board.First), own: engine.Side(board.Own),
		people: engine.Side(len(players)), pace: newPace(),
	}
	setup := rules.SetupFor(len(players))
	setup.Seed, setup.Level, setup.AttackDelay = start.Seed, start.Level, start.AttackDelay
	wells := max(setup.Sides, len(players))
	var people []runner.Controller
	for number, player := range players {
		side := (number - board.First + wells) % wells
		setup.Handling[side], setup.Handicap[side] = player.Handling, player.Handicap
		if side >= board.Own {
			m.guests[side] = player.Name
		}
		people = append(people, framed{m, number})
	}
	all := runner.WithRivals(&setup, people...)
	m.agreed = runner.Record(setup, slices.Concat(all[board.First:], all[:board.First])...)
	m.lead = engine.NewLead(m.agreed.Match(), m.own)
	return m
}

// framed plays a person's side from the hub's frames.
type framed struct {
	match  *Match
	number int
}

// Buttons implements runner.Controller. The match is stepped only when the frame is there.
func (f framed) Buttons(m *engine.Match, side engine.Side) (engine.Buttons, bool) {
	held := f.match.frames[m.Steps()%ringFrames][f.number]
	f.match.resigned[side] = f.match.resigned[side] || held.Has(engine.Resign)
	return held, true
}

// Shown is the match as the players see it.
func (m *Match) Shown() *engine.Match { return m.lead.Match() }

// Guests names the people at other cabinets, by side.
func (m *Match) Guests() [engine.MaxSides]string { return m.guests }

// Resigned reports whether the hub has taken a side out, because its cabinet fell silent.
func (m *Match) Resigned(side engine.Side) bool { return m.resigned[side] }

// Encode is the replay of all that is agreed so far.
func (m *Match) Encode(info replay.Info) []byte {
	info.Guests = m.guests
	return m.agreed.Encode(info)
}

// Length is the ticks that are agreed so far.
func (m *Match) Length() int { return m.agreed.Match().Steps() }

// Waited is the ticks for which the cabinet's own wells have now stood still, for want of frames.
func (m *Match) Waited() int { return m.waited }

// Whole reports whether the match was followed to its end: until it was over, or only the CPU was left in it.
func (m *Match) Whole() bool { return m.ended && m.verdict != wire.Disagreed }

// Closed reports whether nothing more will happen.
func (m *Match) Closed() bool { return m.verdict != wire.InPlay || m.ended && m.passed >= m.checked }

// Result reports whether an own side's game is at an end. The verdict is InPlay if it has a place, which then
// stands for good, and otherwise says why it was called off.
func (m *Match) Result(side engine.Side) (verdict wire.Verdict, final bool) {
	// Without the hub no digest can be compared, but every frame that led to the place was the hub's.
	unchecked := m.verdict == wire.CutOff || m.verdict == wire.HubLost || m.now-m.heardAt > hubSilence
	if at := m.placedAt[side]; at > 0 && (m.passed >= at || unchecked) {
		return wire.InPlay, true
	}
	return m.verdict, m.verdict != wire.InPlay
}

// Leave gives the match up. The other cabinets will find this one silent.
func (m *Match) Leave() { m.close(wire.CutOff) }

func (m *Match) close(verdict wire.Verdict) {
	if !m.Closed() {
		m.verdict = verdict
		m.lead.Rejoin()
	}
}

func (m *Match) receive(f *wire.LinkFrames) {
	if f.Match != m.id || m.Closed() {
		return
	}
	m.heardAt, m.passed = m.now, max(m.passed, int(f.Agreed))
	if f.Verdict != wire.InPlay {
		m.close(f.Verdict)
		return
	}
	from := int(f.From)
	for ; m.received >= from && m.received < min(from+int(f.Count), m.Length()+ringFrames); m.received++ {
		m.frames[m.received%ringFrames] = f.Held[m.received-from]
	}
	// The stamp was made at the end of a tick, and this is the start of one.
	m.pace.hear(m.now+1-int(f.Echo), int(f.Front)-m.made)
}

// Step plays a tick with what this cabinet's players hold, and reports whether Shown has moved.
func (m *Match) Step(held [wire.LinkSeats]engine.Buttons) bool {
	m.now++
	m.lead.ClearReports()
	patience := followingSilence
	if slices.Contains(m.placedAt[:m.own], 0) {
		patience = hubSilence
	}
	if m.now-m.heardAt > patience {
		m.close(wire.HubLost)
	}
	if m.Closed() || m.ended {
		return false
	}
	m.follow()
	if m.received-m.Length() > spareFrames {
		m.follow()
	}
	if m.last = m.last || m.lead.Done(); m.ended {
		m.waited = 0
		return true
	}
	if !m.lead.CanStep() {
		m.waited++
		return false
	}
	m.waited = 0
	m.stepOwn(held)
	if !m.last && m.lead.CanStep() && m.pace.addsTick(m.Shown(), m.own) {
		m.stepOwn(held)
	}
	return true
}

func (m *Match) stepOwn(held [wire.LinkSeats]engine.Buttons) {
	for side := range m.own {
		// Whoever takes the seat next has no part in this match.
		if held[side] &^= engine.Resign; m.Shown().Game(side).Over() && m.Shown().Setup().Format == engine.Battle {
			held[side] = 0
		}
	}
	m.lead.Step(held[:])
	if !m.last {
		m.held[m.made%wire.LinkWindow] = held
		m.made++
		m.last = m.lead.Done()
	}
}

// follow steps the agreed match, if its next frame has come.
func (m *Match) follow() {
	if m.ended || m.received == m.Length() {
		return
	}
	m.agreed.Step()
	m.lead.Follow()
	match := m.agreed.Match()
	mixer := engine.Random(m.digest ^ uint64(match.HashFrom((match.Sides()-m.first)%match.Sides())))
	m.digest, m.ended = mixer.Next(), true
	check := (match.Steps() + wire.LinkCheckTicks - 1) / wire.LinkCheckTicks
	for side := range match.Sides() {
		switch placed := match.Place(side) > 0; {
		case placed && side < m.own && m.placedAt[side] == 0:
			m.placedAt[side] = check
		case !placed && (side+m.first)%match.Sides() < m.people:
			m.ended = false
		}
	}
	if m.ended || match.Steps()%wire.LinkCheckTicks == 0 {
		m.checked, m.checkedDigest = check, m.digest
	}
}

func (m *Match) report() (b wire.LinkButtons) {
	b.ButtonsHead = wire.ButtonsHead{
		Match: m.id, From: int32(m.received), Count: int32(max(m.made-m.received, 0)), Last: m.last,
		Checked: int32(m.checked), Digest: m.checkedDigest, Stamp: int32(m.now), Travel: int32(m.pace.travel()),
	}
	for tick := range int(b.Count) {
		b.Held[tick] = m.held[(m.received+tick)%wire.LinkWindow]
	}
	return b
}
