package announcer

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/rivals"
	"bitfall/arcade/text"
)

const (
	// reactionTicks is how long a face shows an attack made or taken.
	reactionTicks = 50
	// greetingTicks is how long an entrance lasts, from the start of the countdown.
	greetingTicks = engine.ReadyTicks + 90
	// rollCallTicks is the wait between the last opponent's farewell and the whole cast's.
	rollCallTicks = 3 * engine.TicksPerSecond
)

// moods remembers what each side has reason to react to.
type moods struct {
	reactions [engine.MaxSides]reaction
	// playedAt is the cabinet's last tick before play stopped.
	playedAt int64
}

// reaction is a mood that lasts until a step of the match.
type reaction struct {
	mood  model.Mood
	until int
}

func (m *moods) follow(match *engine.Match, tick int64) {
	if !match.Over() && match.Interval() == 0 {
		m.playedAt = tick
	}
	for side := range match.Sides() {
		switch lock := &match.Game(side).Report().Lock; {
		case lock.Risen > 0:
			m.reactions[side] = reaction{model.MoodHit, match.Steps() + reactionTicks}
		case lock.Attack > 0:
			m.reactions[side] = reaction{model.MoodAttacking, match.Steps() + reactionTicks}
		}
	}
}

func (a *Announcer) mood(side engine.Side) model.Mood {
	m, reaction := a.Match, a.moods.reactions[side]
	stopped := m.Over() || m.Interval() > 0
	switch {
	case stopped && m.Winner() == side:
		return model.MoodWon
	case stopped || m.Place(side) > 0:
		return model.MoodLost
	case m.Steps() < reaction.until:
		return reaction.mood
	case a.danger[side]:
		return model.MoodWorried
	default:
		return model.MoodCalm
	}
}

// cast is who plays a side for the CPU. It reports false for a person's.
func (a *Announcer) cast(side engine.Side) (rivals.Rival, bool) {
	return rivals.Among(a.Match, a.Seating.Players(), &a.Guests, side)
}

// rival is the zero Rival for a player's side.
func (a *Announcer) rival(l *text.Language, side engine.Side) model.Rival {
	cast, isCPU := a.cast(side)
	if !isCPU {
		return model.Rival{}
	}
	r := model.Rival{Character: cast.Character, Twin: cast.Twin, Mood: a.mood(side)}
	if !a.inBattle() {
		a.speak(l, &cast, &r)
	}
	return r
}

// speak gives a ladder's opponent its entrance, and its ending once the contest is decided.
func (a *Announcer) speak(l *text.Language, cast *rivals.Rival, r *model.Rival) {
	m, stoppedFor := a.Match, int(a.Out.Tick()-a.moods.playedAt)
	say := func(title, speech text.ID, age int) {
		r.Title, r.Speech, r.SpeechAge = l.Say(title), l.Say(speech), age
	}
	roundAge := engine.ReadyTicks + m.Game(0).Stats().Ticks
	if left, _ := m.Game(0).Delay(); m.Game(0).Phase() == engine.Ready {
		roundAge -= left
	}
	beaten, _ := m.Beaten()
	switch {
	case m.Completed() && stoppedFor >= rollCallTicks:
		r.RollCall = true
		say("rival.all.title", "rival.all.farewell", stoppedFor-rollCallTicks)
	case beaten == m.Opponent():
		say(cast.Title, cast.Farewell, stoppedFor)
	case m.Over() && m.Winner() != engine.Nobody:
		say(cast.Title, cast.Boast, stoppedFor)
	case !m.Over() && m.Interval() == 0 && m.Round() == 1 && roundAge < greetingTicks:
		say(cast.Title, cast.Greeting, roundAge)
	}
}

// name is a rival's or a guest's own, or a player's seat with any handicap.
func (a *Announcer) name(l *text.Language, side engine.Side) string {
	if cast, isCPU := a.cast(side); isCPU {
		return l.Say(cast.Name())
	} else if guest := a.Guests[side]; guest != "" {
		return guest
	}
	seat := a.Seating[side]
	return seat.Tag(l, a.Match.Game(side).Handicap(), &a.tags[seat])
}
