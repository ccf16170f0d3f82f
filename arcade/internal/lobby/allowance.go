package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/screen"
)

const (
	// graceTicks is time enough to plug a controller back in, or to get ready after the operator.
	graceTicks = 15 * engine.TicksPerSecond
	// maxPINScreens may be opened and left unanswered in one paid game.
	maxPINScreens = 2
)

// allowance is how much longer a paid game can be held up, by anyone who is not known to be the operator.
type allowance struct {
	// asked is the ticks left for pauses that a player asks for, and unasked for any other. Every pause spends both.
	asked, unasked int
	pinScreens     int
}

// newAllowance leaves time to plug a controller back in however short the allowance.
func newAllowance(ticks int) allowance {
	return allowance{asked: ticks, unasked: max(ticks, graceTicks)}
}

func (a *allowance) spend(ticks int) { a.asked, a.unasked = a.asked-ticks, a.unasked-ticks }

// Resume goes back to a visit that the operator held up, with its games paused.
func (l *Lobby) Resume() screen.State {
	if l.count(model.StagePlaying) == 0 || l.resumeLinked() {
		return l
	}
	return l.pause(max(l.allowance.asked, graceTicks))
}

// CanWaitForPIN reports whether the visit may be held up by someone who has yet to give the PIN.
func (l *Lobby) CanWaitForPIN() bool {
	return l.allowance.pinScreens < maxPINScreens || l.parts.Settings().Coins.FreePlay
}

// ResumeWithoutPIN is Resume after a PIN screen that took so many ticks, and was left unanswered.
func (l *Lobby) ResumeWithoutPIN(ticks int) screen.State {
	l.allowance.pinScreens++
	l.allowance.spend(ticks)
	if l.count(model.StagePlaying) == 0 || l.resumeLinked() {
		return l
	}
	return l.pause(max(l.allowance.unasked, engine.ReadyTicks))
}
