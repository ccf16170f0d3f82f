package plot

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"bitfall/arcade/engine"
)

const (
	chartRows    = 14
	chartColumns = 64
	chartMarks   = "#o+x*=@%"
)

// WriteText prints a table of each curve, and then one chart of them all.
func WriteText(w io.Writer, curves []Curve) error {
	var out bytes.Buffer
	for _, c := range curves {
		writeTable(&out, c)
	}
	writeChart(&out, curves)
	_, err := out.WriteTo(w)
	return err
}

// writeTable gives one line to each run of levels with the same pace.
func writeTable(out *bytes.Buffer, c Curve) {
	hasDelays := slices.ContainsFunc(c.Paces, func(p engine.Pace) bool {
		return p.LockDelay != engine.RulesDelay || p.EntryDelay != engine.RulesDelay
	})
	fmt.Fprintln(out, c.Name)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "level\tframes/row\tseconds/row\tG\t")
	if hasDelays {
		fmt.Fprint(table, "lock delay\tentry delay\t")
	}
	for i, pace := range c.Paces {
		level := max(pace.Level, c.First)
		levels := strconv.Itoa(level)
		switch {
		case i == len(c.Paces)-1:
			levels += "+"
		case c.Paces[i+1].Level <= level:
			continue
		case c.Paces[i+1].Level > level+1:
			levels += fmt.Sprintf("-%d", c.Paces[i+1].Level-1)
		}
		frames := framesPerRow(c, level)
		fmt.Fprintf(table, "\n%s\t%.3f\t%.5f\t%.4f\t", levels, frames, frames/engine.TicksPerSecond, rowsPerFrame(c, level))
		if hasDelays {
			fmt.Fprintf(table, "%s\t%s\t", delayText(pace.LockDelay), delayText(pace.EntryDelay))
		}
	}
	fmt.Fprint(table, "\n\n")
	_ = table.Flush() // a buffer takes any write
}

func delayText(delay int) string {
	if delay == engine.RulesDelay {
		return "-"
	}
	return strconv.Itoa(delay)
}

func writeChart(out *bytes.Buffer, curves []Curve) {
	e := extentOf(curves)
	levels, columns := e.end-e.first, chartColumns
	if levels < columns {
		columns -= columns % levels // every level is then as wide as the next
	}
	columnOf := func(level int) int { return int(math.Round(e.across(level) * float64(columns))) }
	grid := make([][]byte, chartRows)
	for row := range grid {
		grid[row] = bytes.Repeat([]byte{' '}, columns)
	}
	var legend []string
	for i, c := range curves {
		mark := chartMarks[i%len(chartMarks)]
		legend = append(legend, fmt.Sprintf("%c %s", mark, c.Name))
		for level := e.first; level < e.end; level++ {
			marks := grid[int(math.Round(e.height(rowsPerFrame(c, level))*(chartRows-1)))]
			for column := columnOf(level); column < columnOf(level+1); column++ {
				marks[column] = mark
			}
		}
	}
	fmt.Fprintf(out, "G, on a log scale:  %s\n", strings.Join(legend, "   "))
	for row, marks := range slices.Backward(grid) {
		g := e.slowest * math.Pow(e.fastest/e.slowest, float64(row)/(chartRows-1))
		fmt.Fprintf(out, "%8.3g |%s\n", g, bytes.TrimRight(marks, " "))
	}
	labels := ""
	for _, level := range e.labelledLevels() {
		labels = fmt.Sprintf("%-*s%d", columnOf(level), labels, level)
	}
	fmt.Fprintf(out, "%9s+%s\n%8s  %s\n", "", strings.Repeat("-", columns), "level", labels)
}
