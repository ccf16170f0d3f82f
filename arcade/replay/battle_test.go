package replay

import (
	"testing"

	"bitfall/arcade/engine"
)

func TestBattlesOfEverySizeComeBackWhole(t *testing.T) {
	for sides := 1; sides <= engine.MaxSides; sides++ {
		setup := sampleSetup(engine.Battle)
		setup.Sides = sides
		recorder := Record(setup)
		hands, pressed := make([]tapper, sides), [][]engine.Buttons{}
		for side := range hands {
			hands[side].random = engine.Random(side)
		}
		for !recorder.Match().Over() {
			var held []engine.Buttons
			for side := range hands {
				held = append(held, hands[side].next())
			}
			recorder.StepAll(held)
			pressed = append(pressed, held)
		}

		r := mustDecode(t, recorder.Encode(Info{}))
		if err := r.Verify(); err != nil {
			t.Errorf("%d sides: %v", sides, err)
		}
		played := playOut(r)
		for side := range engine.Side(sides) {
			if got, want := played.Place(side), recorder.Match().Place(side); got != want || got == 0 {
				t.Errorf("side %d of %d has place %d, want %d", side, sides, got, want)
			}
			cursor := r.Track(side)
			for tick, held := range pressed {
				if got, ok := cursor.Next(); !ok || got != held[side] {
					t.Fatalf("side %d of %d holds %v, %v in tick %d, want %v", side, sides, got, ok, tick, held[side])
				}
			}
			if _, ok := cursor.Next(); ok {
				t.Errorf("side %d of %d has buttons after the end", side, sides)
			}
		}
		absent := r.Track(engine.MaxSides)
		if _, ok := absent.Next(); ok {
			t.Error("a side that did not play has buttons")
		}
	}
}
