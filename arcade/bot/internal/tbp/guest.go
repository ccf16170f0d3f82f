package tbp

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"bitfall/arcade/bot/internal/reach"
	"bitfall/arcade/bot/internal/route"
	"bitfall/arcade/engine"
)

// leastThought is the CPU time that a program gets for a piece, however far it has overdrawn.
const leastThought = time.Millisecond

// Suits says why the protocol cannot describe some rules, or is nil if it can.
func Suits(rules *engine.Rules) error {
	switch {
	case rules.Versus == nil || rules.Versus.Wells > 0:
		return errors.New("it is not a match between two wells")
	case rules.System != engine.Modern || !rules.Hold || !rules.HardDrop || rules.Previews == 0:
		return errors.New("the protocol assumes Modern rules, with hold, hard drop and a preview")
	default:
		return nil
	}
}

// Guest is the hand that plays a program's moves.
type Guest struct {
	// Missed counts legal moves that the hand could not make in time. It made the nearest that it could.
	Missed int

	program *Program
	hand    route.Hand
	routes  route.Search
	finder  reach.Finder

	// chosen is the program's move for the piece in play, or nil before it has been asked.
	chosen *move
	script []engine.Buttons
	// started is whether the program has a position, and informed whether that is still the game's.
	started, informed bool
	// told counts the pieces that it has been shown.
	told int
}

// NewGuest plays for a program that has been greeted, with gap ticks or more between presses.
func NewGuest(p *Program, gap int16) *Guest { return &Guest{program: p, hand: route.Hand{Gap: gap}} }

// Buttons is what the guest holds in the coming tick. The program may think until its CPU time totals the allowance.
// Unless mayDrop is set, a piece waits over its place. An error is a forfeit.
func (u *Guest) Buttons(g *engine.Game, allowance time.Duration, mayDrop bool) (held engine.Buttons, err error) {
	if report := g.Report(); report.Signals.Has(engine.Locked) && u.chosen != nil {
		err = u.settle(&report.Lock)
	}
	if g.Over() {
		u.chosen, u.informed = nil, false
	}
	if g.Phase() == engine.Falling && u.chosen == nil && err == nil {
		err = u.choose(g, allowance)
	}
	switch {
	case u.chosen == nil:
	case len(u.script) > 0:
		held, u.script = u.script[0], u.script[1:]
	case mayDrop && u.hand.CanPress(engine.Drop):
		held = engine.Drop
	}
	u.hand.Move(held)
	return held, err
}

// settle tells the program that its move was made. No message carries any other change, so that takes a new start.
func (u *Guest) settle(lock *engine.Lock) error {
	chosen := u.chosen
	meant, _ := chosen.place()
	made := meant.distance(lock.Cells, lock.Spin) == 0
	if !made {
		u.Missed++
	}
	u.chosen, u.informed = nil, made && lock.Risen == 0
	if !u.informed {
		return nil
	}
	return u.program.send(order{Type: "play", Move: chosen})
}

// inform brings the program up to the piece that has just entered.
func (u *Guest) inform(g *engine.Game) error {
	total := 0
	for _, count := range shown(g) {
		total += count
	}
	var news []any
	switch queue := queueOf(g); {
	case u.informed && total-u.told <= len(queue):
		for _, piece := range queue[len(queue)-(total-u.told):] {
			news = append(news, order{Type: "new_piece", Piece: piece})
		}
	case u.started:
		news = append(news, order{Type: "stop"}, startOf(g))
	default:
		news = append(news, startOf(g))
	}
	u.started, u.informed, u.told = true, true, total
	return u.program.send(news...)
}

func (u *Guest) choose(g *engine.Game, allowance time.Duration) error {
	moves, err := u.ask(g, allowance)
	if err != nil {
		return err
	}
	seen := g.Seen()
	u.routes.Prepare(g.Geometry(), g.Field().Ceiling())
	u.routes.Begin(&seen, u.hand, route.Manner{Swap: g.CanHold(), Tuck: true})
	u.routes.Explore(math.MaxInt)
	u.finder.Prepare(g.Geometry(), g.Field().Ceiling())
	for i := range moves {
		if meant, ok := moves[i].place(); ok && u.legal(g, &meant) {
			u.chosen, u.script = &moves[i], u.scriptTo(g, &meant)
			return nil
		}
	}
	if len(moves) == 0 {
		return errors.New("it suggested no move")
	}
	return fmt.Errorf("it suggested no legal move for piece %d; its first was %v", g.Stats().Pieces+1, &moves[0])
}

func (u *Guest) ask(g *engine.Game, allowance time.Duration) (moves []move, err error) {
	// A program that searches in the background has no move until it has had a moment.
	const tries = 4
	u.program.process.resume()
	defer u.program.process.pause()
	err = u.inform(g)
	for try := 0; try < tries && err == nil && len(moves) == 0; try++ {
		moves, err = u.program.suggest(max(allowance, u.program.CPU()+leastThought<<(2*try)))
	}
	return moves, err
}

// legal reports whether the piece in play, or the one that hold brings, could get to a place if it had all day.
func (u *Guest) legal(g *engine.Game, meant *place) bool {
	piece, _ := g.Piece()
	other, storing := g.Stored()
	if !storing {
		other = g.Previews()[0]
	}
	if meant.kind != piece.Kind && meant.kind != other {
		return false
	}
	board := reach.BoardOf(g.Field())
	return slices.ContainsFunc(u.finder.Placements(nil, &board, meant.kind, false), func(at reach.Placement) bool {
		return meant.distance(u.cells(at), meant.spin) == 0
	})
}

// scriptTo is the buttons for the quickest way to a place, or to the nearest that there is time for.
func (u *Guest) scriptTo(g *engine.Game, meant *place) []engine.Buttons {
	piece, _ := g.Piece()
	var nearest *route.Option
	least, options := math.MaxInt, u.routes.Options()
	for i, o := range options {
		distance := meant.distance(u.cells(o.Placement), o.Placement.Spin)
		if o.Swap == (meant.kind != piece.Kind) && distance < least {
			nearest, least = &options[i], distance
		}
	}
	if nearest == nil {
		return nil
	}
	return u.routes.Script(nearest)
}

func (u *Guest) cells(at reach.Placement) (cells [4]engine.Point) {
	var board reach.Board
	u.finder.Place(&board, at)
	found := cells[:0]
	for x, column := range board {
		for ; column != 0; column &= column - 1 {
			found = append(found, engine.Point{X: x, Y: reach.Height(column) - 1})
		}
	}
	return cells
}

// distance is 0 for the place itself, 1 for its cells with another spin, and more the further its cells have to move.
func (p *place) distance(cells [4]engine.Point, spin engine.Spin) (distance int) {
	for _, own := range p.cells {
		least := math.MaxInt32
		for _, cell := range cells {
			least = min(least, abs(own.X-cell.X)+abs(own.Y-cell.Y))
		}
		distance += 2 * least
	}
	if spin != p.spin {
		distance++
	}
	return distance
}

func abs(n int) int { return max(n, -n) }
