package station

import (
	"bitfall/arcade/text"
	"bitfall/render/internal/records"
	"bitfall/render/internal/ui"
)

// drawInvitation fills an empty seat's half.
func (s Seat) drawInvitation(p ui.Pen, area box) {
	area = area.Inset(p.U(4), 0).AtMost(p.U(176), p.U(216))
	table := s.Table
	if table == nil {
		area = area.AtMost(area.W, p.U(114))
	}
	p.HeadLogo(area.CutTop(p.LogoHeight()))
	area = area.AtMost(p.U(140), area.H)
	area.CutTop(p.U(4))
	call := area.CutTop(p.U(52))
	inside := p.Dialog(call, p.Accent)
	words := p.Text(s.Message)
	if s.Message == "" {
		words = p.Say("invitation.join", text.Digits("seat", p.Seat+1))
	}
	p.Paragraph(words, inside.CutTop(p.U(20)), p.Strong(p.Sizes.Body, p.Accent), ui.Centre)
	p.Prompt(p.Text(s.Prompt), inside, p.Sizes.Big, p.Colors.Highlight)
	area.CutTop(p.U(6))
	if table != nil {
		records.DrawPanel(p, table, area)
	}
}

// DrawSmallInvitation is an empty seat in one line, or one whose player waits for room.
func (s Seat) DrawSmallInvitation(p ui.Pen, b box) {
	inside := p.Panel(b.AtMost(p.U(170), b.H))
	p.Tag(p.Say("invitation.player", text.Digits("seat", p.Seat+1)), inside.CutLeft(p.U(62)), p.Sizes.Small, p.Accent)
	words := p.Text(s.Prompt)
	if !s.Vacant() {
		words = p.Say("invitation.wait")
	}
	p.Label(words, inside, p.Display(p.Sizes.Body, p.Colors.Highlight), ui.Centre)
}
