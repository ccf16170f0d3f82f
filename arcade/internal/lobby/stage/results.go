package stage

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/scores"
)

// Results is a player reading how the game went.
type Results struct {
	ofGame
	summary model.Results
}

// NewResults sums up a game that has been saved.
func NewResults(now *Situation, game *play.Game) *Results {
	summary := scores.Summary(now.Language, game.Match, game.Seating.SideOf(now.Seat), game.Mode.Ranking)
	game.Credit(now.Language, game.Seating.SideOf(now.Seat), &summary)
	game.Latest().Show(&summary)
	game.PersonalBest(now.Last.Name).Show(now.Language, &summary)
	switch {
	case game.Forfeited() && game.Won(now.Seat):
		summary.Headline = now.Language.Say("results.by_forfeit")
	case game.Forfeited():
		summary.Headline = now.Language.Say("results.gave_up")
	}
	return &Results{ofGame{game}, summary}
}

// Kind implements Stage.
func (*Results) Kind() model.Stage { return model.StageResults }

func (*Results) left(now *Situation) int { return model.Ticks(now.Settings.Timers.Results) - now.Age }

// Update implements Stage.
func (r *Results) Update(now *Situation) Intent {
	if now.Age == settleTicks && (r.summary.Rank == 1 || r.summary.NewBest) {
		now.Out.Sound(model.SoundRecord)
	}
	// Someone still hammering the drop button should get to see the results; Start is deliberate.
	pressed := now.Controls.Pressed
	skipped := now.Age > settleTicks && pressed.Has(input.Start) || now.Age > 3*settleTicks && controls.Confirms(pressed)
	if skipped || r.left(now) <= 0 {
		return Leave
	}
	return Stay
}

// Show implements Stage.
func (r *Results) Show(now *Situation, s *model.Station) {
	r.game.ShowSeat(now.Seat, s)
	s.Results, s.Danger = r.summary, false
	s.Countdown, s.Message = model.SecondsLeft(r.left(now)), now.Language.Say("till.press_start")
	switch {
	case r.game.Match.Over():
	case r.game.Format() == engine.Duel && r.game.Won(now.Seat):
		model.SetBanner(s, model.BannerWin)
	default:
		model.SetBanner(s, model.BannerGameOver)
	}
}
