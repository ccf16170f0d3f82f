package doctor

import (
	"fmt"
	"strings"

	"bitfall/arcade/text"
)

type verdict uint8

const (
	healthy verdict = iota
	// noted is worth knowing, but a cabinet may be meant to run that way.
	noted
	faulty
)

func (v verdict) String() string {
	return [...]string{healthy: "ok", noted: "note", faulty: "FAULT"}[v]
}

type result struct {
	verdict   verdict
	text, fix string
}

func ok(text string) result         { return result{healthy, text, ""} }
func note(text, fix string) result  { return result{noted, text, fix} }
func fault(text, fix string) result { return result{faulty, text, fix} }

type section struct {
	title   string
	results []result
}

type report []section

func (r report) count(v verdict) int {
	count := 0
	for _, section := range r {
		for _, result := range section.results {
			if result.verdict == v {
				count++
			}
		}
	}
	return count
}

func (r report) String() string {
	var text strings.Builder
	for _, section := range r {
		fmt.Fprintf(&text, "\n%s\n", section.title)
		for _, result := range section.results {
			writeRow(&text, result.verdict.String(), result.text)
			if result.fix != "" {
				writeRow(&text, "", "Fix: "+result.fix)
			}
		}
	}
	fmt.Fprintf(&text, "\nFound %s and %s.\n", countOrNo(r.count(faulty), "fault"), countOrNo(r.count(noted), "note"))
	return text.String()
}

func writeRow(text *strings.Builder, label, lines string) {
	for line := range strings.Lines(lines) {
		fmt.Fprintln(text, strings.TrimRight(fmt.Sprintf("  %-5s  %s", label, line), " \n"))
		label = ""
	}
}

func countOrNo(count int, noun string) string {
	if count == 0 {
		return "no " + noun + "s"
	}
	return text.Counted(count, noun)
}

// shellWord quotes a path so that a fix can be pasted into a shell.
func shellWord(path string) string {
	if !strings.ContainsAny(path, " \t\n'\"\\$`&|;<>()*?[]{}#~!") {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
