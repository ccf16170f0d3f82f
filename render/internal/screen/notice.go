package screen

import (
	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// noticePlace is where a screen lets the notice go.
type noticePlace uint8

const (
	// noticeAbove takes its room from the top of the screen, and noticeOver lies over it.
	noticeAbove noticePlace = iota
	noticeOver
	// noticeInFooter takes turns with the credits, since wells in use must not move or be hidden.
	noticeInFooter
)

func noticeMargin(p ui.Pen) int { return p.U(14) }

// place is where a notice goes, and what it leaves of its part of the screen.
func (n noticePlace) place(p ui.Pen, words ui.Text, part box) (notice, rest box) {
	rest = part
	if len(words) == 0 || n == noticeInFooter && p.Age/engine.TicksPerSecond%9 >= 7 {
		return box{}, rest
	}
	ink, area, pitch := p.Plain(p.Sizes.Small, p.Colors.Text), part.Inset(p.U(4), 0), ui.LineHeight(p.Sizes.Small)
	height := min(p.ParagraphHeight(words, ink, area.W-2*noticeMargin(p)), 3*pitch) + p.U(5)
	notice = area.CutTop(height).Moved(0, p.U(2))
	switch n {
	case noticeAbove:
		rest.CutTop(height + p.U(2))
	case noticeInFooter:
		notice = area.CutBottom(pitch + p.U(2))
	case noticeOver:
	}
	return notice.AtMost(p.Width(words, ink)+2*noticeMargin(p), notice.H), rest
}

func drawNotice(p ui.Pen, words ui.Text, b box, warns bool) {
	if b.Empty() {
		return
	}
	if warns {
		p.Plate(b, p.Colors.Danger.Lit(-0.7), p.Colors.Danger)
		p.Icon(art.Warning, b.X+p.U(8), b.MidY(), max(p.U(3.5), 4), p.Colors.Highlight)
	} else {
		p.Plate(b, p.Colors.Accent.Lit(-0.8), p.Colors.Accent)
	}
	p.Paragraph(words, b.Inset(noticeMargin(p), 0), p.Plain(p.Sizes.Small, p.Colors.Text), ui.Centre)
}
