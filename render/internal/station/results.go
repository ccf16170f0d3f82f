package station

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

func resultPitch(p ui.Pen) int { return p.Sizes.Small + max(p.U(3.8), 2) }

// The widths of the sheets, and the gap between them, in units.
const dialogWidth, reviewWidth, sheetGap = 144, 176, 8

func fitsTwoSheets(p ui.Pen, area box) bool { return area.W >= p.U(2*dialogWidth+sheetGap) }

// resultsFillArea reports whether the review is on show. The board behind it would only peep out around the edges.
func (s Seat) resultsFillArea(p ui.Pen, area box) bool {
	return s.Stage == arcade.StageResults && s.Results.Review != nil && (s.Results.OnReview || fitsTwoSheets(p, area))
}

// drawResultSheets puts the figures and the review side by side, or shows one at a time where there is no room.
func (s Seat) drawResultSheets(p ui.Pen, over, area box, age int) {
	results, gap := &s.Results, p.U(sheetGap)
	figuresHeight := p.U(70) + len(results.Rows)*resultPitch(p) + gameCodeHeight(p, results, over.W)
	reviewHeight := p.U(graphOnlyHeight)
	if results.Review != nil && results.Review.Mistake != nil {
		reviewHeight = p.U(250)
	}
	switch {
	case results.Review == nil:
		drawResults(p, s.Station, s.openSheet(p, over, figuresHeight, s.Message, age))
	case fitsTwoSheets(p, area):
		if reviewHeight > figuresHeight {
			reviewHeight = min(reviewHeight, p.U(220))
			figuresHeight = reviewHeight
		}
		both := area.AtMost(over.W+gap+p.U(reviewWidth), area.H)
		drawResults(p, s.Station, s.openSheet(p, both.CutLeft(over.W), figuresHeight, s.Message, age))
		both.CutLeft(gap)
		drawReview(p, results, 0, s.openSheet(p, both, reviewHeight, "", age))
	case results.OnReview:
		over = over.Centred(p.U(reviewWidth), over.H).Intersect(area)
		drawReview(p, results, s.Countdown, drawPager(p, 1, s.openSheet(p, over, reviewHeight, s.Message, age)))
	default:
		drawResults(p, s.Station, drawPager(p, 0, s.openSheet(p, over, figuresHeight+pagerHeight(p), s.Message, age)))
	}
}

func pagerHeight(p ui.Pen) int { return p.U(7) }

// drawPager shows which of two pages this is, between arrows for the stick. It returns the room above it.
func drawPager(p ui.Pen, page int, inside box) box {
	line := inside.CutBottom(pagerHeight(p))
	line.CutTop(p.U(2))
	for i, arrow := range [...]art.Shape{art.ArrowLeft, art.ArrowRight} {
		side, colour := 2*i-1, p.Colors.Muted.Faded(0.5)
		if i == page {
			colour = p.Colors.Highlight
		}
		p.Canvas.Fill(line.Centred(p.U(7), p.U(2)).Moved(side*p.U(5), 0), colour)
		p.Icon(arrow, line.MidX()+side*p.U(15), line.MidY(), p.U(2.6), p.Colors.Muted)
	}
	return inside
}

func drawResults(p ui.Pen, station *arcade.Station, inside box) {
	results := &station.Results
	p.DialogTitle(p.Text(cmp.Or(station.Banner, p.Language.Say("dialog.results"))), station.Countdown, &inside)
	drawGameCode(p, results, &inside)
	if results.Best.Label != "" {
		drawBest(p, results, inside.CutBottom(p.Sizes.Small+4))
	}
	ranked := results.Rank > 0 || results.TodayRank > 0 || results.NewBest
	head := inside.CutTop(min(p.U(48), max(inside.H-len(results.Rows)*(p.Sizes.Small+2), p.U(38))))
	if ranked {
		drawRank(p, results, head.CutBottom(p.TagHeight()+p.U(4)))
	}
	p.Label(p.Text(results.Headline), head, p.Display(p.Sizes.Huge, p.Colors.Highlight), ui.Centre)
	nameInk, valueInk := p.Strong(p.Sizes.Small, p.Colors.Muted), p.Strong(p.Sizes.Small, p.Colors.Text)
	// The last rows matter least, and give way where tall letters would overlap.
	rows := results.Rows[:min(len(results.Rows), max(inside.H, 0)/(p.Sizes.Small+2*p.Overhang()))]
	if results.Code != nil {
		rows = rows[:min(len(rows), max(inside.H, 0)/(p.Sizes.Small+max(p.U(2), 2)+p.Overhang()))]
	}
	for i, item := range rows {
		row := inside.Row(i, len(rows))
		if i%2 == 0 {
			p.Canvas.Fill(row, p.Accent.Faded(0.09))
		}
		p.Pair(p.Text(item.Label), p.Text(item.Value), row.Inset(p.U(2), 0), nameInk, valueInk)
	}
}

// drawBest shows the player's best earlier game.
func drawBest(p ui.Pen, results *arcade.Results, line box) {
	ink := p.Strong(p.Sizes.Small, p.Colors.Highlight)
	if results.NewBest {
		ink = p.Strong(p.Sizes.Small, p.Colors.Good)
	}
	p.Pair(p.Text(results.Best.Label), p.Text(results.Best.Value), line.Inset(p.U(2), 0), ink, ink)
}

func drawRank(p ui.Pen, results *arcade.Results, b box) {
	b = b.AtMost(p.U(104), p.TagHeight())
	switch {
	case results.Rank == 1:
		p.Tag(p.Say("dialog.new_record"), b, p.Sizes.Body, p.Colors.Highlight)
	case results.Rank > 0:
		p.Tag(ranked(p, "dialog.rank_all_time", results.Rank), b, p.Sizes.Small, p.Colors.Good)
	case results.MonthRank > 0:
		p.Tag(ranked(p, "dialog.rank_month", results.MonthRank), b, p.Sizes.Small, p.Colors.Accent)
	case results.WeekRank > 0:
		p.Tag(ranked(p, "dialog.rank_week", results.WeekRank), b, p.Sizes.Small, p.Colors.Accent)
	case results.NewBest:
		p.Tag(p.Say("dialog.personal_best"), b, p.Sizes.Small, p.Colors.Good)
	case results.TodayRank > 0:
		p.Tag(ranked(p, "dialog.rank_today", results.TodayRank), b, p.Sizes.Small, p.Colors.Accent)
	}
}

// ranked words a message about a {place}.
func ranked(p ui.Pen, id text.ID, rank int) ui.Text {
	return p.Say(id, text.Phrase("place", text.New(text.Ordinal(rank), text.Count(rank))))
}
