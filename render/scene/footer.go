package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/engine"
	"bitfall/assets/art"
)

// drawFooter draws the credits, with the prompt and a demo's caption, and returns the room that is left.
func (s *Scene) drawFooter(area box) box {
	v := s.view
	inviting := v.Screen.Attract() && v.Screen != arcade.ScreenTitle
	height := s.sizes.small + max(s.u(4), 3)
	if inviting {
		height = s.sizes.large + s.u(6)
	}
	line := s.bar(area.CutBottom(height))
	caption := v.Caption
	if v.Subcaption != "" {
		caption = s.join(caption, " · ", v.Subcaption)
	}
	if v.Screen != arcade.ScreenDemo && v.Screen != arcade.ScreenReplay {
		caption = ""
	}
	caption = s.upper(caption)
	if v.Flagged && v.Screen.Attract() {
		s.icon(art.Warning, line.CutRight(s.u(11)).Right()-s.u(3), line.MidY(), max(s.u(3.2), 4), s.colors.Highlight.Faded(0.8))
	}
	credits := s.strong(s.sizes.small, s.colors.Text)
	if !inviting && caption == "" {
		s.label(v.Credits, line, credits, s.creditsPlace())
		return area
	}
	if caption != "" && (s.vertical || !inviting && s.width(caption, credits)+s.width(v.Credits, credits) > line.W-s.u(8)) {
		s.label(caption, s.bar(area.CutTop(height)), s.display(s.sizes.body, s.colors.Accent), centre)
		caption = ""
	}
	if !inviting {
		s.pair(caption, v.Credits, line, s.strong(s.sizes.small, s.colors.Accent), credits)
		return area
	}
	// The two ends change places with each page.
	prompt := s.display(s.sizes.large, s.colors.Highlight)
	side := (line.W - min(s.width(v.Prompt, prompt), line.W/2) - s.u(8)) / 2
	ends, swap := [...]box{line.CutLeft(side), line.CutRight(side)}, s.effects.pages/2%2
	s.label(caption, ends[swap], s.strong(s.sizes.small, s.colors.Accent), alignment(2*swap))
	s.label(v.Credits, ends[1-swap], credits, alignment(2-2*swap))
	s.prompt(v.Prompt, line, s.sizes.large, s.colors.Highlight)
	return area
}

// creditsPlace moves the credits along with each showing of the title, to spare the tube.
func (s *Scene) creditsPlace() alignment {
	if s.view.Screen != arcade.ScreenTitle {
		return centre
	}
	return alignment((s.effects.pages + 1) % 3)
}

// bar darkens the whole width of the screen behind a line, and returns the room for text.
func (s *Scene) bar(line box) box {
	s.canvas.Fill(box{X: -s.u(4), Y: line.Y, W: s.canvas.Bounds().W + s.u(8), H: line.H + s.u(1)}, s.colors.Well.Faded(0.8))
	return line.Inset(s.u(6), 0)
}

// noticeBox is where the notice goes, and what it leaves of the screen.
// Wells in use must not move or be hidden, so it then takes turns with the credits.
func (s *Scene) noticeBox() (notice, rest box) {
	v, rest := s.view, s.safe
	if v.Notice == "" {
		return box{}, rest
	}
	ink, area := s.plain(s.sizes.small, s.colors.Text), s.safe.Inset(s.u(4), 0)
	height := min(s.paragraphHeight(v.Notice, ink, area.W-2*s.noticeMargin()), 3*lineHeight(s.sizes.small)) + s.u(5)
	notice = area.CutTop(height).Moved(0, s.u(2))
	switch v.Screen {
	case arcade.ScreenPause:
	case arcade.ScreenSelect, arcade.ScreenPlay, arcade.ScreenContinue, arcade.ScreenGameOver, arcade.ScreenName:
		if notice = area.CutBottom(lineHeight(s.sizes.small) + s.u(2)); v.Age/engine.TicksPerSecond%9 >= 7 {
			return box{}, rest
		}
	default:
		rest.CutTop(height + s.u(2))
	}
	return notice.AtMost(s.width(v.Notice, ink)+2*s.noticeMargin(), notice.H), rest
}

func (s *Scene) noticeMargin() int { return s.u(14) }

func (s *Scene) drawNotice(b box) {
	if b.Empty() {
		return
	}
	s.plate(b, s.colors.Danger.Lit(-0.7), s.colors.Danger)
	s.icon(art.Warning, b.X+s.u(8), b.MidY(), max(s.u(3.5), 4), s.colors.Highlight)
	s.paragraph(s.view.Notice, b.Inset(s.noticeMargin(), 0), s.plain(s.sizes.small, s.colors.Text), centre)
}
