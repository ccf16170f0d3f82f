package till

import "bitfall/arcade/internal/model"

// outputs is the lamps and the lockout, as last signalled.
type outputs struct {
	known   bool
	lamps   [model.Seats]model.Lamp
	lockout bool
}

// Signal raises an event for each start lamp and for the lockout: the first time, and then when it changes.
func (t *Till) Signal(lamps [model.Seats]model.Lamp) {
	was, now := t.outputs, outputs{known: true, lamps: lamps, lockout: t.ledger.Lockout()}
	for seat, lamp := range lamps {
		if !was.known || lamp != was.lamps[seat] {
			t.out.Emit(model.Event{Kind: model.EventLamp, Seat: seat, Lamp: lamp})
		}
	}
	if !was.known || now.lockout != was.lockout {
		t.out.Emit(model.Event{Kind: model.EventLockout, On: now.lockout})
	}
	t.outputs = now
}
