package stage

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/debrief"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/signin"
)

// hurrySeconds is when a player who may still be reading is told how to get more time.
const hurrySeconds = 5

// scanTicks is added to results that have a QR code, and spent on the page that shows it.
const scanTicks = 10 * engine.TicksPerSecond

// Results is a player reading how the game went.
type Results struct {
	ofGame
	summary model.Results
	debrief *debrief.Debrief
	// extra is the ticks that the player has added by moving the stick.
	extra int
}

// NewResults sums up a game that has been saved, and begins its review. Close it when it is left.
func NewResults(now *Situation, game *play.Game, reviewer *debrief.Reviewer) *Results {
	summary := scores.Summary(now.Language, game.Match, game.Seating.SideOf(now.Seat), game.Mode.Ranking)
	game.Credit(now.Language, game.Seating.SideOf(now.Seat), &summary)
	game.Latest().Show(&summary)
	personalBest(now, game).Show(now.Language, &summary)
	switch {
	case game.Forfeited() && game.Won(now.Seat):
		summary.Headline = now.Language.Say("results.by_forfeit")
	case game.Forfeited():
		summary.Headline = now.Language.Say("results.gave_up")
	}
	review := reviewer.OfFile(game.SavedReplay(), game.Seating.SideOf(now.Seat))
	return &Results{ofGame: ofGame{game}, summary: summary, debrief: review}
}

// personalBest is from the whole venue for a player who is signed in, and otherwise from this cabinet's initials.
func personalBest(now *Situation, game *play.Game) scores.PersonalBest {
	if now.Player == nil {
		return game.PersonalBest(now.Last.Name)
	}
	outcome := game.Best().Outcome
	best, known := now.Player.BestIn(outcome.Table)
	return scores.PersonalBest{
		Known: known, Beaten: known && signin.Beats(outcome, best), Name: now.Player.Initials, Best: best,
	}
}

// Close stops a review that is still being made.
func (r *Results) Close() { r.debrief.Close() }

// Kind implements Stage.
func (*Results) Kind() model.Stage { return model.StageResults }

func (r *Results) left(now *Situation) int {
	left := model.Ticks(now.Settings.Timers.Results) + r.extra - now.Age
	if r.summary.Code != nil {
		left += scanTicks
	}
	return left
}

// mostExtra lets results last twice the operator's time for a game that was paid for, and three times in free play.
func (r *Results) mostExtra(now *Situation) int {
	if r.game.Terms().FreePlay {
		return 2 * model.Ticks(now.Settings.Timers.Results)
	}
	return model.Ticks(now.Settings.Timers.Results)
}

// Update implements Stage.
func (r *Results) Update(now *Situation) Intent {
	if now.Age == settleTicks && (r.summary.Rank == 1 || r.summary.NewBest) {
		now.Out.Sound(model.SoundRecord)
	}
	// Someone still hammering the drop button should get to see the results; Start is deliberate.
	pressed := now.Controls.Pressed
	skipped := now.Age > settleTicks && pressed.Has(input.Start) || now.Age > 3*settleTicks && controls.Confirms(pressed)
	r.debrief.Update(model.Ticks(now.Settings.Timers.Results))
	if now.Phones.GameCode != nil && now.Phones.Game == r.game.Latest().ID {
		r.summary.Code = now.Phones.GameCode
	}
	if r.summary.Code != nil && r.left(now) <= scanTicks {
		r.debrief.ReturnToFigures()
	}
	if now.Age > settleTicks {
		if turned := r.debrief.Steer(pressed); turned {
			r.extra = min(now.Age, r.mostExtra(now))
			now.Out.Sound(model.SoundMenuMove)
		}
	}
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
	if s.Countdown <= hurrySeconds && r.debrief.HasMistake() && r.extra < r.mostExtra(now) {
		s.Message = now.Language.Say("coach.more_time")
	}
	r.debrief.Show(&s.Results)
	switch {
	case r.game.Match.Over():
	case r.game.Format() == engine.Duel && r.game.Won(now.Seat):
		model.SetBanner(s, model.BannerWin)
	default:
		model.SetBanner(s, model.BannerGameOver)
	}
}
