package input_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

const buttonCount = 12

// numbered binds each player's actions to the buttons with the same numbers, and gives up and drop a hat.
func numbered(t testing.TB) input.Settings {
	settings := input.Settings{DeadZone: 40}
	for seat := range settings.Players {
		lists := &settings.Players[seat].Bindings
		for _, a := range input.PlayerActions() {
			lists[a] = bindings(t, fmt.Sprint("button ", int(a)))
		}
		lists[input.Left] = append(lists[input.Left], bindings(t, "hat 0 left", "axis 0-")...)
		lists[input.Drop] = append(lists[input.Drop], bindings(t, "hat 0 up")...)
	}
	settings.Cabinet[input.Operator] = bindings(t, "button 11")
	return settings
}

func stick(port int) input.Device {
	return input.Device{
		Identity: input.Identity{Name: "Stick", GUID: "03000000790000000600000010010000", Port: fmt.Sprint(port)},
		Buttons:  make([]bool, buttonCount), Hats: make([]uint8, 1), Axes: make([]int16, 2),
	}
}

func TestEveryTapBecomesOneRisingEdge(t *testing.T) {
	buttons := map[input.Action]engine.Buttons{
		input.Left: engine.Left, input.Right: engine.Right, input.Down: engine.Down,
		input.CCW: engine.CCW, input.CW: engine.CW, input.Hold: engine.Hold,
	}
	tappable := rapid.SampledFrom([]input.Action{input.Left, input.Right, input.Down, input.CCW, input.CW, input.Hold})
	rapid.Check(t, func(rt *rapid.T) {
		panel := input.NewPanel(numbered(t))
		panel.Attach(0, stick(0))
		owed := map[input.Action]int{}
		var last engine.Buttons
		ticks := rapid.SliceOfN(rapid.SliceOfN(tappable, 0, 3), 1, 5).Draw(rt, "taps")
		for _, taps := range append(ticks, make([][]input.Action, 40)...) {
			for _, a := range taps {
				panel.Button(0, uint8(a), true)
				panel.Button(0, uint8(a), false)
				owed[a]++
			}
			now := panel.Tick().Seats[0].Buttons
			for a, b := range buttons {
				if (now &^ last).Has(b) {
					owed[a]--
				}
			}
			last = now
		}
		for a, n := range owed {
			if n != 0 {
				rt.Fatalf("%v was tapped %d more times than it rose", a, n)
			}
		}
	})
}

// dice gives even odds, where rapid's own draws favour small values.
func dice(rt *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0)) }

// jostle does one random thing to a panel with up to three joysticks.
func jostle(random *rand.Rand, panel *input.Panel, settings input.Settings) {
	id := input.DeviceID(random.IntN(3))
	switch random.IntN(16) {
	case 0:
		panel.Detach(id)
	case 1, 2:
		panel.Attach(id, stick(int(id)))
	case 3:
		panel.SwapSides()
	case 4:
		panel.Apply(settings)
	case 5, 6, 7:
		panel.Hat(id, 0, uint8(random.IntN(16)))
	case 8, 9:
		panel.Axis(id, uint8(random.IntN(3)), int16(random.IntN(3)-1)*32767)
	default:
		panel.Button(id, uint8(random.IntN(buttonCount+1)), random.IntN(2) == 0)
	}
}

func TestNothingSticksWhateverHappens(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		other := numbered(t)
		other.Stick, other.Opposites = input.FourWay, input.Neutral
		other.Players[0].Bindings[input.Left] = bindings(t, "button 1 on player 2", "hat 0 up")
		random, choices := dice(rt), [...]input.Settings{numbered(t), other}
		panel := input.NewPanel(other)
		for range 200 {
			jostle(random, panel, choices[random.IntN(2)])
			if random.IntN(2) == 0 {
				for _, seat := range panel.Tick().Seats {
					if seat.Buttons.Has(engine.Left) && seat.Buttons.Has(engine.Right) {
						rt.Fatal("left and right are both on")
					}
				}
			}
		}
		for id := range input.DeviceID(3) {
			panel.Detach(id)
		}
		for range 40 {
			panel.Tick()
		}
		for i, seat := range panel.Tick().Seats {
			if seat.Buttons != 0 || seat.Held != 0 {
				rt.Fatalf("seat %d still holds %b and %q", i, seat.Buttons, seat.Held)
			}
		}
	})
}

func TestTheWizardAlwaysEndsWithAWorkingPanel(t *testing.T) {
	saves := 0
	rapid.Check(t, func(rt *rapid.T) {
		before, guarded := numbered(t), rapid.Bool().Draw(rt, "guarded")
		panel := input.NewPanel(before)
		panel.Attach(0, stick(0))
		panel.Attach(1, stick(1))
		wizard := input.NewWizard(panel, input.Seats, guarded)
		step := func(ticks int) {
			for range ticks {
				panel.Tick()
				wizard.Step()
			}
		}
		random := dice(rt)
		for range random.IntN(200) {
			id, button := input.DeviceID(random.IntN(2)), uint8(random.IntN(buttonCount))
			panel.Button(id, button, true)
			panel.Button(id, button, false)
			if random.IntN(10) == 0 {
				jostle(random, panel, before)
			}
			step(1 + random.IntN(450))
		}
		step(2 * 60 * engine.TicksPerSecond)
		if !wizard.Done() {
			rt.Fatalf("left alone, the wizard is still at %+v", wizard.View())
		}
		if after, saved := wizard.Result(); saved {
			saves++
			checkStillWorks(rt, before, after, guarded)
		}
	})
	if saves < 10 {
		t.Errorf("only %d runs saved, too few to show anything", saves)
	}
}

func checkStillWorks(rt *rapid.T, before, after input.Settings, guarded bool) {
	for seat := range input.Seats {
		if action, lacks := after.Lacks(seat); lacks {
			rt.Fatalf("seat %d is left without %v", seat, action)
		}
		was, is := before.Players[seat].Bindings[input.Coin], after.Players[seat].Bindings[input.Coin]
		if guarded && fmt.Sprint(was) != fmt.Sprint(is) {
			rt.Fatalf("a visitor changed coin from %v to %v", was, is)
		}
	}
	if operator := after.Cabinet[input.Operator]; !slices.Contains(operator, before.Cabinet[input.Operator][0]) {
		rt.Fatalf("the operator's button is gone from %v", operator)
	}
	if service := after.Cabinet[input.Service]; guarded && len(service) > 0 {
		rt.Fatalf("a visitor bound service to %v", service)
	}
}

func BenchmarkTick(b *testing.B) {
	panel := input.NewPanel(numbered(b))
	panel.Attach(0, stick(0))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		panel.Button(0, uint8(i/2%buttonCount), i%2 == 0)
		panel.Tick()
	}
}
