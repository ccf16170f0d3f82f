package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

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
		if p.Width(p.Text("RO"), p.Stamped(p.Sizes.Tiny, p.Accent))+p.Sizes.Tiny/2 > place.W {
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

// latestMedal is the one most recently won, or nil.
func latestMedal(w *Well) (latest *arcade.Medal) {
	for i := range w.Figures.Medals {
		if m := &w.Figures.Medals[i]; m.Metal != engine.NoMetal && (latest == nil || m.Age < latest.Age) {
			latest = m
		}
	}
	return latest
}

// addMedal calls out a medal's metal and its name.
func (c *callouts) addMedal(p ui.Pen, m *arcade.Medal) {
	metal := [...]text.ID{engine.Bronze: "medal.bronze", engine.Silver: "medal.silver", engine.Gold: "medal.gold"}[m.Metal]
	c.add(p, p.Say(metal), p.Sizes.Body, metalColour(m.Metal), m.Age)
	c.add(p, p.Text(m.Name), p.Sizes.Body, metalColour(m.Metal), m.Age)
}

// warmUpMedals asks for the call-out of every medal that the rules award, in both places that it can take.
func warmUpMedals(p ui.Pen, w *Well) {
	for _, m := range w.Figures.Medals {
		for m.Metal = engine.Bronze; m.Metal <= engine.Gold && m.Name != ""; m.Metal++ {
			var c callouts
			m.Age = 0
			c.addMedal(p, &m)
			if c.fit(p, w.Aside) {
				c.draw(p, w, w.Aside, 0)
			}
			c.draw(p, w, calloutArea(p, w), 0)
		}
	}
}
