package screen

import (
	"bitfall/arcade"
	"bitfall/render/internal/arena"
	"bitfall/render/internal/ui"
)

// arenaOf lays a battle out in an area that has had its margin taken.
func arenaOf(p ui.Pen, v *arcade.View, area box) arena.Layout {
	if sharesTable(p, v) {
		// The far seat's footer is at the top.
		area = area.Intersect(p.FromOpposite(area))
	}
	return arena.Arrange(p, &v.Battle, loneInBattle(v), area)
}

// placeInBattle gives the seats what the small wells leave.
func placeInBattle(p ui.Pen, v *arcade.View, places *[arcade.Seats]place, area box) {
	for i, own := range arenaOf(p, v, area).Stations {
		places[i].area = own
		if i == 1 && sharesTable(p, v) {
			places[i].area = p.FromOpposite(own)
		}
	}
}

// drawBattle draws the seats among the small wells of their rivals, and the attacks between them all.
func drawBattle(p ui.Pen, v *arcade.View, wells *Wells, area box, watermark string) {
	b, far, hidden := &v.Battle, FacesFarSide(p, v), false
	layout := arenaOf(p, v, insideMargin(p, area))
	for _, at := range placesOf(p, v, wells, area) {
		if at.Match != b.Match {
			continue
		}
		layout.Wells[at.Side], hidden = at.WellIn(at.pen, at.area), hidden || at.Hidden
		if at.turned != far {
			layout.Wells[at.Side] = p.FromOpposite(layout.Wells[at.Side])
		}
	}
	defer p.Turn(p.Turn(far))
	layout.DrawWells(p, b, hidden)
	layout.DrawAttacks(p, b, arena.BetweenRivals)
	drawPlaces(p, v, wells, area, watermark)
	layout.DrawAttacks(p, b, arena.WithPlayers)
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
