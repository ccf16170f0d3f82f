package well

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/text"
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

// drawCallouts stacks words in the upper part of a well. They slide in, and fade out.
func drawCallouts(p ui.Pen, w *Well) {
	if w.OverAge > 0 {
		return
	}
	area := w.Inset(p.U(2), 0)
	area.CutTop(w.H / 5)
	line := func(words ui.Text, size int, colour paint.Color, age int) {
		if len(words) == 0 || age >= calloutTicks {
			return
		}
		slide := ui.Scale(2*w.Block, 1-p.Arrival(age, 9))
		opacity := min(ui.Progress(age+1, 3), ui.Progress(calloutTicks-age, 10))
		p.FadedLabel(words, area.CutTop(size*3/2).Moved(slide, 0), p.Display(size, colour), ui.Centre, opacity)
	}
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
	if w.Figures.Grade != "" {
		line(p.Say("feat.grade"), p.Sizes.Large, p.Colors.Highlight, w.Effects.gradeAge)
		line(p.Text(w.Figures.Grade), p.Sizes.Huge, p.Colors.Highlight, w.Effects.gradeAge)
	}
	line(p.Say("feat.level_up"), p.Sizes.Large, p.Colors.Accent, w.Effects.levelAge)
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
