package cabinets

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/gate"
	"bitfall/arcade/internal/wire"
)

// rollCallWait is how long a boot has to answer. One that is too slow is caught later, by wire.Welcomed.
const rollCallWait = 2 * time.Second

// rollCalls prove that a program is running now. Nothing that it said earlier can: a message may outlive its sender.
type rollCalls struct {
	gate *gate.Gate
	// open holds a *rollCall for each call that awaits its answer.
	open sync.Map
}

type rollCall struct {
	cabinet  wire.CabinetID
	boots    []wire.Boot
	answered func()
}

// anyAnswers reports whether one of some boots is running with a cabinet's key.
func (r *rollCalls) anyAnswers(ctx context.Context, id wire.CabinetID, boots ...wire.Boot) bool {
	if len(boots) == 0 {
		return false
	}
	call, answer := rand.Text(), make(chan struct{})
	r.open.Store(call, &rollCall{id, boots, sync.OnceFunc(func() { close(answer) })})
	defer r.open.Delete(call)
	r.gate.Tell(id, wire.RollCall{Call: call})
	select {
	case <-answer:
		return true
	case <-time.After(rollCallWait):
	case <-ctx.Done():
	}
	return false
}

func (r *rollCalls) hear(from wire.CabinetID, here wire.Here) {
	open, _ := r.open.Load(here.Call)
	if call, ok := open.(*rollCall); ok && call.cabinet == from && slices.Contains(call.boots, here.Boot) {
		call.answered()
	}
}
