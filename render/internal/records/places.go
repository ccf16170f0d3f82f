// Package records draws score tables.
package records

import (
	"bitfall/arcade"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

type box = ui.Box

const tableRows = 10

// Medal is the colour of a place, counted from 0.
func Medal(p ui.Pen, place int) paint.Color {
	switch place {
	case 0:
		return p.Colors.Highlight
	case 1:
		return p.Colors.Text
	case 2:
		return p.Colors.Highlight.Mix(p.Colors.Danger, 0.45).Lit(0.15)
	default:
		return p.Colors.Muted
	}
}

// At is a row of a table, or dashes for a place that nobody holds.
func At(table *arcade.ScoreTable, place int) arcade.ScoreRow {
	if place >= len(table.Rows) {
		return arcade.ScoreRow{Name: "---", Value: "-"}
	}
	return table.Rows[place]
}

// valueOf is a row's ranked figure, marked if the game was continued or could not be verified.
func valueOf(p ui.Pen, row arcade.ScoreRow) ui.Text {
	var unverified, continued string
	if row.Unverified {
		unverified = "? " // with no space it passes for a 2
	}
	if row.Continued {
		continued = "*"
	}
	return p.Text(unverified, continued, row.Value)
}
