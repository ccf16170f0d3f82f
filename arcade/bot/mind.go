package bot

import (
	"bitfall/arcade/bot/internal/plan"
	"bitfall/arcade/bot/internal/route"
	"bitfall/arcade/engine"
)

const (
	// nodesPerTick is the thought that one tick allows. A node is a board valued, or a tick of play tried.
	nodesPerTick = 5000
	// nodesPerPiece is about what trying one piece everywhere on one board takes.
	nodesPerPiece = 38
	// quickTicks is the wait that thought may cost when there is no delay to hide it in.
	quickTicks = 2
	// longThought is the most ticks of a delay that are spent thinking before the hand gets to work.
	longThought = 8
	// fewPieces is the most known pieces with which a guess at the next is worth its cost.
	fewPieces = 3
)

// mind makes one decision at a time.
type mind struct {
	talent talent
	random engine.Random
	// character bends the search to a Style, and is nil for Plain. thought is the nodes that one tick allows.
	character character
	thought   int

	geometry *engine.Geometry
	routes   route.Search
	search   plan.Search

	// due is the game as it will be when the decision is due.
	due   engine.Game
	queue [1 + engine.MaxPreviews]engine.Kind
	known int
	odds  plan.Odds
	tally plan.Tally
	moves [route.MaxOptions]plan.Move

	// nodesLeft is all the thought that remains before the decision.
	nodesLeft int
	searching bool
	// provisional marks a decision made only to prepare the entry, before the next piece shows.
	provisional bool
}

// tooSoon reports whether thought should wait for the piece to enter, or at least to be near.
func (m *mind) tooSoon(g *engine.Game) bool {
	if g.Phase() == engine.Falling {
		return false
	}
	// The holes of rows that are still to come up cannot be seen.
	if g.Phase() == engine.Clearing && g.DigRowsDue() > 0 {
		return true
	}
	rules := g.Rules()
	// One preview shows only the piece itself. Acting on that pays only if it is too late afterwards.
	mustPrepare := m.talent.early && m.gravity(g).Instant
	if rules.Previews == 0 || rules.Previews == 1 && !mustPrepare {
		return true
	}
	return g.TicksToEntry() > longThought+m.preparation(g)
}

// preparation is the ticks before an entry that the hand can use.
func (m *mind) preparation(g *engine.Game) int {
	const longestCharge = 20
	delay, _ := g.AutoRepeat()
	return min(delay, longestCharge) + int(m.talent.gap)
}

// highUp reports whether a sonic drop and then a press of Down would be quicker than Down alone.
func (m *mind) highUp(g *engine.Game) bool {
	piece, _ := g.Piece()
	rows, speed := int64(piece.Y-g.Geometry().Dropped(g.Field(), piece).Y), g.Pace().Speed
	return rows > int64(m.talent.gap)*max(speed.Rows/speed.Ticks, 1)
}

// shouldFillHold reports whether hold is empty with no preview to weigh it by.
// A spare piece is then always worth having.
func (m *mind) shouldFillHold(g *engine.Game) bool {
	_, storing := g.Stored()
	return m.talent.holds && g.CanHold() && !storing && g.Rules().Previews == 0
}

// begin starts a decision, and returns the ticks for which the hand must wait for it.
func (m *mind) begin(g *engine.Game, hand route.Hand) (wait int) {
	if m.geometry != g.Geometry() {
		m.geometry = g.Geometry()
		m.routes.Prepare(m.geometry, g.Field().Ceiling())
		m.search.Finder.Prepare(m.geometry, g.Field().Ceiling())
	}
	wait = m.affordableWait(g, m.wantedWait(g))
	m.due = *g
	for range wait {
		m.due.Step(0)
		hand.Move(0)
	}
	m.readQueue(g)
	m.odds = m.nextOdds(g)
	_, storing := g.Stored()
	m.routes.Begin(&m.due, hand, route.Manner{
		Swap:  m.talent.holds && g.CanHold() && (storing || m.known > 1),
		Early: m.talent.early, Tuck: m.talent.tucks,
	})
	m.nodesLeft, m.searching = (wait+1)*m.thought, false
	m.provisional = g.Phase() != engine.Falling && g.Rules().Previews == 1
	return wait
}

func (m *mind) wantedWait(g *engine.Game) int {
	rules, wait := g.Rules(), quickTicks
	switch {
	case g.Phase() != engine.Falling:
		wait = max(wait, g.TicksToEntry()-m.preparation(g))
	case rules.Previews <= 1:
		wait = 0
	}
	if pause := m.talent.pause; pause > 0 {
		wait += pause/2 + m.random.Below(pause+1)
	}
	return wait
}

// affordableWait cuts a wait short where the piece would be lost to gravity or to its lock delay.
func (m *mind) affordableWait(g *engine.Game, wanted int) int {
	const spareRows = 2
	m.due = *g
	lowest := int8(g.Rules().Height - 1 - spareRows)
	for wait := range wanted {
		m.due.Step(0)
		if m.due.Over() || m.due.Report().Signals.Has(engine.Locked) {
			return wait
		}
		if piece, falling := m.due.Piece(); falling {
			if rested, limit := m.due.LockTimer(); rested > limit/3 || limit == 0 && piece.Y < lowest {
				return wait
			}
		}
	}
	return wanted
}

func (m *mind) readQueue(g *engine.Game) {
	m.known = 0
	if piece, falling := g.Piece(); falling {
		m.queue[0], m.known = piece.Kind, 1
	}
	m.known += copy(m.queue[m.known:], g.Previews())
	m.known = min(m.known, m.talent.pieces)
}

// think does one tick's share of the work.
func (m *mind) think() {
	nodes := m.thought
	m.nodesLeft -= nodes
	if !m.searching {
		// The search needs its share, even if some slow ways are then never found.
		if m.nodesLeft == 0 {
			nodes -= m.routes.Explore(nodes / 2)
		} else {
			nodes -= m.routes.Explore(nodes)
			if !m.routes.Done() {
				return
			}
		}
		m.beginSearch(m.nodesLeft + nodes)
	}
	if m.searching {
		m.search.Think(nodes)
	}
}

func (m *mind) beginSearch(nodes int) {
	options := m.routes.Options()
	if len(options) == 0 {
		return
	}
	for i, o := range options {
		m.moves[i] = plan.Move{Placement: o.Placement, Swap: o.Swap, Ticks: int32(o.Ticks)}
		if m.talent.blur > 0 {
			m.moves[i].Bias = int32(m.random.Below(m.talent.blur))
		}
	}
	terms := m.terms(&m.due)
	weights := m.weights(m.due.Rules(), &terms)
	if m.character != nil {
		weights, terms.Taste = m.character.bend(&m.due, weights)
	}
	from := position(&m.due)
	m.search.Prepare(&terms, &weights)
	m.search.Begin(&from, m.moves[:len(options)], m.effort(&terms, nodes))
	m.searching = true
}

// effort sizes a search to end within some nodes.
func (m *mind) effort(terms *plan.Terms, nodes int) plan.Effort {
	perPosition := nodesPerPiece
	if terms.Hold {
		perPosition *= 2
	}
	var effort plan.Effort
	// Past a few known pieces, a wider beam is worth more than a guess at the next.
	if m.known <= fewPieces {
		perGuess := engine.Kinds * nodesPerPiece
		effort.Guesses = min(m.talent.guesses, nodes*3/4/perGuess)
		nodes -= effort.Guesses * perGuess
	}
	effort.Width = min(m.talent.width, nodes/(perPosition*max(m.known-1, 1)))
	return effort
}

// decide ends the thought, and returns the buttons that carry it out.
func (m *mind) decide() []engine.Buttons {
	if !m.searching {
		return nil
	}
	options := m.routes.Options()
	choice := &options[m.search.Best()]
	if m.talent.slips > 0 && m.random.Below(1000) < m.talent.slips {
		choice = columnWide(options, choice)
	}
	return m.routes.Script(choice)
}

// columnWide is the quickest option that misses the intended one by a column.
func columnWide(options []route.Option, intended *route.Option) *route.Option {
	for i := range options {
		o := &options[i]
		miss := o.Placement.X - intended.Placement.X
		if o.Swap == intended.Swap && o.Placement.Orientation == intended.Placement.Orientation && miss*miss == 1 {
			return o
		}
	}
	return intended
}
