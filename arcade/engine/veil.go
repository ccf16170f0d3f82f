package engine

// Stack says how long settled cells can be seen. No rule reads it.
type Stack uint8

// The kinds of stack.
const (
	StackVisible Stack = iota
	// StackFading shows a cell for 300 ticks, and dims it over the last 60.
	StackFading
	// StackInvisible shows a cell for 3 ticks.
	StackInvisible
)

// Hidden is the most that Game.Veil gives.
const Hidden = 255

// ticks is how long a cell shows, and how much of that it spends fading.
func (s Stack) ticks() (shown, fading int) {
	if s == StackFading {
		return 300, 60
	}
	return 3, 3
}

// veil lies beside the tiles. It has the ticks for which each could still be seen, as of one moment.
type veil struct {
	left [MaxHeight][Width]int16
	asOf int
}

// Stack is the kind in force.
func (g *Game) Stack() Stack {
	if g.roll.Begun && g.roll.Lead == 0 {
		return g.rollStack()
	}
	return g.rules.Stack
}

// Veil is how far a tile in the visible rows has faded, from 0 to Hidden. The end of the game does not lift it.
func (g *Game) Veil(x, y int) uint8 {
	if g.Stack() == StackVisible || g.tiles[y][x] == Empty {
		return 0
	}
	_, fading := g.Stack().ticks()
	left := int(g.veil.left[y][x]) - (g.Elapsed() - g.veil.asOf)
	return uint8(Hidden - Hidden*min(max(left, 0), fading)/fading)
}

// unveil lets a new tile be seen for its time.
func (g *Game) unveil(x, y int) {
	if g.Stack() == StackVisible || y >= MaxHeight {
		return
	}
	v := &g.veil
	if passed := g.Elapsed() - v.asOf; passed > 0 {
		for row := range g.rules.Height {
			for column, left := range v.left[row] {
				v.left[row][column] = int16(max(int(left)-passed, 0))
			}
		}
		v.asOf += passed
	}
	shown, _ := g.Stack().ticks()
	v.left[y][x] = int16(shown)
}

func (g *Game) unveilRow(y int) {
	for x := range Width {
		g.unveil(x, y)
	}
}

// dropRows takes some rows out of a grid, and lets those above fall.
func dropRows[R any](rows []R, gone RowSet) {
	for y := len(rows) - 1; y >= 0; y-- {
		if gone.Has(y) {
			copy(rows[y:], rows[y+1:])
			clear(rows[len(rows)-1:])
		}
	}
}
