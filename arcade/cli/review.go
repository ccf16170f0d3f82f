package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/coach"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/replay"
)

// reviewed is the reviews of a replay's players, by side. The CPU's wells get none.
type reviewed []*coach.Review

func reviewReplay(out io.Writer, recorded *replay.Replay, asJSON bool) error {
	var all reviewed
	for side := range runner.SeatingOf(recorded).Players() {
		review, err := coach.Of(context.Background(), recorded, side)
		if err != nil {
			return err
		}
		all = append(all, review)
	}
	if asJSON {
		return json.NewEncoder(out).Encode(all.report(recorded.Info.Mode))
	}
	_, err := io.WriteString(out, all.text())
	return err
}

type reviewReport struct {
	Mode     string          `json:"mode"`
	Players  []playerReport  `json:"players"`
	Mistakes []mistakeReport `json:"mistakes"`
}

type playerReport struct {
	Player   int   `json:"player"`
	Pieces   int   `json:"pieces"`
	Ticks    int   `json:"ticks"`
	Reaction int   `json:"reaction_ticks"`
	Gap      int   `json:"press_ticks"`
	Heights  []int `json:"height"`
	Paces    []int `json:"pace"`
}

type mistakeReport struct {
	Player int       `json:"player"`
	Piece  int       `json:"piece"`
	Kind   string    `json:"kind"`
	Tick   int       `json:"tick"`
	Cost   int       `json:"cost"`
	Reason string    `json:"reason"`
	Played [4][2]int `json:"played"`
	Better [4][2]int `json:"better"`
	Board  []string  `json:"board"`
}

func (all reviewed) report(mode string) reviewReport {
	report := reviewReport{Mode: mode, Mistakes: []mistakeReport{}}
	for side, r := range all {
		player := playerReport{
			Player: side + 1, Pieces: r.Pieces, Ticks: r.Ticks, Reaction: r.Hand.Reaction, Gap: r.Hand.Gap,
			Heights: []int{}, Paces: []int{},
		}
		for _, sample := range r.Graph {
			player.Heights, player.Paces = append(player.Heights, sample.Height), append(player.Paces, sample.Pace)
		}
		report.Players = append(report.Players, player)
		for _, m := range r.Mistakes {
			report.Mistakes = append(report.Mistakes, mistakeReport{
				Player: side + 1, Piece: m.Piece, Kind: m.Kind.String(), Tick: m.Step, Cost: m.Cost,
				Reason: m.Reason.String(), Played: cellPairs(m.Played.Cells()), Better: cellPairs(m.Better.Cells()),
				Board: drawnRows(&m, &coach.Attempt{}, stackTop(&m)),
			})
		}
	}
	slices.SortStableFunc(report.Mistakes, func(a, b mistakeReport) int { return b.Cost - a.Cost })
	return report
}

func cellPairs(cells [4]engine.Point) (pairs [4][2]int) {
	for i, cell := range cells {
		pairs[i] = [2]int{cell.X, cell.Y}
	}
	return pairs
}

func (all reviewed) text() string {
	var out strings.Builder
	for side, r := range all {
		if side > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintf(&out, "Player %d: %d pieces in %s\n", side+1, r.Pieces, engine.Stopwatch(r.Ticks))
		writeGraph(&out, r)
		if len(r.Mistakes) == 0 {
			out.WriteString("\nNo placement had a clearly better one within reach.\n")
		}
		for i := range r.Mistakes {
			writeMistake(&out, &r.Mistakes[i])
		}
	}
	return out.String()
}

func writeGraph(out io.Writer, r *coach.Review) {
	if len(r.Graph) == 0 {
		return
	}
	var peak coach.Sample
	for _, sample := range r.Graph {
		peak = coach.Sample{Height: max(peak.Height, sample.Height), Pace: max(peak.Pace, sample.Pace)}
	}
	bars := []rune("▁▂▃▄▅▆▇█")
	bar := func(value, full int) rune { return bars[min(value*len(bars)/max(full, 1), len(bars)-1)] }
	var heights, paces []rune
	for _, sample := range r.Graph {
		heights, paces = append(heights, bar(sample.Height, r.Rows)), append(paces, bar(sample.Pace, peak.Pace))
	}
	fmt.Fprintf(out, "  height  %s  up to %d rows\n", string(heights), peak.Height)
	fmt.Fprintf(out, "  pace    %s  up to %d pieces a minute\n", string(paces), peak.Pace)
}

func writeMistake(out io.Writer, m *coach.Mistake) {
	reason := [coach.Reasons]string{
		coach.LeftHole: "covered a gap", coach.BuriedHole: "buried a gap deeper", coach.MissedClear: "missed a line",
		coach.BuiltHigh: "built too high", coach.LeftRough: "left the stack uneven",
	}[m.Reason]
	fmt.Fprintf(out, "\nPiece %d (%s, at %s) %s, and cost %d.\n   played        better\n",
		m.Piece, m.Kind, engine.Stopwatch(m.Ticks), reason, m.Cost)
	top := min(max(stackTop(m), m.Played.Cells()[0].Y+1, m.Better.Cells()[0].Y+1), len(m.Stack))
	better := drawnRows(m, &m.Better, top)
	for i, played := range drawnRows(m, &m.Played, top) {
		fmt.Fprintf(out, "  |%s|  |%s|\n", played, better[i])
	}
}

func stackTop(m *coach.Mistake) int {
	top := len(m.Stack)
	for top > 0 && m.Stack[top-1] == [engine.Width]engine.Tile{} {
		top--
	}
	return top
}

// drawnRows is the lowest rows of a well, top row first: # is the stack, a letter the piece, and x a cell it covers.
func drawnRows(m *coach.Mistake, a *coach.Attempt, top int) []string {
	var piece []engine.Point
	if len(a.Path) > 0 {
		piece = a.Path[len(a.Path)-1][:]
	}
	rows := make([]string, top)
	for y := range top {
		for x, tile := range m.Stack[y] {
			mark, cell := ".", engine.Point{X: x, Y: y}
			switch {
			case tile != engine.Empty:
				mark = "#"
			case slices.Contains(piece, cell):
				mark = m.Kind.String()
			case slices.Contains(a.Holes, cell):
				mark = "x"
			}
			rows[top-1-y] += mark
		}
	}
	return rows
}
