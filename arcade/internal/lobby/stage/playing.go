package stage

import (
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
)

// Playing is a player in a game. It leaves when the match is over.
type Playing struct{ ofGame }

// NewPlaying is for each seat in a game.
func NewPlaying(game *play.Game) *Playing { return &Playing{ofGame{game}} }

// Kind implements Stage.
func (*Playing) Kind() model.Stage { return model.StagePlaying }

// Update implements Stage. The first seat in a game steps it for both.
func (p *Playing) Update(now *Situation) Intent {
	speakers := announcer.Shared
	if now.Alone() {
		speakers = announcer.Whole
	}
	if now.Seat != p.game.Seats()[0] {
		return Stay
	}
	if ended := p.game.Advance(speakers); ended {
		return Leave
	}
	return Stay
}

// Show implements Stage.
func (p *Playing) Show(now *Situation, s *model.Station) {
	p.game.ShowSeat(now.Seat, s)
	if now.Controls.Unplugged {
		s.Message = now.Language.Say("play.unplugged")
	}
}
