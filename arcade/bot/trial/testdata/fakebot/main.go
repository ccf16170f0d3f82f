// Command fakebot speaks the Tetris Bot Protocol. It keeps a board of its own from the messages alone, and drops each
// piece low. Its arguments are a fault to show at the third piece, and a file to which it adds its processes' ids.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

type location struct {
	Type        string `json:"type"`
	Orientation string `json:"orientation"`
	X           int    `json:"x"`
	Y           int    `json:"y"`
}

type message struct {
	Type, Piece, Hold string
	Queue             []string
	Board             [][10]string
	Move              struct{ Location location }
	Randomizer        json.RawMessage
}

var (
	orientations = []string{"north", "east", "south", "west"}
	shapes       = map[string][4][2]int{
		"I": {{-1, 0}, {1, 0}, {2, 0}}, "O": {{1, 0}, {0, 1}, {1, 1}}, "T": {{-1, 0}, {1, 0}, {0, 1}},
		"L": {{-1, 0}, {1, 0}, {1, 1}}, "J": {{-1, 0}, {1, 0}, {-1, 1}}, "S": {{-1, 0}, {0, 1}, {1, 1}},
		"Z": {{-1, 1}, {0, 1}, {1, 0}},
	}
)

func (l location) cells() [4][2]int {
	cells := shapes[l.Type]
	for i, c := range cells {
		for range slices.Index(orientations, l.Orientation) {
			c = [2]int{c[1], -c[0]}
		}
		cells[i] = [2]int{l.X + c[0], l.Y + c[1]}
	}
	return cells
}

type game struct {
	message
	// bag is what may be dealt next.
	bag []string
}

func (g *game) fits(l location) bool {
	for _, c := range l.cells() {
		if c[0] < 0 || c[0] > 9 || c[1] < 0 || g.Board[c[1]][c[0]] != "" {
			return false
		}
	}
	return true
}

// moves are the straight drops of both pieces, lowest and snuggest first.
func (g *game) moves() (moves []location) {
	other := g.Hold
	if other == "" {
		other = g.Queue[1]
	}
	for _, kind := range []string{other, g.Queue[0]} {
		for i := range 40 {
			l := location{kind, orientations[i%4], i / 4, 30}
			if g.fits(l) {
				for g.fits(l) {
					l.Y--
				}
				l.Y++
				moves = append(moves, l)
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b location) int { return g.cost(a) - g.cost(b) })
	return moves
}

func (g *game) cost(l location) (cost int) {
	cells := l.cells()
	for _, c := range cells {
		cost += c[1]
		if c[1] > 0 && g.Board[c[1]-1][c[0]] == "" && !slices.Contains(cells[:], [2]int{c[0], c[1] - 1}) {
			cost += 10
		}
	}
	return cost
}

func (g *game) play(l location) {
	if l.Type != g.Queue[0] {
		held := g.Hold
		g.Hold = g.Queue[0]
		if held == "" {
			g.Queue = g.Queue[1:]
		}
	}
	g.Queue = g.Queue[1:]
	for _, c := range l.cells() {
		g.Board[c[1]][c[0]] = l.Type
	}
	g.Board = slices.DeleteFunc(g.Board, func(row [10]string) bool { return !slices.Contains(row[:], "") })
	g.Board = append(g.Board, make([][10]string, 40-len(g.Board))...)
}

func (g *game) deal(piece string) {
	at := slices.Index(g.bag, piece)
	if at < 0 {
		panic(piece + " was not in the bag")
	}
	if g.bag = slices.Delete(g.bag, at, at+1); len(g.bag) == 0 {
		g.bag = strings.Split("IOTLJSZ", "")
	}
	g.Queue = append(g.Queue, piece)
}

func suggest(moves ...location) {
	list := []any{}
	for _, l := range moves {
		list = append(list, map[string]any{"location": l, "spin": "none"})
	}
	_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"type": "suggestion", "moves": list})
}

// misbehave shows a fault in place of a move, or reports false if it is none that does.
func (g *game) misbehave(fault string) bool {
	move := g.moves()[0]
	switch fault {
	case "hang":
		time.Sleep(time.Minute)
	case "die":
		fmt.Fprintln(os.Stderr, "out of \x1b[31mideas")
		os.Exit(3)
	case "babble":
		fmt.Println("hello")
	case "malformed":
		fmt.Println(`{"type":"suggestion","moves":7}`)
	case "endless":
		fmt.Print(strings.Repeat("x", 8<<20))
	case "flood":
		fmt.Print(strings.Repeat(`{"type":"chat"}`+"\n", 100_000))
	case "resign":
		suggest()
	case "float":
		move.Y += 8
		suggest(move)
	case "far":
		move.X = 1 << 62
		suggest(move)
	case "cheat":
		absent := strings.Trim("IOTLJSZ", g.Hold+g.Queue[0]+g.Queue[1])[:1]
		suggest((&game{message: message{Board: g.Board, Queue: []string{absent, absent}}}).moves()[0])
	case "second":
		suggest(location{Type: "Q"}, move)
	default:
		return false
	}
	return true
}

func noteProcess(id int) {
	file, err := os.OpenFile(os.Args[2], os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	fmt.Fprintln(file, id)
}

func main() {
	fault := os.Args[1]
	noteProcess(os.Getpid())
	for _, leavesGroup := range []bool{false, true} {
		child := exec.Command("sleep", "60")
		child.SysProcAttr = &syscall.SysProcAttr{Setsid: leavesGroup}
		if child.Start() == nil {
			noteProcess(child.Process.Pid)
		}
	}
	if fault == "busy" {
		go func() {
			for end := time.Now().Add(time.Minute); time.Now().Before(end); {
			}
		}()
	}
	fmt.Println(`{"type":"info","name":"Fake","version":"1","features":null}` + "\n\n" + `{"type":"news","name":5}`)
	var g game
	asked := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var m message
		if err := json.Unmarshal(lines.Bytes(), &m); err != nil {
			panic(err)
		}
		switch m.Type {
		case "rules":
			if fault == "refuse" {
				fmt.Println(`{"type":"error","reason":"unsupported_rules"}`)
			} else {
				fmt.Println(`{"type":"ready"}`)
			}
		case "start":
			var state struct {
				Bag []string `json:"bag_state"`
			}
			_ = json.Unmarshal(m.Randomizer, &state)
			g = game{m, state.Bag}
		case "new_piece":
			g.deal(m.Piece)
		case "play":
			g.play(m.Move.Location)
		case "suggest":
			asked++
			if len(g.Queue) != 6 {
				panic(fmt.Sprint("the queue is ", g.Queue))
			}
			if asked < 3 || !g.misbehave(fault) {
				suggest(g.moves()[0])
			}
		case "quit":
			return
		}
	}
}
