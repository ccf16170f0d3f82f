package arcade

import (
	"slices"
	"strings"

	"bitfall/arcade/input"
)

// nameLetters are what the stick scrolls through.
const nameLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- "

// naming is a player entering initials for a score that is already stored.
type naming struct {
	*play
	place earned
	// letters index nameLetters. Those before cursor are entered, and the one at it is on offer.
	letters [NameLength]int
	cursor  int
	touched bool
	refused bool
	left    int
	repeat  repeater
}

func newNaming(c *Cabinet, p *play) *naming {
	return &naming{play: p, place: p.best(c), left: ticks(c.settings.Timers.Name)}
}

func (n *naming) update(c *Cabinet, seat int) stage {
	in := &c.in.Seats[seat]
	pressed := n.repeat.presses(in.Held, in.Pressed)
	n.left--
	// Only scrolling repeats; moving along takes a press each.
	scroll, along := axis(pressed, input.Up, input.Down), axis(in.Pressed, input.Left, input.Right)
	finished := pressed.Has(input.Start) || confirms(pressed) && n.cursor == NameLength && !pressed.Has(input.CW)
	switch {
	case finished && !n.touched && c.visit.ages[seat] < settleTicks:
		// A second go at the press that closed the results.
	case n.left <= 0:
		n.save(c)
		return nil
	case finished && n.blocked(c):
		n.letters, n.cursor, n.touched, n.refused = [NameLength]int{}, 0, false, true
		c.sound(SoundRefuse)
	case finished:
		c.sound(SoundMenuSelect)
		n.save(c)
		return nil
	case scroll != 0 && n.cursor < NameLength:
		n.letters[n.cursor] = wrap(n.letters[n.cursor]+scroll, len(nameLetters))
		n.touched, n.refused = true, false
		c.sound(SoundMenuMove)
	case (along < 0 || pressed.Has(input.CW)) && n.cursor > 0:
		n.cursor--
		c.sound(SoundMenuBack)
	case (along > 0 || confirms(pressed)) && n.cursor < NameLength:
		n.cursor++
		n.touched, n.refused = true, false
		c.sound(SoundMenuSelect)
	}
	return n
}

// name is the letters on screen, unless the player has not touched them.
func (n *naming) name() string {
	if !n.touched {
		return ""
	}
	var name []byte
	for _, letter := range n.letters[:min(n.cursor+1, NameLength)] {
		name = append(name, nameLetters[letter])
	}
	return strings.TrimSpace(string(name))
}

// blocked sees through padding, so that "A.S" is no way round "AS".
func (n *naming) blocked(c *Cabinet) bool {
	name := n.name()
	bare := strings.NewReplacer(" ", "", ".", "", "-", "").Replace(name)
	return slices.ContainsFunc(c.settings.Cabinet.BlockedNames, func(rude string) bool { return rude == name || rude == bare })
}

func (n *naming) save(c *Cabinet) {
	if name := n.name(); name != "" && !n.blocked(c) {
		c.ledger.SetName(n.placing.ID, name)
		if n.earned.Ranked() {
			c.ledger.SetName(n.earned.ID, name)
		}
		c.scoresChanged()
	}
	c.visit.honoured, c.visit.honouredMode = n.place.ID, n.mode
}

func (n *naming) show(c *Cabinet, seat int, s *Station) {
	n.station(c, n.sideOf(seat), s)
	s.Stage, s.Banner, s.Danger, s.Countdown = StageNaming, "", false, secondsLeft(n.left)
	s.Results.Headline, s.Results.Rank, s.Results.TodayRank = n.place.figure, n.place.AllTime, n.place.Today
	s.Naming.Cursor = n.cursor
	for i, letter := range n.letters {
		s.Naming.Letters[i] = ' '
		if i <= n.cursor {
			s.Naming.Letters[i] = nameLetters[letter]
		}
	}
	if n.cursor == NameLength {
		s.Message = "PRESS START TO FINISH"
		return
	}
	offered := n.letters[n.cursor]
	s.Naming.Before = nameLetters[wrap(offered-1, len(nameLetters))]
	s.Naming.After = nameLetters[wrap(offered+1, len(nameLetters))]
	s.Message = "UP, DOWN: LETTER   RIGHT: NEXT"
	if n.refused {
		s.Message = "PLEASE CHOOSE OTHER LETTERS"
	}
}
