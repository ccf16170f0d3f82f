package well

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/themes"
	"bitfall/config/configtest"
	"bitfall/render/internal/canvastest"
	"bitfall/render/internal/ui"
)

func TestNoEffectHidesThePiece(t *testing.T) {
	const block = 14
	out := canvastest.New(t, 640, 360)
	kit := ui.NewKit(out.Canvas, themes.Load("modern", ""), 0)
	match, hand := configtest.Settings(t).Mode("marathon").SampleMatch(), bot.New(bot.Top, 1)
	game, underEffects := match.Game(0), 0
	w := Well{
		Box: kit.Safe.Centred(engine.Width*block, ShownRows(game)*block), Reach: kit.Safe, Block: block,
		Game: game, Figures: &arcade.Figures{Chains: true, Points: true}, Effects: &Effects{},
		Banner: "GO!", BannerKind: arcade.BannerGo, Advice: "CONTROLLER UNPLUGGED", Danger: true,
	}
	for tick := range 1800 {
		match.Step([2]engine.Buttons{hand.Buttons(game)})
		w.Effects.Observe(game, w.Figures, true, false)
		piece, inPlay := game.Piece()
		if rested, _ := game.LockTimer(); !inPlay || rested > 0 || w.Effects.feat.age >= calloutTicks {
			continue
		}
		underEffects++
		Draw(kit.Begin(ui.Moment{Age: tick, Clock: int64(tick), Grid: true}, nil).ForSeat(0, nil), &w)
		out.Show()
		want := kit.Theme.Block(int(piece.Kind), art.Live, block).Paint()
		for _, cell := range game.Geometry().Cells(piece) {
			for i, at := 0, w.cell(cell.X, cell.Y); i < block*block && cell.Y < ShownRows(game); i++ {
				x, y := i%block, i/block
				if p := want.RGBAAt(x, y); out.At(at.X+x, at.Y+y) != (paint.Color{R: p.R, G: p.G, B: p.B, A: 255}) {
					t.Fatalf("on tick %d something covers cell %v of the piece", tick, cell)
				}
			}
		}
	}
	if underEffects < 100 {
		t.Errorf("only %d frames had a call-out", underEffects)
	}
}
