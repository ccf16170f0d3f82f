package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// medalTicks is how long a new medal is called out.
const medalTicks = 120

// metalColour is the same in every theme, as a medal is known by it.
func metalColour(metal engine.Metal) paint.Color {
	return [...]paint.Color{
		engine.Bronze: {R: 214, G: 132, B: 72, A: 255},
		engine.Silver: {R: 208, G: 218, B: 232, A: 255},
		engine.Gold:   {R: 255, G: 208, B: 48, A: 255},
	}[metal]
}

// DrawMedals fills a panel with the six medals, three to a row. One that is not yet won is dim.
func DrawMedals(p ui.Pen, medals *[engine.MedalKinds]arcade.Medal, b box) {
	const across = 3
	b = b.Inset(p.U(2), p.U(2))
	for i := range medals {
		m, place := &medals[i], b.Row(i/across, len(medals)/across).Column(i%across, across)
		place.W, place.H = place.W-p.Hairline(), place.H-p.Hairline()
		// Where two letters would touch the next two, a medal is known by its place.
		letters := p.Text(m.Letters)
		if p.Width(p.Text("RO"), p.Stamped(p.Sizes.Tiny, p.Accent)) >= place.W {
			letters = nil
		}
		for metal := engine.NoMetal; metal <= engine.Gold; metal++ {
			if metal == m.Metal || p.WarmingUp {
				drawBadge(p, letters, metal, place)
			}
		}
	}
}

// drawBadge also counts the metal in notches along the foot, for those who cannot tell the colours apart.
func drawBadge(p ui.Pen, letters ui.Text, metal engine.Metal, b box) {
	if metal == engine.NoMetal {
		p.Canvas.Fill(b, p.Colors.Muted.Faded(0.1))
		p.Label(letters, b, p.Strong(p.Sizes.Tiny, p.Colors.Panel.Opaque().Mix(p.Colors.Muted, 0.45)), ui.Centre)
		return
	}
	colour := metalColour(metal)
	p.Canvas.Fill(b, colour)
	foot := b.CutBottom(p.U(1.2))
	p.Canvas.Fill(foot, colour.Lit(-0.6))
	for notch := range int(metal) {
		p.Canvas.Fill(foot.Column(notch, int(engine.Gold)).Inset(p.Hairline(), 0), colour.Lit(0.5))
	}
	p.Label(letters, b, p.Stamped(p.Sizes.Tiny, colour.Lit(-0.85)), ui.Centre)
}

// drawNewMedal names the latest medal over the rim, clear of the other call-outs and of the stack.
func drawNewMedal(p ui.Pen, w *Well) {
	var latest *arcade.Medal
	for i := range w.Figures.Medals {
		m := &w.Figures.Medals[i]
		if p.WarmingUp && m.Name != "" {
			for metal := engine.Bronze; metal <= engine.Gold; metal++ {
				callMedal(p, w, m.Name, metal, 1)
			}
		}
		if m.Metal != engine.NoMetal && m.Age < medalTicks && (latest == nil || m.Age < latest.Age) {
			latest = m
		}
	}
	if latest != nil && w.OverAge == 0 {
		callMedal(p, w, latest.Name, latest.Metal, min(ui.Progress(latest.Age+1, 4), ui.Progress(medalTicks-latest.Age, 12)))
	}
}

func callMedal(p ui.Pen, w *Well, name string, metal engine.Metal, opacity float32) {
	colour, line := metalColour(metal), ui.LineHeight(p.Sizes.Small)
	b := box{X: w.X, Y: w.Y + w.H/5 - 2*line - p.U(1), W: w.W, H: 2 * line}
	p.Band(b, p.Colors.Well.Opaque().Mix(colour, 0.2).Faded(0.85*opacity))
	b = b.Inset(p.U(3), 0)
	class := [...]text.ID{engine.Bronze: "medal.bronze", engine.Silver: "medal.silver", engine.Gold: "medal.gold"}[metal]
	p.FadedLabel(p.Say(class), b.CutTop(line), p.Strong(p.Sizes.Small, colour), ui.Centre, opacity)
	p.FadedLabel(p.Text(name), b, p.Strong(p.Sizes.Small, colour), ui.Centre, opacity)
}
