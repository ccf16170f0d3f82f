package screen

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/render/internal/arena"
	"bitfall/render/internal/station"
	"bitfall/render/internal/ui"
)

// drawBattle shares the screen between the seats and the small wells of their rivals.
func drawBattle(p ui.Pen, v *arcade.View, wells *Wells, area box, watermark string) {
	defer p.Turn(p.Turn(FacesFarSide(p, v)))
	b, shared := &v.Battle, sharesTable(p, v)
	area.CutTop(p.U(1))
	if shared {
		// The far seat's footer is at the top.
		area = area.Intersect(p.FromOpposite(area))
	}
	layout := arena.Arrange(p, b, loneInBattle(v), area.Inset(p.U(2), p.U(2)))
	var places [arcade.Seats]place
	hidden := false
	for i := range places {
		s, at := &v.Stations[i], &places[i]
		*at = place{
			Seat: station.Seat{Station: s, Effects: &wells.Stations[i], Prompt: v.Prompt, Watermark: watermark},
			pen:  p.ForSeat(i, cmp.Or(s.Language, p.Language)), area: layout.Stations[i], turned: p.Turned(),
		}
		if i == 1 && shared {
			at.area, at.turned = p.FromOpposite(at.area), !p.Turned()
		}
		if s.Match == b.Match {
			layout.Wells[s.Side], hidden = at.WellIn(at.pen, at.area), hidden || s.Hidden
			if at.turned != p.Turned() {
				layout.Wells[s.Side] = p.FromOpposite(layout.Wells[s.Side])
			}
		}
	}
	layout.DrawWells(p, b, hidden)
	layout.DrawAttacks(p, b, false)
	for _, at := range places {
		if !at.area.Empty() {
			before := p.Turn(at.turned)
			at.Draw(at.pen, at.area)
			p.Turn(before)
		}
	}
	layout.DrawAttacks(p, b, true)
}

// loneInBattle is a player who has a battle and the cabinet alone.
// A battle that two began keeps its shape, so that no well moves when one of them leaves.
func loneInBattle(v *arcade.View) arcade.Lone {
	if v.Lone.Present {
		// The cabinet picks the moment to make room for a newcomer, or to take it back.
		return arcade.Lone{Present: v.Lone.Centred(), Half: v.Lone.Half, Middle: v.Lone.Middle}
	}
	first := &v.Battle.Wells[0]
	if v.Battle.Wells[1].Seated || v.Stations[1-first.Half].Stage != arcade.StageVacant {
		return arcade.Lone{}
	}
	return arcade.Lone{Present: true, Half: first.Half, Middle: arcade.GlideTicks}
}
