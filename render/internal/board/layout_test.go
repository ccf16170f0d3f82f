package board

import (
	"image"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/assets/themes"
	"bitfall/render/internal/canvastest"
	"bitfall/render/internal/ui"
	"bitfall/render/internal/well"
)

func holds(outer, inner box) bool { return outer.Intersect(inner) == inner }

func TestEveryWellFitsItsShareOfEveryScreen(t *testing.T) {
	sizes := []image.Point{{320, 240}, {240, 320}, {640, 480}, {1280, 1024}, {1920, 1080}, {1080, 1920}, {2560, 1080}}
	for _, size := range sizes {
		p := ui.NewKit(canvastest.New(t, size.X, size.Y).Canvas, themes.Load("modern", ""), 0).Begin(ui.Moment{}, nil)
		for _, area := range []box{p.Safe, p.Safe.Column(0, 2), p.Safe.Column(1, 2)} {
			for rows := engine.MinHeight; rows <= engine.MaxHeight+2; rows++ {
				b := Arrange(p, area, Needs{Rows: rows, ColumnLeft: area.X == 0})
				framed := b.Well.Inset(-well.Rim(p), -well.Rim(p))
				switch {
				case b.Well.W != engine.Width*b.Block || b.Well.H != rows*b.Block || b.Block < p.U(5.5):
					t.Errorf("%v, %d rows: a well of %+v with blocks of %d", size, rows, b.Well, b.Block)
				case !holds(area, b.Whole) || !holds(b.Whole, framed):
					t.Errorf("%v, %d rows: %+v spills out of %+v", size, rows, b, area)
				case !framed.Intersect(b.first).Empty() || !framed.Intersect(b.second).Empty():
					t.Errorf("%v, %d rows: the panels of %+v cover the well", size, rows, b)
				}
			}
		}
	}
}
