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
	// Battle is one round between Setup.Sides wells, won by the last one standing.
	Battle
)

const (
	// MaxSides is the most wells in a match.
	MaxSides = 8
	// Stages is the number of opponents on a ladder.
	Stages = 5
	// IntervalTicks is the pause after each round but the last.
	IntervalTicks = 150
	// maxDraws ends a contest that nobody is playing.
	maxDraws = 3
)

// Side is one of a match's wells, counted from 0.
type Side int

// Nobody is the winner of a draw.
const Nobody Side = -1

// Setup is all that a match depends on, apart from the buttons.
type Setup struct {
	Rules  Rules
	Seed   uint64
	Level  int
	Format Format
	// Sides is the number of wells in a Battle, from 1 to MaxSides. The other formats ignore it.
	Sides int
	// Handling is each side's.
	Handling [MaxSides]Handling
	// Handicap is each side's. A Solo match ignores it.
	Handicap [MaxSides]Handicap
	// SamePieces is as in Start. The sides of one match get the same pieces without it.
	SamePieces bool
	// AttackDelay is the ticks that an attack takes in a Battle or a Duel, up to MaxAttackDelay. With 0 it takes
	// AttackTicks in a Battle, and none in a Duel. A Duel that has a delay can also be resigned.
	AttackDelay int
}

// SetupFor is the match that one or two players get under these rules, but for its seed and level.
func (r *Rules) SetupFor(players int) Setup {
	switch {
	case r.Versus == nil:
		return Setup{Rules: *r}
	case r.Versus.Wells > 0:
		return Setup{Rules: *r, Format: Battle, Sides: max(r.Versus.Wells, players)}
	case players > 1:
		return Setup{Rules: *r, Format: Duel}
	default:
		return Setup{Rules: *r, Format: Ladder}
	}
}

// sides is the number of wells. A Battle's count out of range is taken as the nearest.
func (s *Setup) sides() Side {
	switch s.Format {
	case Solo:
		return 1
	case Battle:
		return Side(min(max(s.Sides, 1), MaxSides))
	default:
		return 2
	}
}

// contender is one side of a match.
type contender struct {
	game Game
	// earlier is the totals of finished rounds.
	earlier Stats
	wins    int
}

// Match is a whole play, from the countdown to the result. Every format but Solo needs Rules.Versus.
type Match struct {
	setup Setup
	// pair is sides 0 and 1, held by value so that a copy of a match of two plays on independently.
	pair [2]contender
	// others and battle are nil except in a Battle.
	others []contender
	battle *battle
	// underway is nil if attacks land at once. Like those two, it is shared by a copy.
	underway underway
	seeds    Random

	steps, round, draws int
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
	if setup.Format == Battle {
		m.others = make([]contender, max(int(m.Sides())-len(m.pair), 0))
		m.battle = newBattle(m.Sides())
	}
	if delay := setup.attackDelay(); delay > 0 {
		m.underway = make(underway, delay)
	}
	geometry := NewGeometry(setup.Rules.System, setup.Rules.Height)
	for side := range Side(len(m.pair) + len(m.others)) {
		*m.Game(side) = Game{rules: &m.setup.Rules, geometry: geometry}
	}
	m.beginRound()
	return m
}

func (m *Match) contender(side Side) *contender {
	if int(side) < len(m.pair) {
		return &m.pair[side]
	}
	return &m.others[int(side)-len(m.pair)]
}

func (m *Match) beginRound() {
	start := Start{Seed: m.seeds.Next(), Level: m.setup.Level, Countdown: ReadyTicks, SamePieces: m.setup.SamePieces}
	for side := range m.Sides() {
		m.contender(side).earlier = m.Total(side)
		start.Handling = m.setup.Handling[side]
		m.Game(side).begin(start)
		if m.setup.Format != Solo {
			m.Game(side).handicap = min(m.setup.Handicap[side], MaxHandicap)
		}
	}
	m.round++
	m.winner = Nobody
}

// Step plays one tick, with the buttons held on sides 0 and 1.
func (m *Match) Step(buttons [2]Buttons) { m.StepAll(buttons[:]) }

// StepAll plays one tick, with the buttons held on each side. A side past the end of the slice holds none.
func (m *Match) StepAll(held []Buttons) {
	var buttons [MaxSides]Buttons
	copy(buttons[:], held)
	m.steps++
	for side := range m.Sides() {
		m.Game(side).report = Report{}
	}
	switch {
	case m.over:
		if buttons[0].Has(Continue) && m.CanContinue() {
			m.resume()
		}
	case m.resigned(&buttons):
	case m.interval > 0:
		m.interval--
		if m.interval == 0 {
			m.afterInterval()
		}
	case m.setup.Format == Solo:
		m.Game(0).Step(buttons[0])
		m.over = m.Game(0).Over()
	case m.setup.Format == Battle:
		m.stepBattle(&buttons)
	default:
		m.stepPair(&buttons)
	}
}

// stepPair steps both wells before either hears from the other, so that neither gains from going first.
func (m *Match) stepPair(buttons *[MaxSides]Buttons) {
	a, b := m.Game(0), m.Game(1)
	a.Step(buttons[0])
	b.Step(buttons[1])
	if m.underway != nil {
		m.tradeAttacks(m.Sides())
	} else {
		a.receive(b.report.Lock.Sent, 1)
		b.receive(a.report.Lock.Sent, 0)
	}
	if a.Over() || b.Over() {
		clear(m.underway)
		m.endRound(m.roundWinner())
	}
}

// roundWinner judges a round that has ended for either side. Topping out together is a draw, whatever was sent.
func (m *Match) roundWinner() Side {
	a, b := m.Game(0), m.Game(1)
	if a.phase == b.phase && (a.phase == ToppedOut || m.setup.Rules.revision() < secondRevision) {
		return Nobody
	}
	return ahead(compareResults(a, b))
}

// ahead is side 0 for a positive lead, side 1 for a negative one, and otherwise Nobody.
func ahead(lead int) Side {
	switch {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	default:
		return Nobody
	}
}

func (m *Match) endRound(winner Side) {
	m.winner = winner
	if winner == Nobody {
		m.draws++
	} else {
		m.contender(winner).wins++
	}
	if !m.decided() {
		m.interval = IntervalTicks
		return
	}
	m.winner = ahead(m.Wins(0) - m.Wins(1))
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
	return max(m.Wins(0), m.Wins(1)) >= m.WinsNeeded() || m.draws >= maxDraws
}

func (m *Match) afterInterval() {
	if m.decided() {
		m.pair[0].wins, m.pair[1].wins, m.draws, m.round = 0, 0, 0, 0
	}
	m.beginRound()
}

// resume is a continue: the same game with an empty well, or the same opponent again.
func (m *Match) resume() {
	m.over = false
	m.continues++
	if m.setup.Format == Solo {
		m.Game(0).revive()
	} else {
		m.afterInterval()
	}
}
