// Package wells takes the picture of a well that the hub's pages draw, live or from a replay. Nothing here allocates.
package wells

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
)

// Paused is the banner of a game that stands still.
const Paused wire.Banner = "paused"

// BannerOf names a banner.
func BannerOf(kind model.BannerKind) wire.Banner {
	return [model.BannerKinds]wire.Banner{
		model.BannerOne: "1", model.BannerTwo: "2", model.BannerThree: "3", model.BannerGo: "go",
		model.BannerReady: "ready", model.BannerGameOver: "game-over", model.BannerTimeUp: "time-up",
		model.BannerComplete: "complete", model.BannerDraw: "draw", model.BannerWin: "win", model.BannerLose: "lose",
		model.BannerChallenger: "challenger",
	}[kind]
}

// Take fills in one side as its player sees it, but for the name and the seat.
func Take(w *wire.Well, m *engine.Match, side engine.Side) {
	game := m.Game(side)
	stats, rules := game.Stats(), game.Rules()
	*w = wire.Well{
		Rows: rules.Height, Banner: BannerOf(announcer.Banner(m, side)),
		Score: stats.Score, Lines: stats.Lines, Level: game.Level(), Ticks: stats.Ticks,
		Incoming: game.Incoming(), Sent: stats.Sent,
	}
	if m.Setup().Format == engine.Battle {
		w.Place = m.Place(side)
	} else if m.Sides() > 1 {
		w.Wins = m.Wins(side)
	}
	if rules.Goal.Kind.Races() {
		w.Progress, w.Goal = min(game.Progress(), rules.Goal.Amount), rules.Goal.Amount
	}
	if grade, _, graded := game.Grade(); graded {
		w.Grade = grade.String()
	}
	for i, kind := range game.Previews() {
		w.Next[i] = preview(game.Geometry(), kind)
	}
	if kind, held := game.Stored(); held {
		w.Hold = preview(game.Geometry(), kind)
	}
	takeStack(&w.Cells, game)
	if ghost, shown := game.Ghost(); shown {
		Put(&w.Cells, game.Geometry().Cells(ghost), wire.GhostCell+byte(ghost.Kind))
	}
	if piece, inPlay := game.Piece(); inPlay {
		Put(&w.Cells, game.Geometry().Cells(piece), wire.FallingCell+byte(piece.Kind))
	}
}

// Hide takes away all that would help a player who has paused to think.
func Hide(w *wire.Well) {
	w.Cells, w.Next, w.Hold = wire.Cells{}, [engine.MaxPreviews]wire.Preview{}, 0
}

// Put gives a piece's cells a letter. Those above the picture are left out.
func Put(cells *wire.Cells, piece [4]engine.Point, letter byte) {
	for _, cell := range piece {
		if i := cell.Y*engine.Width + cell.X; i < len(cells) {
			cells[i] = letter
		}
	}
}

func takeStack(cells *wire.Cells, game *engine.Game) {
	height, clearing := game.Rules().Height, game.ClearingRows()
	veiled := game.Stack() != engine.StackVisible
	for y := range min(height+2, game.Field().Ceiling()) {
		for x := range engine.Width {
			tile, veil := game.Tile(x, y), uint8(0)
			if tile != engine.Empty && y < height {
				veil = game.Veil(x, y)
			} else if veiled {
				veil = engine.Hidden
			}
			switch cell := &cells[y*engine.Width+x]; {
			case tile == engine.Empty || veil == engine.Hidden:
			case clearing.Has(y):
				*cell = wire.ClearingCell
			case veil > 0:
				*cell = wire.FadingCell + byte(tile-1)
			default:
				*cell = wire.SettledCell + byte(tile-1)
			}
		}
	}
}

func preview(geometry *engine.Geometry, kind engine.Kind) wire.Preview {
	cells := geometry.Cells(geometry.Spawn(kind))
	left, top := cells[0].X, cells[0].Y
	for _, cell := range cells {
		left, top = min(left, cell.X), max(top, cell.Y)
	}
	p := wire.Preview(kind.Tile()) << 16
	for _, cell := range cells {
		p |= 1 << (4*(top-cell.Y) + cell.X - left)
	}
	return p
}
