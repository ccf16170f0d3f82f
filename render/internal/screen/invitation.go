package screen

import (
	"cmp"

	"bitfall/arcade"
	"bitfall/assets/art"
	"bitfall/render/internal/ui"
)

// invitation is a still line in the footer, for an empty seat whose half is in use.
type invitation struct {
	seat        int
	name, words ui.Text
	// opposite says that its reader sits across the table.
	opposite bool
}

func invitationOf(p ui.Pen, v *arcade.View) invitation {
	for seat := range v.Stations {
		s := &v.Stations[seat]
		var words ui.Text
		switch own := p.ForSeat(seat, cmp.Or(s.Language, p.Language)); {
		case s.ByCPU:
			words = p.Text(s.Message)
		case !invitesInFooter(p, v) || loneOf(p, v).Half == arcade.Half(seat):
		case s.Stage == arcade.StageVacant:
			words = p.Text(v.Prompt)
		default:
			words = own.Say("invitation.wait")
		}
		if len(words) > 0 {
			in := invitation{seat: seat, words: words, opposite: v.Settings.Display.Cocktail}
			if !s.ByCPU {
				in.name = p.Text(s.Name)
			}
			return in
		}
	}
	return invitation{}
}

// drawBeside takes its seat's end of the footer. The credits keep the middle if they can.
func (in invitation) drawBeside(p ui.Pen, credits ui.Text, creditsInk art.Ink, line box) {
	colour, gap := p.Colors.Players[in.seat], p.U(8)
	ink, tag := p.Strong(p.Sizes.Small, p.Colors.Highlight), 0
	if len(in.name) > 0 {
		tag = p.Width(in.name, ink) + p.U(12)
	} else {
		ink = p.Strong(p.Sizes.Small, colour)
	}
	wanted, others := tag+p.Width(in.words, ink), p.Width(credits, creditsInk)
	width := min(wanted, (line.W-gap)*wanted/(wanted+others))
	rest, own := line, box{}
	if in.seat == 0 {
		own = rest.CutLeft(width)
		rest.CutLeft(gap)
	} else {
		own = rest.CutRight(width)
		rest.CutRight(gap)
	}
	if middle := line.Inset(width+gap, 0); middle.W >= others {
		p.Label(credits, middle, creditsInk, ui.Centre)
	} else {
		p.Label(credits, rest, creditsInk, ui.Alignment(2-2*in.seat))
	}
	if in.opposite {
		defer p.Turn(p.Turn(!p.Turned()))
		own = p.FromOpposite(own)
	}
	if tag > 0 {
		p.Tag(in.name, own.CutLeft(tag-p.U(4)), p.Sizes.Small, colour)
		own.CutLeft(p.U(4))
	}
	p.Label(in.words, own, ink, ui.Left)
}
