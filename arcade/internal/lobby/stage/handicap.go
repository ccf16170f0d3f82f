package stage

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
)

// handicapOption is help for the weaker player, in any mode where wells attack each other.
type handicapOption struct{}

func (handicapOption) position(now *Situation, c *Choosing) (at, count int) {
	if c.Choice().Mode.Rules.Versus == nil {
		return 0, 0
	}
	return int(now.Preferences.Handicap), int(engine.MaxHandicap) + 1
}

func (handicapOption) set(now *Situation, _ *Choosing, at int) {
	now.Preferences.Handicap = engine.Handicap(at)
}

func (handicapOption) describe(now *Situation, _ *Choosing) model.Option {
	return [engine.MaxHandicap + 1]wording{
		{"handicap.none", "handicap.none_help"},
		{"handicap.small", "handicap.small_help"},
		{"handicap.medium", "handicap.medium_help"},
		{"handicap.large", "handicap.large_help"},
	}[now.Preferences.Handicap].row(now.Language, "handicap.name")
}

// showHandicap puts it beside the seat's name, where the other player sees it before agreeing to the match.
func (c *Choosing) showHandicap(now *Situation, s *model.Station) {
	if s.Mode.Rules.Versus != nil {
		s.Name = now.Seat.Tag(now.Language, now.Preferences.Handicap, &c.tag)
	}
}
