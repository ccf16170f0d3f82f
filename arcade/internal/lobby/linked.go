package lobby

import (
	"slices"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/announcer"
	"bitfall/arcade/internal/linked"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// links is the lobby's part in linked play. It outlasts a visit, as a match may.
type links struct {
	// cabinet is nil without a line to a hub.
	cabinet *linked.Cabinet
	matches []*play.Linked
	// announced is the last call that the show has sounded for.
	announced wire.MatchID
	tip       text.Line
}

// Link runs a tick of linked play, before the cabinet's state has its own. The players are attended to if that state
// is the lobby, and idle says that it is the attract show.
func (l *Lobby) Link(attended, idle bool) {
	c := l.links.cabinet
	if c == nil {
		return
	}
	c.Receive()
	if attended {
		l.followCall()
	} else {
		c.Withdraw()
	}
	for _, match := range l.links.matches {
		match.Tick(attended, l.speakersFor(match, attended))
	}
	l.links.matches = slices.DeleteFunc(l.links.matches, (*play.Linked).Closed)
	busy := l.count(model.StagePlaying)+l.count(model.StageContinue) > 0 || l.interrupted != nil || l.closing()
	c.Send(l.parts.Settings(), idle || attended && !busy)
}

func (l *Lobby) speakersFor(match *play.Linked, attended bool) announcer.Speakers {
	switch {
	case !attended:
		return announcer.Muted
	case l.Taken(match.Games[0].Seating[0].Other()):
		return announcer.Shared
	default:
		return announcer.Whole
	}
}

// leaveLinks gives up every call and match.
func (l *Lobby) leaveLinks() {
	matches := l.links.matches
	l.links.matches = nil
	for _, match := range matches {
		match.Leave()
	}
}

// inLinkedGame reports whether either seat is playing one.
func (l *Lobby) inLinkedGame() bool {
	for seat := range model.AllSeats {
		if game := l.playing(seat); game != nil && game.Linked() {
			return true
		}
	}
	return false
}

// resumeLinked reports whether the visit has a linked game, and so goes on with no pause. Any other is counted in.
func (l *Lobby) resumeLinked() bool {
	if !l.inLinkedGame() {
		return false
	}
	for seat := range model.AllSeats {
		l.people[seat].IgnoreHeld()
		if game := l.playing(seat); game != nil {
			game.CountIn()
		}
	}
	return true
}

// callOrStart begins a versus mode for one seat or both: with a call if another cabinet could answer it, or else here.
func (l *Lobby) callOrStart(seat model.Seat, choice play.Choice, players int) {
	if c := l.links.cabinet; c == nil || !c.Enter(choice.Mode, choice.Level, players) {
		l.start(seat, choice, choice.Mode.Rules.SetupFor(players).Format, players)
		return
	}
	for _, each := range []model.Seat{seat, seat.Other()}[:players] {
		offeredFree := l.places[each].offeredFree
		l.sit(each, stage.NewCalling(choice))
		l.places[each].offeredFree = offeredFree
	}
}

func (l *Lobby) calling(seat model.Seat) *stage.Calling {
	calling, _ := l.places[seat].stage.(*stage.Calling)
	return calling
}

// joinCall seats a newcomer beside a caller. If that fills the match, they play it here.
func (l *Lobby) joinCall(seat model.Seat, choice play.Choice) {
	if l.budget(seat) < l.price(seat, choice.Mode) {
		l.parts.Out.Sound(model.SoundRefuse)
		return
	}
	l.parts.Out.Sound(model.SoundChallenger)
	l.sit(seat, stage.NewCalling(choice))
	if setup := choice.Mode.Rules.SetupFor(model.Seats); setup.Sides <= model.Seats {
		l.links.cabinet.Withdraw()
		l.start(seat, choice, setup.Format, model.Seats)
	}
}

// followCall keeps the hub told of who is calling here, and moves them on when it has answered.
func (l *Lobby) followCall() {
	c := l.links.cabinet
	var players [model.Seats]wire.LinkPlayer
	count := 0
	for seat := range model.AllSeats {
		if l.calling(seat) != nil {
			chosen := &l.memories[seat].preferences
			players[count] = wire.LinkPlayer{
				Name: l.linkName(seat), Seat: int(seat), Handling: chosen.Handling, Handicap: chosen.Handicap,
			}
			count++
		}
	}
	if count == 0 {
		c.Withdraw()
		return
	}
	seat := model.Seat(players[0].Seat)
	choice := l.calling(seat).Choice()
	// The operator's menu withdraws an entry, and this makes it again.
	answer := linked.Alone
	if c.Entered() || c.Enter(choice.Mode, choice.Level, count) {
		c.Seat(players[:count])
		answer = c.Answer()
	}
	switch answer {
	case linked.Gathering:
	case linked.Alone:
		c.Withdraw()
		l.start(seat, choice, choice.Mode.Rules.SetupFor(count).Format, count)
		l.sendCallersAway()
	case linked.Matched:
		l.startLinked(choice.Mode)
		l.sendCallersAway()
	}
}

// linkName is what other cabinets call a seat's player. It is never the name of one who is signed in: that can be
// deleted, and other cabinets' replays would keep it.
func (l *Lobby) linkName(seat model.Seat) string {
	if name := l.RememberedName(seat); name != "" {
		return linked.Shortened(name)
	}
	return linked.Shortened(l.parts.Settings().Cabinet.Name)
}

// sendCallersAway is for anyone who came too late for the match, or can no longer pay. Their credit is unspent.
func (l *Lobby) sendCallersAway() {
	for seat := range model.AllSeats {
		if l.calling(seat) != nil {
			l.parts.Out.Sound(model.SoundRefuse)
			l.vacate(seat)
		}
	}
}

func (l *Lobby) startLinked(mode *model.Mode) {
	c := l.links.cabinet
	call, first, own, _ := c.Call()
	var seating model.Seating
	var paid []play.Payment
	credits := 0
	for _, player := range call.Players[first : first+own] {
		seat := model.Seat(player.Seat)
		seating, paid = append(seating, seat), append(paid, l.payment(seat, mode, 1))
		credits += l.price(seat, mode)
	}
	if credits > l.parts.Till.Credits() {
		c.Withdraw()
		return
	}
	parts := play.Parts{Ledger: l.parts.Ledger, Tables: l.parts.Tables, Out: l.parts.Out, People: &l.people}
	parts.Preferences, parts.Players = l.preferences(), &l.sittings.players
	l.allowance = newAllowance(model.Ticks(l.parts.Settings().Timers.Pause))
	match := play.StartLinked(parts, mode, c.Begin(), seating, paid)
	l.links.matches = append(l.links.matches, match)
	for _, game := range match.Games {
		l.sitDownTo(game)
	}
}

// openCall is the mode of a call that someone here could answer, or nil.
func (l *Lobby) openCall() (*model.Mode, *wire.LinkCall) {
	if c := l.links.cabinet; c != nil && !c.Entered() {
		if call, _, _, _ := c.Call(); call != nil {
			return l.parts.Settings().Mode(call.Offer.Mode), call
		}
	}
	return nil, nil
}

// suggestCall has a newcomer's select screen open at the mode that another cabinet is calling for.
func (l *Lobby) suggestCall(seat model.Seat) {
	if choosing, ok := l.places[seat].stage.(*stage.Choosing); ok {
		if mode, _ := l.openCall(); mode != nil {
			choosing.Suggest(mode)
		}
	}
}

// NewCall reports, once, that there is a call for the attract show to announce.
func (l *Lobby) NewCall() bool {
	mode, call := l.openCall()
	if mode == nil || call.Match == l.links.announced {
		return false
	}
	l.links.announced = call.Match
	return true
}

// ShowCall adds any call to a View that is otherwise complete.
func (l *Lobby) ShowCall(v *model.View) {
	mode, call := l.openCall()
	switch {
	case mode != nil && v.Screen.Attract():
		l.describeCall(&v.Gathering, mode, v.Language)
		v.Dimmed = false
	case mode != nil && v.Screen == model.ScreenSelect:
		v.Tip = l.links.tip.Say(v.Language, "linked.tip",
			text.Word("name", call.Players[0].Name), text.Word("mode", v.Language.Name(mode.Title)))
	case v.Screen == model.ScreenSelect:
		for seat := range model.AllSeats {
			if calling, s := l.calling(seat), &v.Stations[seat.Half()]; calling != nil {
				l.describeCall(&s.Gathering, calling.Choice().Mode, s.Language)
				s.Card, s.Countdown, s.Message = nil, s.Gathering.Seconds, s.Language.Say("linked.get_ready")
				if l.links.cabinet.Caller() {
					s.Message = s.Language.Say("linked.start_now")
				}
			}
		}
	}
}

func (l *Lobby) describeCall(shown *model.Gathering, mode *model.Mode, language *text.Language) {
	*shown = model.Gathering{Mode: mode, Wells: max(mode.Rules.Versus.Wells, model.Seats)}
	shown.Heading, shown.Note = language.Say("linked.battle_call"), language.Say("linked.battle_note")
	if mode.Rules.SetupFor(1).Format != engine.Battle {
		shown.Heading, shown.Note = language.Say("linked.duel_call"), language.Say("linked.duel_note")
	}
	call, first, own, left := l.links.cabinet.Call()
	if call == nil {
		return
	}
	shown.Seconds = model.SecondsLeft(left)
	for i, player := range call.Players {
		shown.Names[i], shown.Own[i] = player.Name, i >= first && i < first+own
	}
}
