package station

import (
	"bitfall/arcade"
	"bitfall/render/internal/board"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

func (s Seat) arrange(p ui.Pen, area box) board.Layout {
	return board.Arrange(p, area, board.Needs{
		Rows: well.ShownRows(s.Match.Game(s.Side)), NextAbove: s.Figures.NextAbove, LargestBlock: s.largestBlock,
		ColumnLeft: p.Seat == 0 && area.W < p.Safe.W*2/3,
	})
}

// WellIn is where the seat's well stands in an area. With no game it is the whole area.
func (s Seat) WellIn(p ui.Pen, area ui.Box) ui.Box {
	if s.Match == nil {
		return area
	}
	return s.arrange(p, area).Well
}

// KeepSizeOf keeps the well from growing beyond the size that it has in an area.
func (s *Seat) KeepSizeOf(p ui.Pen, area box) {
	if s.Match != nil {
		s.largestBlock = s.arrange(p, area).Block
	}
}

func (s Seat) drawGame(p ui.Pen, area box) {
	game, layout := s.Match.Game(s.Side), s.arrange(p, area)
	effects := s.Effects.Of(game)
	over := overAge(s.Station, effects)
	w := well.Well{
		Box: layout.Well, Reach: area, Block: layout.Block, Seat: p.Seat, Badges: layout.Narrow(),
		Game: game, Figures: &s.Figures, Effects: effects, OverAge: over, Danger: s.Danger && over == 0,
		Rival:  &s.Rival,
		Hidden: s.Hidden, Hint: s.Hint,
	}
	dialog := s.Stage > arcade.StagePlaying && over > well.CollapseTicks
	if dialog && s.resultsFillArea(p, area) {
		s.drawDialog(p, layout.Well, area, over-well.CollapseTicks)
		return
	}
	if !dialog {
		layout.DrawPanels(p, &w, s.Name)
		w.Banner, w.BannerKind = s.Banner, s.BannerKind
		if s.Stage == arcade.StagePlaying && !s.ByCPU {
			w.Advice, w.Card = s.Message, s.Card
		}
		if s.Banner == "" {
			w.Watermark = s.Watermark
		}
	}
	well.Draw(p, &w)
	drawSurroundings(p, s.Station, layout.Whole, area)
	if dialog {
		s.drawDialog(p, layout.Well, area, over-well.CollapseTicks)
	}
}

// overAge is the ticks since a station's play stopped, or 0.
func overAge(station *arcade.Station, effects *well.Effects) int {
	switch station.Stage {
	case arcade.StageContinue, arcade.StageResults:
		return max(effects.OverAge(), station.Age+1)
	case arcade.StageNaming, arcade.StageChampion:
		return well.Never
	default:
		return effects.OverAge()
	}
}

// drawSurroundings fills whatever room a board leaves beside it and above it.
func drawSurroundings(p ui.Pen, station *arcade.Station, taken, area box) {
	if wing := (area.W - taken.W) / 2; wing >= board.WingWidth(p) {
		first := box{X: area.X, Y: taken.Y, W: wing, H: taken.H}
		drawWings(p, station, first, first.Moved(taken.Right()-area.X, 0))
	}
	if above := taken.Y - area.Y; above >= p.U(36) && area.W >= p.U(220) {
		p.HeadLogo(area.CutTop(above - p.U(2)))
	}
}

// drawWings composes a wide screen: the logo and the mode on one side of a lone game, its records on the other.
func drawWings(p ui.Pen, station *arcade.Station, first, second box) {
	first = first.Inset(p.U(4), 0).AtMost(p.U(110), first.H)
	second = second.Inset(p.U(4), 0).AtMost(p.U(110), second.H)
	p.Logo(first.CutTop(p.U(42)).Inset(-p.U(3), 0))
	board.DrawTally(p, &station.Figures, first.CutBottom(p.U(91)))
	if mode := station.Mode; mode != nil {
		drawModeCard(p, mode, second.CutTop(p.U(58)))
	}
	if station.Table != nil {
		records.DrawPanel(p, station.Table, second.CutBottom(p.U(91)))
	}
}

func drawModeCard(p ui.Pen, mode *arcade.Mode, b box) {
	inside := p.Panel(b)
	p.Label(p.Name(mode.Title), inside.CutTop(p.U(19)), p.Display(p.Sizes.Large, p.Colors.Highlight), ui.Centre)
	p.Rule(&inside)
	p.Paragraph(p.Name(mode.Description), inside.Inset(p.U(1), p.U(1)), p.Plain(p.Sizes.Small, p.Colors.Text), ui.Centre)
}
