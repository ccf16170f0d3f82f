package stage

import (
	"strings"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/text"
)

// Naming is a player entering initials for a score that is already stored.
type Naming struct {
	ofGame
	place model.Results
	// letters index the alphabet. Those before cursor are entered, and the one at it is on offer.
	letters [model.NameLength]int
	cursor  int
	touched bool
	// offered says that the letters are the seat's last initials, which stand until one is changed.
	offered bool
	refused bool
	left    int
	repeat  controls.Repeater
}

// NewNaming asks for the initials of a ranked game.
func NewNaming(now *Situation, game *play.Game) *Naming {
	best := game.Best()
	var place model.Results
	best.Show(&place)
	place.Headline, _ = scores.Figures(now.Language, best.Outcome)
	n := &Naming{ofGame: ofGame{game}, place: place, left: model.Ticks(now.Settings.Timers.Name)}
	n.offer(now.Last.Name)
	n.compare(now)
	return n
}

// compare shows the best game of the initials on screen.
func (n *Naming) compare(now *Situation) {
	n.game.PersonalBest(n.Name(now.Settings)).Show(now.Language, &n.place)
}

func (n *Naming) offer(name string) {
	n.offered = name != ""
	if !n.offered {
		return
	}
	padded := name + strings.Repeat(" ", model.NameLength)
	for i := range n.letters {
		n.letters[i] = strings.IndexByte(scores.Alphabet, padded[i])
	}
}

// shown is how many of the letters are on screen.
func (n *Naming) shown() int {
	if n.offered {
		return model.NameLength
	}
	return min(n.cursor+1, model.NameLength)
}

// Kind implements Stage.
func (*Naming) Kind() model.Stage { return model.StageNaming }

// Update implements Stage.
func (n *Naming) Update(now *Situation) Intent {
	pressed := n.repeat.Presses(now.Controls.Held, now.Controls.Pressed)
	n.left--
	finished := pressed.Has(input.Start) ||
		controls.Confirms(pressed) && n.cursor == model.NameLength && !pressed.Has(input.CW)
	switch {
	case finished && !n.touched && now.Age < settleTicks:
		// A second go at the press that closed the results.
	case n.left <= 0:
		return Leave
	case finished && blocked(now.Settings, n.entered()):
		n.letters, n.cursor, n.touched, n.refused = [model.NameLength]int{}, 0, false, true
		n.offered = false
		now.Out.Sound(model.SoundRefuse)
	case finished:
		now.Out.Sound(model.SoundMenuSelect)
		return Leave
	default:
		n.edit(now, pressed)
	}
	if pressed != 0 {
		n.compare(now)
	}
	return Stay
}

func (n *Naming) edit(now *Situation, pressed input.ActionSet) {
	// Only scrolling repeats; moving along takes a press each.
	scroll := controls.Axis(pressed, input.Up, input.Down)
	along := controls.Axis(now.Controls.Pressed, input.Left, input.Right)
	switch {
	case scroll != 0 && n.cursor < model.NameLength:
		if n.offered {
			// It is someone else, who starts afresh from here.
			clear(n.letters[n.cursor+1:])
			n.offered = false
		}
		n.letters[n.cursor] = controls.Wrap(n.letters[n.cursor]+scroll, len(scores.Alphabet))
		n.touched, n.refused = true, false
		now.Out.Sound(model.SoundMenuMove)
	case (along < 0 || pressed.Has(input.CW)) && n.cursor > 0:
		n.cursor--
		now.Out.Sound(model.SoundMenuBack)
	case (along > 0 || controls.Confirms(pressed)) && n.cursor < model.NameLength:
		n.cursor++
		n.touched, n.refused = true, false
		now.Out.Sound(model.SoundMenuSelect)
	}
}

// Name is the initials so far, or nothing if they are blocked.
func (n *Naming) Name(s *model.Settings) string {
	if name := n.entered(); !blocked(s, name) {
		return name
	}
	return ""
}

// entered is the letters on screen, unless they were neither offered nor touched.
func (n *Naming) entered() string {
	if !n.touched && !n.offered {
		return ""
	}
	var name []byte
	for _, letter := range n.letters[:n.shown()] {
		name = append(name, scores.Alphabet[letter])
	}
	return strings.TrimSpace(string(name))
}

func blocked(s *model.Settings, name string) bool {
	return scores.Blocked(s.Cabinet.BlockedNames, name)
}

// Show implements Stage.
func (n *Naming) Show(now *Situation, s *model.Station) {
	n.game.ShowSeat(now.Seat, s)
	model.SetBanner(s, model.NoBanner)
	s.Danger, s.Countdown, s.Results, s.Naming.Cursor = false, model.SecondsLeft(n.left), n.place, n.cursor
	for i, letter := range n.letters {
		s.Naming.Letters[i] = ' '
		if i < n.shown() {
			s.Naming.Letters[i] = scores.Alphabet[letter]
		}
	}
	hint := text.ID("naming.finish")
	if n.cursor < model.NameLength {
		s.Naming.Before = scores.Alphabet[controls.Wrap(n.letters[n.cursor]-1, len(scores.Alphabet))]
		s.Naming.After = scores.Alphabet[controls.Wrap(n.letters[n.cursor]+1, len(scores.Alphabet))]
		hint = "naming.hint"
	}
	if n.offered && n.cursor < model.NameLength {
		hint = "naming.offered"
	}
	if n.refused {
		hint = "naming.refused"
	}
	s.Message = now.Language.Say(hint)
}
