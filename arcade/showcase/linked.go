package showcase

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/linked/network"
	"bitfall/arcade/ledger"
)

func linkedScenes() []scene {
	return []scene{
		{battleScene + "call", arcade.ScreenSelect, true, nil, (*visitor).gatherBattle},
		{battleScene + "called", arcade.ScreenTitle, true, titleOnly, (*visitor).hearCall},
		{battleScene + "linked", arcade.ScreenPlay, true, nil, (*visitor).playLinkedBattle},
		{battleScene + "off", arcade.ScreenGameOver, true, nil, (*visitor).loseHub},
		{"versuscall", arcade.ScreenSelect, true, nil, (*visitor).challengeCabinets},
		{"versuslinked", arcade.ScreenPlay, true, nil, (*visitor).playLinkedDuel},
	}
}

func titleOnly(s *arcade.Settings) { s.Attract.Pages = []arcade.Screen{arcade.ScreenTitle} }

// venue is the cabinets that a visitor's own is linked to, each with a visitor of its own.
type venue struct {
	*network.Network
	others []*visitor
}

type unobserved struct{}

func (unobserved) Observe(*arcade.View) {}

// link stands cabinets with these names beside the visitor's.
func (v *visitor) link(names ...string) []*visitor {
	v.venue.Network = network.New(v.seed)
	v.venue.Plug(&v.port)
	for _, name := range names {
		settings := *v.view.Settings
		settings.Cabinet.Name = name
		books := ledger.New(func() time.Time { return time.Time{} })
		other := newVisitor(&settings, books, v.mode, v.seed+uint64(2*len(v.venue.others)+2), unobserved{})
		v.venue.Plug(&other.port)
		v.venue.others = append(v.venue.others, other)
	}
	v.wait(second / 4)
	return v.venue.others
}

// tick runs the other cabinets and the hub, if there are any.
func (n *venue) tick() {
	if n.Network == nil {
		return
	}
	for _, other := range n.others {
		other.tick(input.Frame{})
	}
	n.Advance(n.Now() + arcade.TickLength)
}

// enter has each visitor choose the mode in turn.
func (v *visitor) enter(visitors ...*visitor) {
	for _, each := range visitors {
		each.choose(0)
		each.begin(0)
		v.wait(second)
	}
}

func (v *visitor) gatherBattle() {
	others := v.link("BAR", "DOOR")
	v.enter(v, others[0], others[1])
}

func (v *visitor) hearCall() { v.enter(v.link("BAR", "DOOR")...) }

func (v *visitor) beginLinkedBattle() {
	v.gatherBattle()
	v.press(0, input.Start)
	v.wait(4 * second)
}

func (v *visitor) playLinkedBattle() {
	v.beginLinkedBattle()
	v.wait(warmUp / 2)
}

func (v *visitor) loseHub() {
	v.beginLinkedBattle()
	v.venue.Referee = nil
	v.wait(6 * second)
}

func (v *visitor) challengeCabinets() {
	v.link("BAR")
	v.enter(v)
}

func (v *visitor) playLinkedDuel() {
	v.enter(v, v.link("BAR")[0])
	v.wait(warmUp / 2)
}
