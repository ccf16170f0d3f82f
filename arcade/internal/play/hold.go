package play

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
)

const (
	// CountInTicks is how long the count back into a game takes.
	CountInTicks = engine.ReadyTicks
	// challengeTicks is how long a challenger is announced.
	challengeTicks = 90
)

// hold keeps a match still for a moment.
type hold struct {
	left int
	// hidden keeps the wells out of view. challenge announces a newcomer, in place of a count.
	hidden, challenge bool
}

// CountIn holds the game for a moment, before it goes on from where it stood. A linked game cannot wait.
func (g *Game) CountIn() {
	if !g.Linked() {
		g.hold = hold{left: CountInTicks, hidden: g.Hidden()}
	}
}

// CountInHidden is CountIn with the wells out of view, so that the count is no time to think.
func (g *Game) CountInHidden() { g.hold = hold{left: CountInTicks, hidden: true} }

// AnnounceChallenger holds a duel that has just begun, while the players are told why.
func (g *Game) AnnounceChallenger() { g.hold = hold{left: challengeTicks, challenge: true} }

// Held reports whether the game is being held still.
func (g *Game) Held() bool { return g.hold.left > 0 }

// Hidden reports whether the game is being counted in out of view.
func (g *Game) Hidden() bool { return g.Held() && g.hold.hidden }

// Announcing reports whether the game is held to announce a challenger.
func (g *Game) Announcing() bool { return g.Held() && g.hold.challenge }

func (g *Game) countDown() {
	g.hold.left--
	for _, seat := range g.Seating {
		g.parts.People[seat].NoteReleases()
	}
	switch {
	case g.hold.challenge, g.follows():
	case g.hold.left == 0:
		g.parts.Out.Sound(model.SoundGo)
	case announcer.OnBeat(g.hold.left):
		g.parts.Out.Sound(model.SoundCount)
	}
}

func (g *Game) showHold(s *model.Station) {
	switch {
	case g.Announcing():
		model.SetBanner(s, model.BannerChallenger)
	case g.Held():
		model.SetBanner(s, announcer.Count(g.hold.left))
		s.Hidden = g.hold.hidden
	}
}
