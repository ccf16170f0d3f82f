package trial

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"bitfall/arcade/engine"
	"bitfall/arcade/text"
)

// WriteJSON writes an array with one object for each game.
func (r *Report) WriteJSON(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(r.games)
}

// WriteSummary writes the totals for a person to read, and how they stand against the mode's target.
func (r *Report) WriteSummary(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	n := len(r.games)
	if n == 1 {
		fmt.Fprintf(table, "%s from level %d, seed %d\n\n", r.plan.Mode, r.plan.Level, r.plan.Seed)
	} else {
		fmt.Fprintf(table, "%s from level %d, seeds %d to %d\n\n",
			r.plan.Mode, r.plan.Level, r.plan.Seed, r.games[n-1].Seed)
	}
	fmt.Fprintln(table, "\tmedian\tleast\tmost")
	number := text.English().Number
	r.writeSpread(table, "score", number, func(g *result) int { return g.Score })
	r.writeSpread(table, "lines", number, func(g *result) int { return g.Lines })
	r.writeSpread(table, "pieces", number, func(g *result) int { return g.Pieces })
	r.writeSpread(table, "time", engine.Stopwatch, func(g *result) int { return g.Ticks })
	if r.games[0].KnockOuts != nil {
		r.writeSpread(table, "place", number, func(g *result) int { return g.Place })
		r.writeSpread(table, "knock-outs", number, func(g *result) int { return *g.KnockOuts })
	}
	if r.games[0].Beaten != nil {
		r.writeSpread(table, "opponents beaten", number, func(g *result) int { return *g.Beaten })
	}
	if r.games[0].Dug != nil {
		r.writeSpread(table, "rows dug", number, func(g *result) int { return *g.Dug })
	}
	if r.plan.Rules.Goal.Kind == engine.GoalLevel {
		r.writeSpread(table, "level", number, func(g *result) int { return g.Level })
	}
	fmt.Fprintln(table)
	if r.opponent != nil {
		r.writeDuels(table)
	} else {
		r.writeCounts(table)
	}
	for i, t := range r.targets() {
		if i == 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "target: %s\t%s\n", t.text, t.verdict)
	}
	return table.Flush()
}

func (r *Report) writeSpread(w io.Writer, name string, show func(int) string, of func(*result) int) {
	values := r.sorted(of)
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", name, show(median(values)), show(values[0]), show(values[len(values)-1]))
}

func (r *Report) writeCounts(w io.Writer) {
	n := len(r.games)
	fmt.Fprintf(w, "completed\t%d of %d\n", r.ended(completed), n)
	fmt.Fprintf(w, "lost\t%d of %d\n", r.ended(lost), n)
	if stopped := r.ended(capped); stopped > 0 {
		fmt.Fprintf(w, "stopped, still playing\t%d of %d (at %d lines with no goal, or two hours)\n",
			stopped, n, endlessLines)
	}
	if slices.ContainsFunc(r.games, func(g result) bool { return g.Grade != "" }) {
		fmt.Fprintf(w, "grade GM\t%d of %d\n", r.grandMasters(), n)
		r.writeLesserGrades(w)
	}
	fmt.Fprintf(w, "lines from big clears\t%.1f%%\n", r.bigClearPercent())
	pieces, ticks := r.sum(func(g *result) int { return g.Pieces }), r.sum(func(g *result) int { return g.Ticks })
	fmt.Fprintf(w, "pieces a second\t%.2f\n", float64(pieces*engine.TicksPerSecond)/float64(max(ticks, 1)))
}

// writeLesserGrades counts each grade under GM that a game ended with, best first.
func (r *Report) writeLesserGrades(w io.Writer) {
	games := slices.Clone(r.games)
	slices.SortFunc(games, func(a, b result) int { return b.grade.Rank() - a.grade.Rank() })
	for _, first := range slices.CompactFunc(games, func(a, b result) bool { return a.grade == b.grade }) {
		if first.grade != engine.GM {
			count := r.count(func(g *result) bool { return g.grade == first.grade })
			fmt.Fprintf(w, "grade %s\t%d of %d\n", cmp.Or(first.Grade, "none"), count, len(r.games))
		}
	}
}

func (r *Report) sorted(of func(*result) int) []int {
	values := make([]int, len(r.games))
	for i := range r.games {
		values[i] = of(&r.games[i])
	}
	slices.Sort(values)
	return values
}

func median(sorted []int) int {
	low, high := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	return low + (high-low)/2
}

func (r *Report) sum(of func(*result) int) (total int) {
	for i := range r.games {
		total += of(&r.games[i])
	}
	return total
}

func (r *Report) count(is func(*result) bool) (n int) {
	for i := range r.games {
		if is(&r.games[i]) {
			n++
		}
	}
	return n
}

func (r *Report) ended(how ending) int {
	return r.count(func(g *result) bool { return g.Ending == how })
}

func (r *Report) grandMasters() int {
	return r.count(func(g *result) bool { return g.Grade == engine.GM.String() })
}

func (r *Report) bigClearPercent() float64 {
	big, all := r.sum(func(g *result) int { return g.BigClearLines }), r.sum(func(g *result) int { return g.Lines })
	return 100 * float64(big) / float64(max(all, 1))
}
