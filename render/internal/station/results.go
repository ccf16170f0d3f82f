package station

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/render/internal/ui"
)

func resultPitch(p ui.Pen) int { return p.Sizes.Small + max(p.U(3.8), 2) }

func drawResults(p ui.Pen, station *arcade.Station, inside box) {
	results := &station.Results
	p.DialogTitle(p.Text(cmp.Or(station.Banner, p.Language.Say("dialog.results"))), station.Countdown, &inside)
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
