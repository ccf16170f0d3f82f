package engine

import (
	"slices"
	"strings"
	"testing"
)

func systemNames() map[System]string {
	return map[System]string{Original: "original", Modern: "modern", Classic: "classic", Master: "master"}
}

func eachSystem(t *testing.T, test func(t *testing.T, s System)) {
	for s := range Master + 1 {
		t.Run(systemNames()[s], func(t *testing.T) { test(t, s) })
	}
}

func steadyCurve(rows, ticks int64) Curve {
	return Curve{{Speed: Speed{rows, ticks}, LockDelay: RulesDelay, EntryDelay: RulesDelay}}
}

// rulesFor is a rule set with its usual handling, at the speed of its first level, without a goal.
func rulesFor(s System, changes ...func(*Rules)) *Rules {
	r := map[System]Rules{
		Original: {
			Gravity: steadyCurve(1, 48), Randomizer: DealUniform, Previews: 1,
			DAS: 12, Repeat: 4, EntryDelay: 8, ClearDelay: 20, LinesPerLevel: 10,
		},
		Modern: {
			Gravity: steadyCurve(1, 60), Randomizer: DealBag, Previews: 5, Hold: true, Ghost: true, HardDrop: true,
			DAS: 9, Repeat: 2, LockDelay: 30, EntryDelay: 7, ClearDelay: 35, LinesPerLevel: 10,
		},
		Classic: {
			Gravity: steadyCurve(1, 48), Randomizer: DealClassic, Previews: 1,
			DAS: 16, Repeat: 6, EntryDelay: 10, ClearDelay: 17, LinesPerLevel: 10,
		},
		Master: {
			Gravity: steadyCurve(4, 256), Randomizer: DealHistory, Previews: 1, Ghost: true,
			DAS: 15, Repeat: 1, LockDelay: 30, LockReset: ResetOnStep, EntryDelay: 30, ClearDelay: 41,
		},
	}[s]
	r.System, r.Height = s, 20
	for _, change := range changes {
		change(&r)
	}
	return &r
}

func gravity(rows, ticks int64) func(*Rules) {
	return func(r *Rules) { r.Gravity = steadyCurve(rows, ticks) }
}

func goal(kind GoalKind, amount int) func(*Rules) {
	return func(r *Rules) { r.Goal = Goal{kind, amount} }
}

func asFirstReleased(r *Rules) { r.Revision = FirstRevision }

func withHardDrop(r *Rules) { r.HardDrop = true }

func withVersus(r *Rules) {
	r.Versus = &Versus{
		Rounds: 3, LadderRounds: 1, Lines: [4]int{0, 1, 2, 4}, Spins: [3]int{2, 4, 6}, Minis: [2]int{0, 1},
		BackToBack: 1, Perfect: 10, Combo: []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}, MaxRise: 10,
	}
}

// stage is a game under test.
type stage struct {
	*Game
	t *testing.T
}

// begin returns a game whose first piece enters on the next tick. The board is rows of '#' and '.', top row first.
func begin(t *testing.T, rules *Rules, level int, queue, board string) stage {
	t.Helper()
	if err := rules.Validate(); err != nil {
		t.Fatal(err)
	}
	kinds, err := ParseKinds(queue)
	if err != nil {
		t.Fatal(err)
	}
	return stage{NewGame(rules, Start{Level: level, Queue: kinds, Board: rowsOf(t, board)}), t}
}

func rowsOf(t *testing.T, board string) []Row {
	t.Helper()
	rows, err := ParseRows(strings.Join(strings.Fields(board), "/"))
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// scene returns a game at level 1 that looks like the picture.
func scene(t *testing.T, rules *Rules, facing Orientation, picture string) stage {
	t.Helper()
	s := begin(t, rules, 1, "", "")
	s.arrange(facing, picture)
	return s
}

// arrange replaces the well with a picture, in which letters are the piece in play. Totals and chains stay.
func (s stage) arrange(facing Orientation, picture string) {
	s.t.Helper()
	first := strings.IndexAny(picture, kindLetters)
	letter := picture[first : first+1]
	rows := rowsOf(s.t, strings.ReplaceAll(picture, letter, "."))
	s.field, s.tiles, s.cleared = NewField(s.geometry.ceiling), tiles{}, 0
	kind := Kind(strings.Index(kindLetters, letter))
	s.place(s.geometry.Spawn(kind))
	s.field = NewField(s.geometry.ceiling, rows...)
	for y, row := range rows {
		s.tiles.setGarbage(y, row)
	}

	at, corner := strings.Index(strings.Join(strings.Fields(picture), ""), letter), s.geometry.Shape(kind, facing).Cells[0]
	s.motion = motion{piece: Piece{kind, facing, int8(at%Width - corner.X), int8(len(rows) - 1 - at/Width - corner.Y)}}
	s.motion.lowest, s.motion.touched = s.depth(), s.resting()
	s.looks(picture)
}

// picture draws the well from its highest cell down.
func (s stage) picture() string {
	lines := make([][]byte, s.field.ceiling)
	for y := range lines {
		lines[y] = []byte(s.field.rows[y].String())
	}
	if p, ok := s.Piece(); ok {
		for _, cell := range s.geometry.Cells(p) {
			lines[cell.Y][cell.X] = kindLetters[p.Kind]
		}
	}
	text := ""
	for _, line := range slices.Backward(lines) {
		text += string(line) + "\n"
	}
	return tidy(text)
}

func tidy(picture string) string {
	lines := strings.Fields(picture)
	for len(lines) > 0 && lines[0] == Row(0).String() {
		lines = lines[1:]
	}
	return strings.Join(lines, "\n")
}

func (s stage) looks(picture string) {
	s.t.Helper()
	if got, want := s.picture(), tidy(picture); got != want {
		s.t.Fatalf("the well is\n%s\nwant\n%s", got, want)
	}
}

func (s stage) hold(buttons Buttons, ticks int) {
	for range ticks {
		s.Step(buttons)
	}
}

// tap presses each in turn for one tick, with a tick of rest after it.
func (s stage) tap(each ...Buttons) {
	for _, buttons := range each {
		s.Step(buttons)
		s.Step(0)
	}
}

// until holds buttons up to the tick that signals, and returns the number of that tick, from 1.
func (s stage) until(wanted Signal, buttons Buttons) int {
	s.t.Helper()
	const patience = 5000
	for tick := 1; tick <= patience; tick++ {
		s.Step(buttons)
		if s.report.Signals.Has(wanted) {
			return tick
		}
	}
	s.t.Fatalf("no signal %b in %d ticks:\n%s", wanted, patience, s.picture())
	return 0
}

// moves holds buttons for some ticks, and returns those, from 1, in which the piece changed column and row.
func (s stage) moves(buttons Buttons, ticks int) (shifts, falls []int) {
	for tick := 1; tick <= ticks; tick++ {
		before := s.motion.piece
		s.Step(buttons)
		if s.motion.piece.X != before.X {
			shifts = append(shifts, tick)
		}
		if s.motion.piece.Y != before.Y {
			falls = append(falls, tick)
		}
	}
	return shifts, falls
}

func (s stage) shiftsOn(buttons Buttons, ticks int, want ...int) {
	s.t.Helper()
	if got, _ := s.moves(buttons, ticks); !slices.Equal(got, want) {
		s.t.Errorf("shifted on ticks %v, want %v", got, want)
	}
}

func (s stage) fallsOn(buttons Buttons, ticks int, want ...int) {
	s.t.Helper()
	if _, got := s.moves(buttons, ticks); !slices.Equal(got, want) {
		s.t.Errorf("fell on ticks %v, want %v", got, want)
	}
}

// scoreLines locks an upright I that clears 0 to 4 lines and leaves cells behind.
func (s stage) scoreLines(lines int) Lock {
	s.t.Helper()
	s.arrange(1, "#.........\n"+strings.Repeat("#........I\n", 4-lines)+strings.Repeat("#########I\n", lines))
	s.until(Locked, 0)
	return s.report.Lock
}

// clearAll locks a piece whose 1 to 4 lines empty the well.
func (s stage) clearAll(lines int) Lock {
	s.t.Helper()
	s.arrange([]Orientation{1: 0, 2: 0, 3: 1, 4: 1}[lines], []string{
		1: "######IIII",
		2: "########OO ########OO",
		3: "#######T## #######TT# #######T##",
		4: strings.Repeat("#########I ", 4),
	}[lines])
	s.until(Locked, 0)
	return s.report.Lock
}

func expect[V comparable](t *testing.T, what string, got, want V) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
