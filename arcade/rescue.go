package arcade

import (
	"fmt"
	"runtime/debug"
)

// rescue follows a panic: each game in progress is kept as evidence and refunded, and the show starts again.
// It must be called from the deferred function, while the stack is still there to log.
func (c *Cabinet) rescue(reason string) {
	c.log.Error("recovered from a panic", "screen", c.view.Screen.String(), "panic", reason, "stack", string(debug.Stack()))
	switch c.state.(type) {
	case *fault, *viewer:
		// Neither has a cabinet behind it to go back to.
		c.done = true
		return
	}
	if c.visit != nil {
		for _, p := range c.visit.plays() {
			id := c.ledger.Crash(p.mode.Name, reason, p.replay())
			p.announceEnd(c)
			c.ledger.Refund(p.spent)
			c.log.Error("a game was lost; its credits are returned and its replay is kept",
				"mode", p.mode.Name, "credits", p.spent, "export", fmt.Sprintf("bitfall audit --replay %d", id))
		}
	}
	c.scoresChanged()
	c.program.page = -1
	c.state = c.attractAt(titlePage{})
}
