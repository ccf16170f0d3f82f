package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

func itemPitch(p ui.Pen) int { return p.Sizes.Body + max(p.U(7), 4) }

func drawItems(p ui.Pen, menu *arcade.Menu, area box) {
	pitch, count := itemPitch(p), len(menu.Items)
	first, shown := ui.Window(count, menu.Cursor, area.H/pitch)
	if shown < count {
		if menu.Cursor < 0 {
			// With no cursor to follow, a long list turns its own pages.
			first = min(p.Age/(4*engine.TicksPerSecond)%((count+shown-1)/shown)*shown, count-shown)
		}
		track := area.CutRight(p.U(2))
		area.CutRight(p.U(3))
		p.Canvas.Fill(track, p.Colors.Accent.Faded(0.2))
		track.Y, track.H = track.Y+track.H*first/count, max(track.H*shown/count, 2)
		p.Canvas.Fill(track, p.Colors.Accent)
	}
	for i := first; i < first+shown; i++ {
		item, row := &menu.Items[i], area.CutTop(pitch)
		name, value := p.Strong(p.Sizes.Body, p.Colors.Text), p.Strong(p.Sizes.Body, p.Colors.Highlight)
		switch {
		case i == menu.Cursor && menu.Editing:
			name = p.Stamped(p.Sizes.Body, p.LitPlate(row, p.Colors.Highlight))
			p.Pair(p.Text(item.Label), p.Text("< ", item.Value, " >"), row.Inset(p.U(5), 0), name, name)
			continue
		case i == menu.Cursor:
			name = p.Stamped(p.Sizes.Body, p.LitPlate(row, p.Colors.Accent))
			value = name
		case i%2 == 1:
			p.Canvas.Fill(row, p.Colors.Accent.Faded(0.06))
		}
		p.Pair(p.Text(item.Label), p.Text(item.Value), row.Inset(p.U(5), 0), name, value)
	}
}
