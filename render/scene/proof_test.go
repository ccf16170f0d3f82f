package scene

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bitfall/render/internal/ui"
)

// proof is the text and the panels of one frame, in the order in which they were drawn.
type proof struct {
	// safe is the picture inside the overscan margin.
	safe   ui.Box
	panels []ui.Panel
	lines  []provedLine
}

type provedLine struct {
	ui.Line
	// after is how many panels were drawn before it.
	after int
}

// watch starts the proof of a kit's next frame.
func (p *proof) watch(kit *ui.Kit) {
	p.safe, p.panels, p.lines = kit.Safe, p.panels[:0], p.lines[:0]
	kit.WatchPanel = func(panel ui.Panel) { p.panels = append(p.panels, panel) }
	kit.Watch = func(line ui.Line) {
		if strings.TrimSpace(line.Text) != "" {
			p.lines = append(p.lines, provedLine{line, len(p.panels)})
		}
	}
}

func holds(outer, inner ui.Box) bool { return outer.Intersect(inner) == inner }

func meet(a, b ui.Box) bool { return !a.Intersect(b).Empty() }

// flaws lists all that is wrong with the frame's text.
func (p *proof) flaws() (all []string) {
	var seen []provedLine
	for _, line := range p.lines {
		cover, covered := p.coverOf(line)
		if covered && holds(cover, line.Taken) {
			continue
		}
		if flaw := p.flawOf(line); flaw != "" {
			all = append(all, flaw)
		} else if covered {
			all = append(all, fmt.Sprintf("%q is partly under a panel", line.Text))
		}
		// Words closer than half their height read as one.
		for _, other := range seen {
			if meet(line.Taken.Inset(-max(line.Taken.H, other.Taken.H)/2, 0), other.Taken) {
				all = append(all, fmt.Sprintf("%q runs into %q", other.Text, line.Text))
			}
		}
		seen = append(seen, line)
	}
	return all
}

// flawOf is what is wrong with a line, whatever is drawn after it.
func (p *proof) flawOf(line provedLine) string {
	panel, onPanel := p.panelOf(line)
	switch {
	case line.Cut:
		return fmt.Sprintf("%q is cut short", line.Text)
	case !holds(p.safe, line.Taken):
		return fmt.Sprintf("%q leaves the screen", line.Text)
	case !holds(line.Clip, line.Taken):
		return fmt.Sprintf("%q is clipped", line.Text)
	case onPanel && !holds(panel.Inset(2, 1), line.Taken):
		return fmt.Sprintf("%q touches or crosses the edge of its panel", line.Text)
	default:
		return ""
	}
}

// panelOf is the uppermost panel under any part of a line.
func (p *proof) panelOf(line provedLine) (ui.Box, bool) {
	for _, panel := range slices.Backward(p.panels[:line.after]) {
		if meet(panel.Box, line.Taken) {
			return panel.Box, true
		}
	}
	return ui.Box{}, false
}

// coverOf is a later panel that hides a line, or failing that a part of it.
func (p *proof) coverOf(line provedLine) (cover ui.Box, covered bool) {
	for _, panel := range p.panels[line.after:] {
		if !panel.Covers || !meet(panel.Box, line.Taken) {
			continue
		}
		if holds(panel.Box, line.Taken) {
			return panel.Box, true
		}
		cover, covered = panel.Box, true
	}
	return cover, covered
}

func TestTheProofFindsEachKindOfFlaw(t *testing.T) {
	kit := newRig(t, 320, 240).kit
	panel := ui.Box{X: 100, Y: 100, W: 100, H: 40}
	write := func(p ui.Pen, x, y, width int) {
		p.Label(p.Text("HIGH SCORES"), ui.Box{X: x, Y: y, W: width, H: 7}, p.Strong(p.Sizes.Body, p.Accent), ui.Left)
	}
	for want, draw := range map[string]func(p ui.Pen){
		"":                  func(p ui.Pen) { write(p, 110, 110, 80); write(p, 110, 120, 80) },
		"cut short":         func(p ui.Pen) { write(p, 110, 110, 30) },
		"leaves the screen": func(p ui.Pen) { write(p, 290, 10, 80) },
		"clipped":           func(p ui.Pen) { p.SetClip(ui.Box{W: 40, H: 40}); write(p, 10, 10, 80) },
		"crosses":           func(p ui.Pen) { write(p, 170, 110, 80) },
		"touches":           func(p ui.Pen) { write(p, 101, 110, 80) },
		"runs into":         func(p ui.Pen) { write(p, 110, 110, 80); write(p, 112, 114, 80) },
		"partly under":      func(p ui.Pen) { write(p, 10, 10, 80); p.Dialog(ui.Box{X: 40, W: 90, H: 90}, p.Accent) },
	} {
		var frame proof
		frame.watch(kit)
		p := kit.Begin(ui.Moment{}, nil)
		p.Panel(panel)
		draw(p)
		if got := frame.flaws(); len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
