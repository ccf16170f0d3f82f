// Package operator is the operator's menu, the PIN before it, and the controls' set-up.
//
// Each file has the pages of one subject. They are given only the parts that they read or change.
package operator

import (
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/health"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/pacer"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/ledger"
)

// Parts is what the operator can see and change.
type Parts struct {
	In       *input.Frame
	Out      *model.Outbox
	Settings *settings.Live
	Panel    *input.Panel
	Ledger   *ledger.Ledger
	Tables   *scores.Tables
	Health   *health.Health
	Frames   *pacer.History
	Schedule *schedule.Schedule
	// Leave leads back to the players, or to the show. So does Abandon, from a PIN screen that took so many ticks.
	Leave   screen.Route
	Abandon func(ticks int) screen.State
	// Sound, Stick, Outputs and Venue may be nil.
	Sound   SoundDevices
	Stick   Stick
	Outputs OutputDriver
	Venue   Venue
	// Exit asks to end the program.
	Exit func()
}

// Entrance is the ways into the operator's screens.
type Entrance struct {
	parts Parts
	chord controls.Hold
	// Wrong PINs from the players' controls do not shut out whoever has the key to the test switch.
	byPanel, bySwitch pinGuard
}

// NewEntrance returns an entrance that has seen no wrong PIN.
func NewEntrance(parts Parts) *Entrance { return &Entrance{parts: parts} }

// Menu watches for the test switch and, while nobody plays, the chord. It returns where they lead, or nil.
// Unless the players can wait, it opens no PIN screen.
func (e *Entrance) Menu(playersPresent, canWait bool) screen.State {
	held := !playersPresent && chordWorks(&e.parts.Settings.Current().Cabinet) &&
		controls.OneSeatHolds(e.parts.In, input.Down, input.CCW, input.CW)
	chord := e.chord.Advance(held, controls.ChordTicks)
	if !chord && !e.parts.In.Pressed.Has(input.Operator) {
		return nil
	}
	if !canWait && e.parts.Settings.Current().Cabinet.PIN != "" {
		e.parts.Out.Sound(model.SoundRefuse)
		return nil
	}
	return e.behindPIN(chord, func() screen.State {
		p := e.parts
		parts := menu.Parts{In: p.In, Out: p.Out, Settings: p.Settings.Current, Label: p.Panel.ControlName, Close: p.Leave}
		return menu.Open(parts, mainPage(p, !chord, e.offersGuide()))
	})
}

// Wizard is the way to the controls' set-up for anyone at the panel, or nil if the cabinet is locked.
func (e *Entrance) Wizard() screen.State {
	if !playersMayConfigure(&e.parts.Settings.Current().Cabinet) {
		return nil
	}
	return e.behindPIN(true, func() screen.State {
		// Without a PIN it must not touch the controls that give credits.
		s := e.parts.Settings.Current()
		return newWizard(e.parts.Settings, e.parts.Panel, s.Cabinet.PIN == "" && !s.Coins.FreePlay, e.parts.Leave)
	})
}

func (e *Entrance) behindPIN(fromPanel bool, admit screen.Route) screen.State {
	pin := e.parts.Settings.Current().Cabinet.PIN
	if pin == "" {
		return admit()
	}
	guard := &e.bySwitch
	if fromPanel {
		guard = &e.byPanel
	}
	return &pinEntry{
		pad: newDigitPad(e.parts.In, e.parts.Out), settings: e.parts.Settings.Current, guard: guard, fromPanel: fromPanel,
		admit: admit, abandon: e.parts.Abandon, limit: (len(pin) + 1) * pinDigitTicks,
	}
}
