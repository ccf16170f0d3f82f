package store

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
)

const (
	chartDays     = 14
	chartWidth    = 30
	latestReplays = 10
	minuteLayout  = "2006-01-02 15:04"
)

func writeText(out io.Writer, r report) error {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	printSummary(w, r)
	printBooks(w, r.Period, r.Lifetime)
	printMoney(w, r.Period, r.Lifetime)
	printCollections(w, r.Collections)
	printModes(w, r.Period, r.Lifetime)
	printCharts(w, r.Period)
	printTables(w, "High scores", r.Scores)
	printTables(w, "Today", r.Today)
	printReplays(w, r)
	if err := w.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		if _, err := fmt.Fprintln(out, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

func printSummary(w io.Writer, r report) {
	if r.Warning != "" {
		fmt.Fprintf(w, "Warning: %s.\n\n", r.Warning)
	}
	if r.ClockWarning != "" {
		fmt.Fprintf(w, "Warning: %s\n\n", r.ClockWarning)
	}
	verdict := "yes"
	if !r.Balanced {
		verdict = "NO"
	}
	fmt.Fprintf(w, "Credits on the machine\t%d\n", r.Credits)
	fmt.Fprintf(w, "Units not yet a credit\t%d\n", r.Units)
	fmt.Fprintf(w, "Books balance\t%s\n", verdict)
	fmt.Fprintf(w, "Period last cleared\t%s\n", timeOrNever(r.BooksCleared))
	fmt.Fprintf(w, "Scores last cleared\t%s\n", timeOrNever(r.ScoresCleared))
}

func printBooks(w io.Writer, period, lifetime spanBooks) {
	fmt.Fprintf(w, "\nBooks\t%10s\t%10s\n", "Period", "Lifetime")
	inPeriod := period.figures()
	for i, f := range lifetime.figures() {
		fmt.Fprintf(w, "%s\t%10d\t%10d\n", f.label, inPeriod[i].value, f.value)
	}
	fmt.Fprintf(w, "Time powered\t%10s\t%10s\n", hours(period.PoweredSeconds), hours(lifetime.PoweredSeconds))
}

func printModes(w io.Writer, period, lifetime spanBooks) {
	if len(lifetime.Modes) > 0 {
		fmt.Fprint(w, "\nMode\tPeriod games\tMean length\tLifetime games\tMean length\n")
	}
	for _, ever := range lifetime.Modes {
		var recent modeLine
		if i := slices.IndexFunc(period.Modes, func(m modeLine) bool { return m.Mode == ever.Mode }); i >= 0 {
			recent = period.Modes[i]
		}
		fmt.Fprintf(w, "%s\t%12d\t%11s\t%14d\t%11s\n",
			plain(ever.Mode), recent.Games, minutes(recent.MeanSeconds), ever.Games, minutes(ever.MeanSeconds))
	}
}

func printCharts(w io.Writer, period spanBooks) {
	printChart(w, "Period by day", period.Days[max(len(period.Days)-chartDays, 0):])
	var byHour []dayLine
	for hour, coins := range period.CoinsByHour {
		if games := period.GamesByHour[hour]; coins+games > 0 {
			byHour = append(byHour, dayLine{Date: fmt.Sprintf("%02d:00", hour), Coins: coins, Games: games})
		}
	}
	printChart(w, "Period by hour", byHour)
}

// printChart draws a bar for the games of each line.
func printChart(w io.Writer, title string, lines []dayLine) {
	if len(lines) == 0 {
		return
	}
	most := 1
	for _, line := range lines {
		most = max(most, line.Games)
	}
	fmt.Fprintf(w, "\n%s\tCoins\tGames\t\n", title)
	for _, line := range lines {
		bar := strings.Repeat("#", (max(line.Games, 0)*chartWidth+most-1)/most)
		fmt.Fprintf(w, "%s\t%5d\t%5d\t%s\n", line.Date, line.Coins, line.Games, bar)
	}
}

func printTables(w io.Writer, title string, lines []scoreLine) {
	for _, s := range lines {
		if s.Rank == 1 {
			fmt.Fprintf(w, "\n%s: %s, by %s (rules %s)\n", title, plain(s.Mode), s.Ranking, plain(s.Rules))
			fmt.Fprint(w, "  \tName\tResult\tLines\tDate\tID\t\n")
		}
		var notes []string
		if s.Continues > 0 {
			notes = append(notes, "continued")
		}
		if !s.Replay {
			notes = append(notes, "no replay")
		}
		fmt.Fprintf(w, "%2d\t%s\t%s\t%5d\t%s\t%d\t%s\n", s.Rank, cmp.Or(plain(s.Name), "---"), s.result(),
			s.Lines, s.At.Format(minuteLayout), s.ID, strings.Join(notes, ", "))
	}
}

func printReplays(w io.Writer, r report) {
	if len(r.Replays) > 0 {
		fmt.Fprint(w, "\nLatest replays\nID\tMode\tResult\tDate\n")
	}
	for _, s := range r.Replays[:min(len(r.Replays), latestReplays)] {
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\n", s.ID, plain(s.Mode), s.result(), s.At.Format(minuteLayout))
	}
	if len(r.Crashes) > 0 {
		fmt.Fprint(w, "\nCrashes\nID\tMode\tDate\tReason\n")
	}
	for _, c := range r.Crashes {
		reason, _, _ := strings.Cut(c.Reason, "\n")
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\n", c.ID, plain(c.Mode), c.At.Format(minuteLayout), plain(reason))
	}
}

// result is the figure that the game is ranked by.
func (s scoreLine) result() string {
	switch s.Ranking {
	case ledger.ByTime:
		if !s.Completed {
			return "unfinished"
		}
		return engine.Stopwatch(s.Ticks)
	case ledger.ByGrade:
		return fmt.Sprintf("grade %s at %s", cmp.Or(plain(s.Grade), "none"), engine.Stopwatch(s.GradeTicks))
	case ledger.ByLevel:
		reached := fmt.Sprintf("level %d in %s", s.Level, engine.Stopwatch(s.Ticks))
		if s.Grade == "" {
			return reached
		}
		return "grade " + plain(s.Grade) + ", " + reached
	case ledger.ByPlace:
		return fmt.Sprintf("place %d after %s", s.Stage, engine.Stopwatch(s.Ticks))
	case ledger.ByStage:
		return fmt.Sprintf("stage %d in %s", s.Stage, engine.Stopwatch(s.Ticks))
	default:
		return fmt.Sprint(s.Score)
	}
}

func minutes(seconds int) string { return fmt.Sprintf("%d:%02d", seconds/60, seconds%60) }

func hours(seconds int) string { return fmt.Sprintf("%dh %02dm", seconds/3600, seconds/60%60) }

func timeOrNever(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	return t.Format(minuteLayout)
}

// plain keeps control characters away from the terminal and the columns.
func plain(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}
