package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
)

// arrangement is where a well's panels go.
type arrangement uint8

const (
	// flanked has a column on each side of the well, and sided a single one.
	flanked arrangement = iota
	sided
	// stacked has the queue above the well and the figures below it.
	stacked
)

// board is a station's layout.
type board struct {
	arrangement arrangement
	block       int
	// whole holds everything. first and second are the left and right columns, or the strips above and below.
	whole, well, first, second box
}

// arrange takes the arrangement with the most room for panels that does not cost the well much of its size.
func (s *Scene) arrange(area box, rows int, columnLeft bool) board {
	rim, gap := s.rim(), s.u(3)
	column := max(s.u(44), 43)
	least, _ := s.gaugeHeight()
	queue := s.headingHeight() + s.u(12)
	strips := s.tagHeight() + queue + 2*least + 4*gap
	fit := func(w, h int) int { return max(min((w-2*rim)/engine.Width, (h-2*rim)/rows, s.u(15)), 2) }
	blocks := [...]int{fit(area.W-2*(column+gap), area.H), fit(area.W-column-gap, area.H), fit(area.W, area.H-strips)}

	b := board{arrangement: stacked}
	if best := max(blocks[sided], blocks[stacked]); blocks[flanked]*100 >= best*80 {
		b.arrangement = flanked
	} else if blocks[sided]*100 >= best*90 {
		b.arrangement = sided
	}
	b.block = blocks[b.arrangement]
	w, h := engine.Width*b.block+2*rim, rows*b.block+2*rim
	if b.arrangement == stacked {
		b.whole = area.AtMost(max(w, s.u(116)), h+strips+s.u(40))
		rest := b.whole
		spare := rest.H - h - strips
		b.first = rest.CutTop(s.tagHeight() + queue + gap + min(spare/3, s.u(12)))
		rest.CutTop(gap)
		b.well = rest.CutTop(h).Centred(w, h).Inset(rim, rim)
		rest.CutTop(gap)
		b.second = rest
		return b
	}
	columns := 2 - int(b.arrangement)
	column = min((area.W-w)/columns-gap, s.u(64))
	b.whole = area.AtMost(w+columns*(column+gap), max(h, s.u(210)))
	if spare := area.H - b.whole.H; spare >= s.u(44) {
		b.whole.Y = area.Y + spare*5/6
	}
	rest := b.whole
	if b.arrangement == sided && columnLeft {
		b.second = rest.CutLeft(column)
		b.well = rest.CutRight(w).Centred(w, h).Inset(rim, rim)
		return b
	}
	b.second = rest.CutRight(column)
	rest.CutRight(gap)
	b.well = rest.CutRight(w).Centred(w, h).Inset(rim, rim)
	rest.CutRight(gap)
	b.first = rest
	return b
}

func (s *Scene) tagHeight() int { return s.sizes.body + s.u(6) }

// drawBoard draws a station's game, and returns its layout.
func (s *Scene) drawBoard(seat int, area box) board {
	station := &s.view.Stations[seat]
	game := station.Match.Game(station.Side)
	b := s.arrange(area, shownRows(game), seat == 0 && area.W < s.safe.W*2/3)
	w := well{
		box: b.well, reach: area, block: b.block, game: game, effects: s.effects.wells[seat].of(game), seat: seat,
		overAge: s.overAge(seat), badges: b.arrangement != flanked,
	}
	w.danger = station.Danger && w.overAge == 0
	if s.showsDialog(seat) {
		s.drawWell(&w)
		return b
	}
	figures := s.readGauges(station)
	switch list := figures.list[:figures.count]; b.arrangement {
	case flanked:
		s.drawFlanks(&w, b.first, b.second, list)
	case sided:
		s.drawSide(&w, b.second, list)
	case stacked:
		s.drawStrips(&w, b.first, b.second, list)
	}
	if w.banner = station.Banner; station.Stage == arcade.StagePlaying {
		w.advice = station.Message
	}
	if s.view.Screen == arcade.ScreenDemo && w.banner == "" {
		w.watermark = s.view.Caption
	}
	s.drawWell(&w)
	return b
}

// overAge is the ticks since a station's play stopped, or 0.
func (s *Scene) overAge(seat int) int {
	station := &s.view.Stations[seat]
	age := s.effects.wells[seat].overAge
	switch station.Stage {
	case arcade.StageContinue, arcade.StageResults:
		return max(age, station.Age+1)
	case arcade.StageNaming, arcade.StageChampion:
		return never
	default:
		return age
	}
}

func (s *Scene) showsDialog(seat int) bool {
	return s.view.Stations[seat].Stage > arcade.StagePlaying && s.overAge(seat) > collapseTicks
}

func (s *Scene) drawNameTag(seat int, b box) {
	s.tag(s.view.Stations[seat].Name, b, s.sizes.body, s.colors.Players[seat])
}

func (s *Scene) drawFlanks(w *well, first, second box, list []gauge) {
	gap, rules := s.u(2), w.game.Rules()
	block := min(w.block, (first.W-s.u(10))*2/9, s.u(9))
	s.drawNameTag(w.seat, first.CutTop(s.tagHeight()))
	first.CutTop(gap)
	if rules.Hold {
		s.drawHold(w, first.CutTop(s.headingHeight()+slotHeight(block)), block)
		first.CutTop(gap)
	}
	if rules.Previews > 0 {
		s.drawNext(w.game, second.CutTop(s.nextHeight(rules.Previews, block)), block)
		second.CutTop(gap)
	}
	if showsChains(w.game) {
		badge := s.sizes.tiny + s.u(6)
		chain := first.CutTop(badge + gap)
		combo := first.CutTop(badge + gap)
		s.drawChains(w.game, chain.CutTop(badge), combo.CutTop(badge), true)
	}
	onRight := min(len(list), 3)
	if countsPieces(w.game) {
		onRight = len(list)
		s.drawPieceCounts(w.game, first.CutTop(min(first.H, s.u(130))))
		first.CutTop(gap)
	}
	unplaced := s.drawGauges(list[:onRight], &second)
	s.drawGauges(list[onRight-len(unplaced):], &first)
}

func (s *Scene) drawSide(w *well, column box, list []gauge) {
	gap, rules := s.u(2), w.game.Rules()
	block := min(w.block, s.u(8))
	if rules.Previews > 2 && column.H < s.u(280) {
		block = min(block, max(s.u(6.8), 4))
	}
	s.drawNameTag(w.seat, column.CutTop(s.tagHeight()))
	column.CutTop(gap)
	if rules.Previews > 0 {
		s.drawNext(w.game, column.CutTop(s.nextHeight(rules.Previews, block)), block)
		column.CutTop(gap)
	}
	if rules.Hold {
		s.drawHold(w, column.CutTop(s.headingHeight()+slotHeight(block)), block)
		column.CutTop(gap)
	}
	least, _ := s.gaugeHeight()
	if counts := engine.Kinds*(s.sizes.small+s.u(2)) + s.u(4); countsPieces(w.game) && column.H >= counts+3*(least+gap) {
		s.drawPieceCounts(w.game, column.CutTop(counts))
		column.CutTop(gap)
	}
	s.drawGauges(list, &column)
}

func (s *Scene) drawStrips(w *well, above, below box, list []gauge) {
	gap, rules := s.u(2), w.game.Rules()
	corner := above.CutLeft(s.u(32))
	above.CutLeft(gap)
	s.drawNameTag(w.seat, corner.CutTop(s.tagHeight()))
	if corner.CutTop(gap); rules.Hold {
		s.drawHold(w, corner, max(min((corner.H-s.headingHeight())*2/5, s.u(6)), 2))
	}
	if rules.Previews > 0 {
		s.drawNextAcross(w.game, above)
	}
	least, best := s.gaugeHeight()
	if counts := s.sizes.small + s.u(14); countsPieces(w.game) && below.H >= counts+2*(least+gap) {
		s.drawPieceCounts(w.game, below.CutBottom(counts))
		below.CutBottom(gap)
	}
	rows := max(min((below.H+gap)/(least+gap), (len(list)+1)/2), 1)
	grid := box{X: below.X, Y: below.Y, W: below.W + gap, H: min(below.H+gap, rows*(best+gap))}
	for i := range min(len(list), 2*rows) {
		cell := grid.Row(i/2, rows)
		if i < len(list)-1 || i%2 == 1 {
			cell = cell.Column(i%2, 2)
		}
		cell.W, cell.H = cell.W-gap, cell.H-gap
		s.drawGauge(&list[i], cell)
	}
}
