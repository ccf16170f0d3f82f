package steward

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// words keeps what is worded on every tick, so that it allocates only when it changes.
type words struct {
	round, terms, tip text.Line
	notes             [model.Seats]text.Line
	figures           [model.Seats]figure
}

type figure struct {
	outcome  contest.Outcome
	ranking  ledger.Ranking
	language *text.Language
	worded   string
}

func (f *figure) say(l *text.Language, ranking ledger.Ranking, outcome contest.Outcome) string {
	if f.worded == "" || f.language != l || f.ranking != ranking || f.outcome != outcome {
		*f = figure{outcome, ranking, l, l.Say("results.unfinished")}
		if ranking != ledger.ByTime || outcome.Completed {
			f.worded, _ = scores.Figures(l, outcome.Ranked(ranking))
		}
	}
	return f.worded
}

func (s *Steward) figure(l *text.Language, player int) string {
	return s.words.figures[player].say(l, s.match.call.Mode.Ranking, s.match.outcomes[player])
}

// Show implements screen.State.
func (s *Steward) Show(v *model.View) {
	if m := s.match; m.phase == playing || m.phase == ending {
		s.showWells(v)
	} else {
		s.showCall(v)
	}
}

// ShowTip tells those who are playing that a match waits for the cabinet.
func (s *Steward) ShowTip(v *model.View) {
	if s.Wanted() && !s.onShow() && v.Screen >= model.ScreenPlay && v.Screen <= model.ScreenName {
		v.Tip, v.Prompt = v.Language.Say("call.next"), v.Language.Say("call.reserved")
	}
}

func (s *Steward) showCall(v *model.View) {
	m, l, c := s.match, v.Language, &v.Call
	v.Screen, v.Music.Tune = model.ScreenTournament, model.TuneTitle
	c.Title, c.Count = m.title, len(m.call.Players)
	c.Round = s.words.round.Say(l, m.call.Round.Title(), text.Digits("number", m.call.Round.Number))
	if c.Terms = l.Name(m.choice.Mode.Title); !m.qualifies() {
		c.WinsNeeded = contest.WinsNeeded(m.call.BestOf)
	}
	if m.call.BestOf > 1 {
		c.Terms = s.words.terms.Say(l, "call.terms", text.Word("mode", c.Terms), text.Digits("games", m.call.BestOf))
	}
	c.Message = l.Say(m.message())
	for player := range m.call.Players {
		s.showPlayer(l, player, &c.Players[player])
	}
}

func (m *match) message() text.ID {
	switch {
	case m.phase == calledOff:
		return "call.off"
	case m.phase == verdict:
		return "call.recorded"
	case m.last != nil && m.last.Winner == engine.Nobody && !m.qualifies() && m.over == [model.Seats]bool{}:
		return "call.tie"
	case m.inTurn:
		return "call.in_turn"
	default:
		return "call.free"
	}
}

func (s *Steward) showPlayer(l *text.Language, player int, shown *model.CalledPlayer) {
	m := s.match
	own := &m.call.Players[player]
	shown.Name, shown.Wins = own.Name, own.Wins
	// Halfway through a game in turn, only the first player has a figure that counts.
	if midway := m.over != [model.Seats]bool{}; !m.call.Mode.Versus && (m.over[player] || !midway && m.last != nil) {
		shown.Figure = s.figure(l, player)
	}
	if m.qualifies() && m.phase == gathering {
		shown.Note = s.words.notes[player].Say(l, "call.try",
			text.Digits("try", own.Tried+m.call.Played+1), text.Digits("tries", m.call.Tries))
	}
	if m.offersHandling(player) {
		shown.Handling = l.Say([engine.Handlings]text.ID{
			"option.handling.normal", "option.handling.fast", "option.handling.instant",
		}[own.Controls.Handling])
	}
	switch {
	case m.phase == verdict && m.last.Winner == engine.Side(player):
		shown.Status, shown.Lit = l.Say("call.winner"), true
	case m.phase != gathering || !m.takesPart(player):
	case m.ready[player] > 0:
		shown.Status, shown.Lit = l.Say("banner.ready"), true
	default:
		shown.Status, shown.Asked = l.Say("till.press_start"), true
	}
}

func (s *Steward) showWells(v *model.View) {
	m, l := s.match, v.Language
	v.Screen, v.Solo = model.ScreenPlay, m.inTurn || len(m.call.Players) == 1
	for player, game := range m.games {
		if game == nil || !m.takesPart(player) {
			continue
		}
		seat := m.seat(player)
		station, side := &v.Stations[seat.Half()], game.Seating.SideOf(seat)
		game.Show(side, nil, station)
		station.Stage, station.Name, station.Age = model.StagePlaying, m.call.Players[player].Name, game.Match.Steps()
		station.Series = model.Series{Wins: m.call.Players[player].Wins, Needed: contest.WinsNeeded(m.call.BestOf)}
		if s.parts.In.Seats[seat].Unplugged {
			station.Message = l.Say("play.unplugged")
		}
		if m.phase == ending && m.allOver() && !m.qualifies() {
			model.SetBanner(station, m.banner(player))
		}
		if music := game.Music(side); m.phase == playing && !m.over[player] {
			music.Tune, music.Urgent = max(v.Music.Tune, music.Tune), v.Music.Urgent || music.Urgent
			v.Music = music
		}
	}
	v.Tip = s.standing(l)
}

func (m *match) banner(player int) model.BannerKind {
	switch m.last.Winner {
	case engine.Nobody:
		return model.BannerDraw
	case engine.Side(player):
		return model.BannerWin
	default:
		return model.BannerLose
	}
}

// standing is the line under the wells.
func (s *Steward) standing(l *text.Language) string {
	m := s.match
	switch players := m.call.Players; {
	case m.qualifies():
		return l.Say(m.call.Round.Title())
	case m.inTurn && m.over[1-m.turn]:
		return s.words.tip.Say(l, "call.to_beat",
			text.Word("name", players[1-m.turn].Name), text.Word("figure", s.figure(l, 1-m.turn)))
	default:
		return s.words.tip.Say(l, "call.standing", text.Word("left", players[0].Name), text.Word("right", players[1].Name),
			text.Digits("won", players[0].Wins), text.Digits("lost", players[1].Wins))
	}
}
