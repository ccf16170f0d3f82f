package well

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// warmUp asks for everything that a well can come to show.
func warmUp(p ui.Pen, w Well) {
	for tile := engine.Tile(1); tile <= engine.Garbage; tile++ {
		for state := range art.BlockState(art.BlockStates) {
			p.Block(tile, state, w.Block)
		}
	}
	for _, life := range [...]float32{0, 0.15, 0.3, 0.45} {
		p.Twinkle(0, 0, w.Block, p.Colors.Highlight, life)
	}
	for kind := arcade.NoBanner + 1; kind < arcade.BannerKinds; kind++ {
		drawBanner(p, &w, p.Text(kind.In(p.Language)), kind, kind == arcade.BannerGameOver || kind == arcade.BannerLose)
	}
	drawBanner(p, &w, p.Text(arcade.BannerDraw.In(p.Language)), arcade.BannerDraw, true)
	if len(w.Game.Rules().Barriers) > 0 {
		drawBanner(p, &w, p.Text(arcade.BannerTimeUp.In(p.Language)), arcade.BannerTimeUp, true)
	}
	if w.Figures.GradeLetters != "" {
		p.WarmUpLetters(w.Figures.GradeLetters, p.Display(p.Sizes.Huge, p.Colors.Highlight))
	}
	warmUpMedals(p, &w)
	w.Effects = &Effects{}
	for _, feat := range [...]engine.Lock{
		{Lines: 4, BackToBack: true, Combo: 1, Points: 1}, {Lines: 4, Combo: 10, Perfect: true, Sent: 1},
		{Lines: 4, Points: 1000}, {Lines: 4, Points: 10_000}, {Lines: 4, Points: 100_000}, {Lines: 4, Sent: 10},
		{Spin: engine.MiniSpin}, {Lines: 1, Spin: engine.FullSpin},
		{Lines: 2, Spin: engine.FullSpin}, {Lines: 3, Spin: engine.FullSpin},
	} {
		w.Effects.feat.Lock = feat
		drawCallouts(p, &w)
	}
}
