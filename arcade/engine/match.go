package engine

// Format says who plays a match.
type Format uint8

// The formats.
const (
	// Solo is one well and one round.
	Solo Format = iota
	// Duel is two wells, for the best of some rounds.
	Duel
	// Ladder is side 0 against a run of opponents on side 1, until it loses to one.
	Ladder
)

const (
	// Stages is the number of opponents on a ladder.
	Stages = 5
	// IntervalTicks is the pause after each round but the last.
	IntervalTicks = 150
	// maxDraws ends a contest that nobody is playing.
	maxDraws = 3
)

// Side is one of a match's two wells, 0 or 1.
type Side int

// Nobody is the winner of a draw.
const Nobody Side = -1

// Setup is all that a match depends on, apart from the buttons.
type Setup struct {
	Rules  Rules
	Seed   uint64
	Level  int
	Format Format
}

// Match is a whole play, from the countdown to the result. Duel and Ladder need Rules.Versus.
type Match struct {
	setup Setup
	games [2]Game
	seeds Random
	// earlier is the totals of finished rounds.
	earlier [2]Stats

	steps, round, draws int
	wins                [2]int
	interval            int
	over                bool
	// winner won the last round or, once the match is over, the match.
	winner Side

	beaten, beatenTick int
	continues          int
}

// NewMatch begins a match, with its countdown.
func NewMatch(setup Setup) *Match {
	m := &Match{setup: setup, seeds: Random(setup.Seed)}
	geometry := NewGeometry(setup.Rules.System, setup.Rules.Height)
	for side := range m.games {
		m.games[side] = Game{rules: &m.setup.Rules, geometry: geometry}
	}
	m.beginRound()
	return m
}

func (m *Match) beginRound() {
	start := Start{Seed: m.seeds.Next(), Level: m.setup.Level, Countdown: ReadyTicks}
	for side := range m.Sides() {
		m.earlier[side] = m.Total(side)
		m.games[side].begin(start)
	}
	m.round++
	m.winner = Nobody
}

// Step plays one tick, with the buttons held on each side.
func (m *Match) Step(buttons [2]Buttons) {
	m.steps++
	for side := range m.games {
		m.games[side].report = Report{}
	}
	switch {
	case m.over:
		if buttons[0].Has(Continue) && m.CanContinue() {
			m.resume()
		}
	case m.interval > 0:
		if m.interval--; m.interval == 0 {
			m.afterInterval()
		}
	case m.setup.Format == Solo:
		m.games[0].Step(buttons[0])
		m.over = m.games[0].Over()
	default:
		m.fight(buttons)
	}
}

// fight steps both wells before either hears from the other, so that neither gains from going first.
func (m *Match) fight(buttons [2]Buttons) {
	a, b := &m.games[0], &m.games[1]
	a.Step(buttons[0])
	b.Step(buttons[1])
	a.incoming.add(b.report.Lock.Sent)
	b.incoming.add(a.report.Lock.Sent)
	switch {
	case !a.Over() && !b.Over():
	case a.phase == b.phase:
		m.draws++
		m.endRound(Nobody)
	case a.phase == Completed || b.phase == ToppedOut:
		m.endRound(0)
	default:
		m.endRound(1)
	}
}

func (m *Match) endRound(winner Side) {
	m.winner = winner
	if winner != Nobody {
		m.wins[winner]++
	}
	if !m.decided() {
		m.interval = IntervalTicks
		return
	}
	m.winner = m.leader()
	if m.setup.Format == Ladder && m.winner == 0 {
		m.beaten, m.beatenTick = m.beaten+1, m.Total(0).Ticks
		if m.beaten < Stages {
			m.interval = IntervalTicks
			return
		}
	}
	m.over = true
}

// decided reports whether the contest with the present opponent is at an end.
func (m *Match) decided() bool {
	return max(m.wins[0], m.wins[1]) >= m.WinsNeeded() || m.draws >= maxDraws
}

func (m *Match) leader() Side {
	switch {
	case m.wins[0] > m.wins[1]:
		return 0
	case m.wins[1] > m.wins[0]:
		return 1
	default:
		return Nobody
	}
}

func (m *Match) afterInterval() {
	if m.decided() {
		m.wins, m.draws, m.round = [2]int{}, 0, 0
	}
	m.beginRound()
}

// resume is a continue: the same game with an empty well, or the same opponent again.
func (m *Match) resume() {
	m.over = false
	m.continues++
	if m.setup.Format == Solo {
		m.games[0].revive()
	} else {
		m.afterInterval()
	}
}
