package arcade

import "bitfall/arcade/engine"

const faultTicks = 10 * engine.TicksPerSecond

// fault shows why the cabinet cannot start, and then ends the program.
type fault struct {
	lines []string
	left  int
}

// ShowFault makes the cabinet show an error for ten seconds, and be done.
func (c *Cabinet) ShowFault(lines ...string) { c.state = &fault{lines: lines, left: faultTicks} }

func (f *fault) update(c *Cabinet) state {
	if f.left--; f.left <= 0 {
		c.done = true
	}
	return f
}

func (f *fault) show(_ *Cabinet, v *View) {
	v.Screen, v.Fault, v.Credits, v.Prompt = ScreenFault, f.lines, "", ""
}
