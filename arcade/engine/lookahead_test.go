package engine

import (
	"reflect"
	"testing"
)

func lookaheadRules(system System) *Rules {
	return &Rules{
		System: system, Gravity: Curve{{Speed: Speed{Rows: 1, Ticks: 5}, LockDelay: RulesDelay, EntryDelay: RulesDelay}},
		Height: 20, Hold: true, HardDrop: true, DAS: 4, Repeat: 2, LockDelay: 10, EntryDelay: 6, TicksPerLevel: 7,
	}
}

func TestSeenGamesThatLookAlikeAreEqual(t *testing.T) {
	for method := range DealHistory + 1 {
		rules := lookaheadRules(Modern)
		rules.Randomizer, rules.Previews = method, 2
		shown := []Kind{T, S}
		a := NewGame(rules, Start{Seed: 1, Queue: shown})
		b := NewGame(rules, Start{Seed: 2, Queue: append(shown, I)})
		if reflect.DeepEqual(*a, *b) || !reflect.DeepEqual(a.Seen(), b.Seen()) {
			t.Errorf("randomizer %d: the seed shows through", method)
		}
	}
	rules := lookaheadRules(Modern)
	a := NewGame(rules, Start{Queue: []Kind{T}})
	b := NewGame(rules, Start{Queue: []Kind{S}})
	if !reflect.DeepEqual(a.Seen(), b.Seen()) {
		t.Error("with no previews, the next piece shows through")
	}
}

func TestSeenHidesTheHolesOfWaitingGarbage(t *testing.T) {
	rules := lookaheadRules(Modern)
	a, b := NewGame(rules, Start{Seed: 1}), NewGame(rules, Start{Seed: 2})
	a.incoming.add(5, 1)
	b.incoming.add(2, 1)
	b.incoming.add(3, 1)
	if seen := a.Seen(); seen.Incoming() != 5 || !reflect.DeepEqual(seen, b.Seen()) {
		t.Errorf("five rows are seen as %+v and as %+v", seen.incoming, b.Seen().incoming)
	}
}

func TestRewindUndoesAnyButtons(t *testing.T) {
	for system := range Master + 1 {
		random := Random(system)
		anyButtons := func() Buttons {
			bits := random.Next()
			return Buttons(bits&(bits>>8)) &^ Drop
		}
		rules := lookaheadRules(system)
		rules.Previews = MaxPreviews
		for g := NewGame(rules, Start{Seed: 1, Countdown: 5}); !g.Over(); g.Step(anyButtons()) {
			straight, detour := g.Seen(), g.Seen()
			var moment Moment
			detour.Mark(&moment)
			for range 8 {
				detour.Step(anyButtons())
			}
			if detour.Stats().Pieces != g.Stats().Pieces || detour.Over() {
				continue
			}
			detour.Rewind(&moment)
			for range 8 {
				held := anyButtons()
				straight.Step(held)
				if detour.Step(held); !detour.Agrees(&straight) || detour.Level() != straight.Level() || detour.Agrees(g) {
					t.Fatalf("rule set %d: the games part after tick %d", system, g.Stats().Ticks)
				}
			}
		}
	}
}
