package screen

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/render/internal/ui"
)

// priceTicks is how long a price stands before the next takes its place.
const priceTicks = 2 * engine.TicksPerSecond

// drawPrices takes a plate off the foot of the title's page. The plain price stays, and bonus prices take turns
// below it. Where there is room for only one line, they all take turns.
func drawPrices(p ui.Pen, prices []string, page *box) {
	if len(prices) == 0 {
		return
	}
	plain, bonus := p.Strong(p.Sizes.Body, p.Colors.Text), p.Strong(p.Sizes.Body, p.Colors.Highlight)
	pitch, margin, width := ui.LineHeight(p.Sizes.Body)+p.U(1), p.U(3), 0
	for _, price := range prices {
		width = max(width, p.Width(p.Text(price), plain))
	}
	rows := min(len(prices), 2)
	if page.H < ui.LineHeight(p.Sizes.Big)+rows*pitch+4*margin {
		rows = 1
	}
	page.CutBottom(margin)
	plate := page.CutBottom(rows*pitch+2*margin).AtMost(width+p.U(28), page.W)
	p.Panel(plate)
	inside := plate.Inset(p.U(6), margin)
	if rows > 1 {
		p.Label(p.Text(prices[0]), inside.CutTop(pitch), plain, ui.Centre)
		prices = prices[1:]
	}
	p.Label(p.Text(prices[p.Age/priceTicks%len(prices)]), inside, bonus, ui.Centre)
}

// creditsOrPrice is the footer's line. Away from the title, the attract show gives the prices a turn in it.
func creditsOrPrice(v *arcade.View) string {
	turn := v.Age / priceTicks % (len(v.Prices) + 1)
	if turn == 0 || v.Screen == arcade.ScreenTitle {
		return v.Credits
	}
	return v.Prices[turn-1]
}
