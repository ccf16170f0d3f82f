package well

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/render/internal/ui"
)

// featWords names a lock, in a large line and a smaller one under it.
func featWords(p ui.Pen, lock *engine.Lock) (headline, detail ui.Text) {
	if lock.Lines > 0 {
		detail = p.Say([...]text.ID{"feat.single", "feat.double", "feat.triple", "feat.four_lines"}[lock.Lines-1])
	}
	switch {
	case lock.Perfect:
		return p.Say("feat.perfect_headline"), p.Say("feat.perfect_detail")
	case lock.Spin == engine.FullSpin:
		return p.Say("feat.spin"), detail
	case lock.Spin == engine.MiniSpin:
		return p.Say("feat.spin"), p.Say("feat.mini")
	case lock.Lines == 4:
		return p.Say("feat.quad"), detail
	default:
		return nil, nil
	}
}

// callout is one line of praise.
type callout struct {
	words ui.Text
	ink   art.Ink
	age   int
}

func (c callout) opacity() float32 {
	return min(ui.Progress(c.age+1, 3), ui.Progress(calloutTicks-c.age, 10))
}

const maxCallouts = 8

// callouts are the lines on show.
type callouts struct {
	lines [maxCallouts]callout
	count int
}

// drawCallouts stacks words beside a well or, failing that, in its upper part. They slide in, and fade out.
func drawCallouts(p ui.Pen, w *Well) {
	switch c := calloutsOf(p, w); {
	case c.count == 0 || w.OverAge > 0 || w.Figures.Credits.Rolling:
	case p.WarmingUp:
		// Any line may come in either place.
		c.draw(p, w, calloutArea(p, w), 0)
		for _, line := range c.lines[:c.count] {
			if alone := (callouts{lines: [maxCallouts]callout{line}, count: 1}); alone.fit(p, asideArea(p, w)) {
				alone.draw(p, w, asideArea(p, w), 0)
			}
		}
	case c.fit(p, asideArea(p, w)):
		c.drawAside(p, w)
	case w.Banner == "":
		c.draw(p, w, calloutArea(p, w), 2*w.Block)
	}
}

// asideArea is where call-outs go beside a well.
func asideArea(p ui.Pen, w *Well) box { return w.Aside.Inset(p.U(1), p.U(2)) }

// drawAside shades the scenery behind the words, which may be as bright as they are.
func (c *callouts) drawAside(p ui.Pen, w *Well) {
	area, opacity := asideArea(p, w), float32(0)
	area = area.Centred(area.W, c.height(p, area.W))
	for _, line := range c.lines[:c.count] {
		opacity = max(opacity, line.opacity())
	}
	p.Canvas.Fill(area.Inset(-p.U(1), -p.U(2)), p.Colors.Well.Opaque().Faded(0.65*opacity))
	c.draw(p, w, area, -p.U(4))
}

// calloutArea is where call-outs go inside a well.
func calloutArea(p ui.Pen, w *Well) box {
	area := w.Inset(p.U(2), 0)
	area.CutTop(w.H / 5)
	return area
}

// calloutsInside reports whether call-outs are using the well.
func calloutsInside(p ui.Pen, w *Well) bool {
	c := calloutsOf(p, w)
	return c.count > 0 && !c.fit(p, asideArea(p, w))
}

func (c *callouts) height(p ui.Pen, width int) (height int) {
	for _, line := range c.lines[:c.count] {
		height += lineHeight(p, p.Fitted(line.words, line.ink, width))
	}
	return height
}

func lineHeight(p ui.Pen, ink art.Ink) int { return max(int(ink.Size)*3/2, 12*p.Overhang()) }

func (c *callouts) fit(p ui.Pen, b box) bool {
	for _, line := range c.lines[:c.count] {
		if p.Width(line.words, p.Fitted(line.words, line.ink, b.W)) > b.W {
			return false
		}
	}
	return c.height(p, b.W) <= b.H
}

// draw has each line come in from some pixels to the right.
func (c *callouts) draw(p ui.Pen, w *Well, area box, from int) {
	for _, line := range c.lines[:c.count] {
		ink := p.Fitted(line.words, line.ink, area.W)
		b := area.CutTop(lineHeight(p, ink)).Moved(ui.Scale(from, 1-p.Arrival(line.age, 9)), 0)
		b = w.clearOfPiece(b)
		area.Y = max(area.Y, b.Bottom())
		p.FadedLabel(line.words, b, ink, ui.Centre, line.opacity())
	}
}

// add takes a line that is still fresh, if there is room.
func (c *callouts) add(p ui.Pen, words ui.Text, size int, colour paint.Color, age int) {
	if len(words) > 0 && age < calloutTicks && c.count < len(c.lines) {
		c.lines[c.count] = callout{p.Upper(words), p.Display(size, colour), age}
		c.count++
	}
}

func calloutsOf(p ui.Pen, w *Well) (c callouts) {
	line := func(words ui.Text, size int, colour paint.Color, age int) { c.add(p, words, size, colour, age) }
	if feat := &w.Effects.feat; feat.age < calloutTicks {
		headline, detail := featWords(p, &feat.Lock)
		colour := p.Colors.Highlight
		if feat.Spin != engine.NoSpin && !feat.Perfect {
			colour = p.TileColor(engine.T.Tile())
		}
		if feat.BackToBack && w.Figures.Chains {
			line(p.Say("feat.back_to_back"), p.Sizes.Body, p.Colors.Accent, feat.age)
		}
		line(headline, p.Sizes.Big, colour, feat.age)
		line(detail, p.Sizes.Body, colour, feat.age)
		if feat.Combo > 0 && w.Figures.Chains {
			line(p.Say("feat.combo", text.Count(feat.Combo)), p.Sizes.Large, p.Colors.Good, feat.age)
		}
		if feat.Sent > 0 {
			line(p.Say("feat.attack", text.Count(feat.Sent)), p.Sizes.Body, p.Colors.Danger, feat.age)
		} else if feat.Points > 0 && w.Figures.Points {
			line(p.Say("feat.points", text.Count(feat.Points)), p.Sizes.Body, p.Colors.Text, feat.age)
		}
	}
	if w.Figures.GradeLetters != "" {
		line(p.Say("feat.grade"), p.Sizes.Large, p.Colors.Highlight, w.Effects.gradeAge)
		line(p.Text(w.Figures.Grade), p.Sizes.Huge, p.Colors.Highlight, w.Effects.gradeAge)
	}
	if medal := latestMedal(w); medal != nil {
		c.addMedal(p, medal)
	}
	line(p.Say("feat.level_up"), p.Sizes.Large, p.Colors.Accent, w.Effects.levelAge)
	return c
}

// DrawChains lights a badge for a back-to-back chain, and one for a combo.
func DrawChains(p ui.Pen, w *Well, chain, combo box, roomy bool) {
	if !w.Figures.Chains {
		return
	}
	if w.Game.BackToBack() || p.WarmingUp {
		p.Tag(p.Say("feat.back_to_back_short"), chain, p.Sizes.Tiny, p.Colors.Highlight)
	}
	if count := w.Game.Combo(); count > 0 || p.WarmingUp {
		id := text.ID("feat.combo_short")
		if roomy {
			id = "feat.combo"
		}
		p.Tag(p.Say(id, text.Count(count)), combo, p.Sizes.Tiny, p.Colors.Good)
	}
}
