package well

import (
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/assets/themes"
	"bitfall/config/configtest"
	"bitfall/render/internal/canvastest"
	"bitfall/render/internal/ui"
)

func wellOf(kit *ui.Kit, game *engine.Game) Well {
	const block = 10
	return Well{
		Box: kit.Safe.Centred(engine.Width*block, ShownRows(game)*block), Reach: kit.Safe, Block: block,
		Game: game, Figures: &arcade.Figures{Chains: true, Points: true}, Effects: &Effects{},
	}
}

func TestThePieceCoversNoCallout(t *testing.T) {
	kit := ui.NewKit(canvastest.New(t, 320, 240).Canvas, themes.Load("modern", ""), 0)
	match := engine.NewMatch(engine.Setup{Rules: configtest.Settings(t).Mode("marathon").Rules, Seed: 1, Level: 11})
	game, hand, passing := match.Game(0), bot.New(3, 1), 0
	w := wellOf(kit, game)
	for tick := range 3000 {
		match.Step([2]engine.Buttons{hand.Buttons(game)})
		w.Effects.Observe(game, w.Figures, true, false)
		piece, inPlay := game.Piece()
		if !inPlay {
			continue
		}
		kit.Watch = func(line ui.Line) {
			if line.Taken.Y < w.boundsOf(piece).Y {
				passing++
			}
			for _, cell := range game.Geometry().Cells(piece) {
				if !w.cell(cell.X, cell.Y).Intersect(line.Taken).Empty() {
					t.Fatalf("on tick %d the piece covers %q", tick, line.Text)
				}
			}
		}
		kit.Canvas.WarmUp(func() { Draw(kit.Begin(ui.Moment{}, nil).ForSeat(0, nil), &w) })
	}
	if passing == 0 {
		t.Error("no piece ever fell past a call-out")
	}
}

func TestAVerdictCoversThePiece(t *testing.T) {
	out := canvastest.New(t, 320, 240)
	kit := ui.NewKit(out.Canvas, themes.Load("modern", ""), 0)
	match := configtest.Settings(t).Mode("marathon").SampleMatch()
	w := wellOf(kit, match.Game(0))
	w.Banner, w.BannerKind = "WIN", arcade.BannerWin
	var word box
	kit.Watch = func(line ui.Line) { word = line.Taken }
	// The letters are the brightest thing on the band.
	bright := func() (count int) {
		out.Fill(kit.Safe, kit.Colors.Well.Opaque())
		Draw(kit.Begin(ui.Moment{}, nil).ForSeat(0, nil), &w)
		out.Show()
		for i := range word.W * word.H {
			if c := out.At(word.X+i%word.W, word.Y+i/word.W); c.R > 240 && c.G > 190 {
				count++
			}
		}
		return count
	}
	want := bright()
	for piece, inPlay := w.Game.Piece(); !inPlay || w.boundsOf(piece).MidY() < word.MidY(); {
		match.Step([2]engine.Buttons{engine.Down})
		piece, inPlay = w.Game.Piece()
	}
	if got := bright(); want == 0 || got < want*97/100 || got > want*103/100 {
		t.Errorf("with the piece behind it the word has %d bright pixels, want %d", got, want)
	}
}

func TestTheNextPieceStandsAboveWhereItEnters(t *testing.T) {
	out := canvastest.New(t, 320, 320)
	kit := ui.NewKit(out.Canvas, themes.Load("contrast", ""), 0)
	for seed := range uint64(12) {
		match := engine.NewMatch(engine.Setup{Rules: configtest.Settings(t).Mode("master").Rules, Seed: seed})
		w := wellOf(kit, match.Game(0))
		tray := box{X: w.X, Y: 4, W: w.W, H: 2*w.Block + 4}
		lit := func(hidden bool) (columns [engine.Width][2]uint8) {
			w.Hidden = hidden
			out.Fill(kit.Safe, kit.Colors.Well.Opaque())
			DrawNextAbove(kit.Begin(ui.Moment{}, nil).ForSeat(0, nil), &w, tray)
			out.Show()
			for x := range columns {
				for row := range 2 {
					c := out.At(w.cell(x, 0).MidX(), tray.MidY()-3+6*row)
					columns[x][row] = max(c.R, c.G, c.B)
				}
			}
			return columns
		}
		empty, shown := lit(true), lit(false)
		for range engine.ReadyTicks + 1 {
			match.Step([2]engine.Buttons{})
		}
		piece, _ := w.Game.Piece()
		var entered [engine.Width]bool
		for _, cell := range w.Game.Geometry().Cells(piece) {
			entered[cell.X] = true
		}
		for x, want := range entered {
			if got := shown[x] != empty[x]; got != want {
				t.Errorf("seed %d: the tray has a block over column %d: %t, want %t", seed, x, got, want)
			}
		}
	}
}
