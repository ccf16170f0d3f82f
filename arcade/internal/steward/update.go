package steward

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/ledger"
)

const (
	// endingTicks also lets the last frantic presses of a game go by.
	endingTicks  = 2 * engine.TicksPerSecond
	verdictTicks = 3 * engine.TicksPerSecond
	// readyTicks keeps a game from beginning without someone who pressed Start, and tired of waiting.
	readyTicks = 60 * engine.TicksPerSecond
)

// Update implements screen.State.
func (s *Steward) Update() screen.State {
	m, call := s.match, s.call()
	s.shownAt = s.parts.Out.Tick()
	m.age++
	stands := call != nil && call.ID == m.call.ID
	switch {
	case m.phase == verdict || m.phase == calledOff:
		if m.age >= verdictTicks {
			s.match = nil
			return s.next()
		}
	case !stands && !m.decided():
		s.callOff()
	case m.phase == playing:
		s.advance()
	case m.phase == ending:
		s.linger()
	case !s.Wanted():
		return s.next()
	default:
		for player := range m.call.Players {
			m.call.Players[player].Name = call.Players[player].Name
		}
		s.awaitStart()
	}
	return s
}

func (s *Steward) next() screen.State {
	if !s.Wanted() {
		s.shownAt = 0
		return s.parts.Leave()
	}
	s.takeUp()
	return s
}

// callOff follows the operator's dropping a player, or moving, correcting or replaying the match.
func (s *Steward) callOff() {
	for _, game := range s.Abandon() {
		game.Quit(game.Seats()[0])
	}
	s.match.enter(calledOff)
	s.parts.Out.Sound(model.SoundMenuBack)
}

func (s *Steward) awaitStart() {
	m, all := s.match, true
	m.arrange(s.settings.Cabinet.Players)
	for player := range m.call.Players {
		if !m.takesPart(player) {
			continue
		}
		seat := &s.parts.In.Seats[m.seat(player)]
		m.ready[player] = max(m.ready[player]-1, 0)
		if controls.AsksToPlay(seat) {
			m.ready[player] = readyTicks
			s.parts.Out.Sound(model.SoundMenuSelect)
		}
		if step := controls.Axis(seat.Pressed, input.Left, input.Right); step != 0 && m.offersHandling(player) {
			handling := &m.call.Players[player].Controls.Handling
			*handling = engine.Handling(controls.Wrap(int(*handling)+step, int(engine.Handlings)))
			s.parts.Out.Sound(model.SoundMenuMove)
		}
		all = all && m.ready[player] > 0
	}
	if all {
		s.begin()
	}
}

func (m *match) offersHandling(player int) bool {
	return m.phase == gathering && m.takesPart(player) && m.ready[player] == 0 && m.choice.Mode.Rules.OffersHandling()
}

func (s *Steward) begin() {
	m := s.match
	parts := play.Parts{Ledger: s.parts.Ledger, Tables: s.parts.Tables, Out: s.parts.Out, People: &s.people}
	for i, player := range m.call.Players {
		if seat := m.seat(i); m.takesPart(i) {
			parts.Preferences[seat] = model.Preferences{Handling: player.Controls.Handling, UpDrop: player.Controls.UpDrop}
			s.people[seat].IgnoreHeld()
		}
	}
	seed := m.call.SeedOf(m.call.Played + 1)
	for player := range m.call.Players {
		switch {
		case !m.takesPart(player):
		case !m.call.Mode.Versus:
			m.games[player] = play.StartCalled(parts, m.choice, engine.Solo, m.seat(player), seed)
		case player == 0:
			duel := play.StartCalled(parts, m.choice, engine.Duel, model.LeftSeat, seed)
			m.games = [model.Seats]*play.Game{duel, duel}
		}
	}
	m.enter(playing)
	s.setUpDrops(m.choice.Mode.Rules.Drops())
}

// setUpDrops gives each player's stick its own way of dropping, or leaves that to the bindings.
func (s *Steward) setUpDrops(own bool) {
	for i, player := range s.match.call.Players {
		if !own {
			player.Controls.UpDrop = input.UpAsBound
		}
		if s.match.takesPart(i) {
			s.parts.Panel.SetUpDrop(int(s.match.seat(i)), player.Controls.UpDrop)
		}
	}
}

// advance steps every game before it judges any, so that neither seat gains from going first.
func (s *Steward) advance() {
	m, speakers := s.match, announcer.Shared
	if m.inTurn || len(m.call.Players) == 1 {
		speakers = announcer.Whole
	}
	for player, game := range m.games {
		if game != nil && !m.over[player] && !game.Stepped() && game.Advance(speakers) {
			game.Save()
		}
	}
	for player, game := range m.games {
		if game != nil && !m.over[player] && game.Match.Over() {
			m.over[player], m.outcomes[player] = true, m.outcome(player)
		}
	}
	running := false
	for player, game := range m.games {
		if game != nil && !m.over[player] && m.settled(player) {
			game.Quit(m.seat(player))
			m.over[player], m.outcomes[player] = true, m.outcome(player)
		}
		running = running || game != nil && !m.over[player]
	}
	if !running {
		s.end()
	}
}

func (s *Steward) end() {
	m := s.match
	m.enter(ending)
	s.setUpDrops(false)
	if !m.allOver() {
		return
	}
	var records []ledger.ID
	for i, player := range m.call.Players {
		records = append(records, m.games[i].Latest().ID)
		// A duel has one record, which is the left seat's.
		if player.ID != "" && (i == 0 || !m.call.Mode.Versus) {
			s.parts.Ledger.SetPlayer(records[i], player.ID)
		}
	}
	s.parts.Desk.Report(m.score(), records)
	if m.decided() {
		s.done = m.call.ID
	}
}

func (s *Steward) linger() {
	m := s.match
	if m.age < endingTicks {
		return
	}
	if m.allOver() {
		m.clearGames()
	}
	if m.decided() {
		m.enter(verdict)
		s.parts.Out.Sound(model.SoundRecord)
	} else {
		m.gather()
		m.arrange(s.settings.Cabinet.Players)
	}
}
