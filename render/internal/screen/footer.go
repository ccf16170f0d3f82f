package screen

import (
	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// footerStyle is what the foot of a screen holds.
type footerStyle uint8

const (
	noFooter footerStyle = iota
	creditsFooter
	// roamingFooter moves the credits along with each showing, to spare the tube.
	roamingFooter
	// invitingFooter has the prompt too.
	invitingFooter
)

type footer struct {
	style                    footerStyle
	credits, prompt, caption ui.Text
	invitation               invitation
	// flagged shows a discreet mark for the operator.
	flagged bool
}

func (s Screen) footerOf(p ui.Pen, v *arcade.View) footer {
	f := footer{style: s.footer, credits: p.Text(creditsOrPrice(v)), prompt: p.Text(v.Prompt)}
	f.flagged = v.Flagged && v.Screen.Attract()
	// Nobody can join during a pause.
	if s.seated && !s.Frozen {
		f.invitation = invitationOf(p, v)
	}
	if s.captioned && v.Subcaption != "" {
		f.caption = p.Upper(p.Text(v.Caption, " · ", v.Subcaption))
	} else if s.captioned {
		f.caption = p.Upper(p.Text(v.Caption))
	}
	return f
}

// draw returns the room that is left.
func (f footer) draw(p ui.Pen, area box) box {
	if f.style == noFooter {
		return area
	}
	inviting, height := f.style == invitingFooter, p.Sizes.Small+max(p.U(4), 3+p.Overhang())
	if inviting {
		height = p.Sizes.Large + p.U(6)
	}
	line := bar(p, area.CutBottom(height))
	if f.flagged {
		x := line.CutRight(p.U(11)).Right() - p.U(3)
		p.Icon(art.Warning, x, line.MidY(), max(p.U(3.2), 4), p.Colors.Highlight.Faded(0.8))
	}
	credits, caption := p.Strong(p.Sizes.Small, p.Colors.Text), p.Strong(p.Sizes.Small, p.Colors.Accent)
	captioned := len(f.caption) > 0
	crowded := p.Width(f.caption, credits)+p.Width(f.credits, credits) > line.W-p.U(8)
	if inviting {
		crowded = max(p.Width(f.caption, credits), p.Width(f.credits, credits)) > f.roomBesidePrompt(p, line)*5/4
	}
	if captioned && (p.Vertical || crowded) {
		p.Label(f.caption, bar(p, area.CutTop(height)), p.Display(p.Sizes.Body, p.Colors.Accent), ui.Centre)
		f.caption = nil
	}
	switch {
	case inviting:
		f.drawInviting(p, line, credits, caption)
	case captioned:
		p.Pair(f.caption, f.credits, line, caption, credits)
	case len(f.invitation.words) > 0:
		f.invitation.drawBeside(p, f.credits, credits, line)
	case f.style == roamingFooter:
		p.Label(f.credits, line, credits, ui.Alignment((p.Pages+1)%3))
	default:
		p.Label(f.credits, line, credits, ui.Centre)
	}
	return area
}

// roomBesidePrompt is the width at each end of a line that has the prompt in its middle.
func (f footer) roomBesidePrompt(p ui.Pen, line box) int {
	prompt := p.Width(f.prompt, p.Display(p.Sizes.Large, p.Colors.Highlight))
	return (line.W - min(prompt, line.W/2) - p.U(20)) / 2
}

// drawInviting has the credits and the caption change ends with each page. Long credits push the prompt aside.
func (f footer) drawInviting(p ui.Pen, line box, credits, caption art.Ink) {
	side := f.roomBesidePrompt(p, line)
	widths, swap := [...]int{side, side}, p.Pages/2%2
	if wanted := p.Width(f.credits, credits); wanted > side && len(f.caption) == 0 {
		widths[swap], widths[1-swap] = 0, min(wanted, line.W*11/20)
	}
	ends := [...]box{line.CutLeft(widths[0]), line.CutRight(widths[1])}
	p.Label(f.caption, ends[swap], caption, ui.Alignment(2*swap))
	p.Label(f.credits, ends[1-swap], credits, ui.Alignment(2-2*swap))
	p.Prompt(f.prompt, line.Inset(p.U(7), 0), p.Sizes.Large, p.Colors.Highlight)
}

// bar darkens the screen behind a line, out to its edges, and returns the room for text.
func bar(p ui.Pen, line box) box {
	whole := box{X: -p.U(4), Y: line.Y, W: p.Canvas.Bounds().W + p.U(8), H: line.H + p.U(1)}
	if line.W < p.Safe.W {
		whole.W = line.Right() - whole.X
	}
	p.Band(whole, p.Colors.Well.Faded(0.8))
	return line.Inset(p.U(6), 0)
}
