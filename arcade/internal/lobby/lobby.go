// Package lobby is a cabinet with anyone at it: its seats, invitations, challenges and pauses.
// It is the only code that moves a player from one stage to another.
package lobby

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/debrief"
	"bitfall/arcade/internal/linked"
	"bitfall/arcade/internal/lobby/stage"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/play"
	"bitfall/arcade/internal/runner"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/screen"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// Parts is what a lobby needs.
type Parts struct {
	In       *input.Frame
	Panel    *input.Panel
	Out      *model.Outbox
	Settings settings.Source
	Till     *till.Till
	Ledger   *ledger.Ledger
	Tables   *scores.Tables
	Reviewer *debrief.Reviewer
	// Line reaches other cabinets. It may be nil.
	Line linked.Line
	// Seeds decides the pieces of every game.
	Seeds engine.Random
	// PreviewSeeds decides those of the games that the select screen shows.
	PreviewSeeds engine.Random
	// Leave leads away when both seats are empty, with the last score to be signed. Its mode is nil if none was.
	Leave func(mode *model.Mode, signed ledger.ID) screen.State
	// Wizard leads to the controls' set-up. It gives nil where players may not go there.
	Wizard screen.Route
	// Exit asks to end the program.
	Exit func()
	// Vertical reports whether the picture is taller than wide, so that a well must shrink to share it.
	Vertical func() bool
	// Closing reports whether a tournament waits for the cabinet. It may be nil.
	Closing func() bool
	// Phones is nil for a lone cabinet.
	Phones signin.Phones
}

// Lobby is the state of a cabinet from the first Start until both seats are empty.
type Lobby struct {
	parts    Parts
	memories [model.Seats]memory
	previews [model.Seats]*stage.Preview
	sittings sittings
	links    links
	visit
}

// visit is all that a lobby forgets when the players have gone.
type visit struct {
	places [model.Seats]place
	people [model.Seats]runner.Person
	// interrupted is a ladder that waits while its player meets a challenger.
	interrupted *play.Game
	// displaced is that ladder, if it was on show when the latest challenger came.
	displaced *play.Game
	standing  standing
	allowance allowance
	// lastSigned is the last game to be given initials.
	lastSigned *play.Game
}

// place is one seat's part of a visit.
type place struct {
	// stage is nil while the seat is empty, and age is the ticks in it.
	stage stage.Stage
	age   int
	// letGo says that the button which took the seat has been released.
	letGo bool
	// offeredFree says that the stage began in free-play hours.
	offeredFree bool
	// streak is the duels won in a row.
	streak int
	// staysOn and ranked say what follows the results: another match, or else initials for that game.
	staysOn bool
	ranked  *play.Game
	card    card
	// together words what the player is told of the other's pieces.
	together text.Line
	// sitting numbers this stay for the phones, and news is their answer. signed says that ranked needs no initials.
	sitting int64
	news    signin.News
	signed  bool
	// situation is kept here so that handing it to a stage allocates nothing.
	situation stage.Situation
}

// New returns an empty lobby.
func New(parts Parts) *Lobby {
	l := &Lobby{parts: parts}
	if parts.Line != nil {
		l.links.cabinet = linked.New(parts.Line)
	}
	for seat := range l.previews {
		l.previews[seat] = stage.NewPreview(l.parts.PreviewSeeds.Next())
	}
	return l
}

// Open begins a visit, with whoever is pressing Start.
func (l *Lobby) Open() screen.State {
	l.visit = visit{}
	for seat := range model.AllSeats {
		l.people[seat].Controls = &l.parts.In.Seats[seat]
		l.admit(seat)
	}
	l.moveLoneWell()
	return l
}

// Traits implements screen.State.
func (*Lobby) Traits() screen.Traits { return screen.Traits{} }

// Update implements screen.State.
func (l *Lobby) Update() screen.State {
	if paused := l.pauseIfAsked(); paused != nil {
		return paused
	}
	if wizard := l.wizardIfAsked(); wizard != nil {
		l.Empty()
		return wizard
	}
	l.chargeCountIn()
	// One seat may move the other on; a stage gets no update in the tick that began it.
	before := [model.Seats]stage.Stage{l.places[model.LeftSeat].stage, l.places[model.RightSeat].stage}
	for seat := range model.AllSeats {
		if l.places[seat].stage == before[seat] {
			l.updateSeat(seat)
		}
	}
	l.clearIfClosing()
	l.withdrawInvitations()
	l.moveLoneWell()
	l.keepGamesShareable()
	l.watchCards()
	l.followPhones()
	l.keepMemories()
	if l.Occupied() {
		return l
	}
	signed := l.lastSigned
	l.visit = visit{}
	if signed == nil {
		return l.parts.Leave(nil, 0)
	}
	return l.parts.Leave(signed.Mode, signed.Best().ID)
}

func (l *Lobby) updateSeat(seat model.Seat) {
	p := &l.places[seat]
	p.letGo = p.stage != nil && (p.letGo || !controls.Confirms(l.parts.In.Seats[seat].Held))
	// A newcomer's timer waits for the screen, but a regular who knows the way need not.
	if l.awaitsRoom(seat) && l.parts.In.Seats[seat].Pressed == 0 {
		return
	}
	p.age++
	if p.stage == nil {
		l.admit(seat)
	} else if intent := p.stage.Update(l.situation(seat)); intent != stage.Stay {
		l.carryOut(seat, intent)
	}
}

// wizardIfAsked follows a long hold of the very Start that led here. Any other hold could be a stranger's, made to
// throw a player off the cabinet.
func (l *Lobby) wizardIfAsked() screen.State {
	if !l.parts.In.WizardRequested {
		return nil
	}
	for seat := range model.AllSeats {
		if l.Taken(seat) && (l.doing(seat) != model.StageChoosing || l.places[seat].letGo) {
			return nil
		}
	}
	return l.parts.Wizard()
}

func (l *Lobby) situation(seat model.Seat) *stage.Situation {
	p, s := &l.places[seat], l.parts.Settings()
	p.situation = stage.Situation{
		Seat: seat, Controls: &l.parts.In.Seats[seat], Language: l.language(seat), Settings: s, Out: l.parts.Out,
		Age: p.age, Beside: l.doing(seat.Other()), Purse: l.purse(seat), Fed: l.parts.Till.Fed(),
		Panel: l.parts.Panel, Preferences: &l.memories[seat].preferences, Last: l.memories[seat].last,
		Player: l.sittings.players[seat], Phones: p.news,
	}
	return &p.situation
}

// Occupied reports whether anyone is at the cabinet, even while another state holds the lobby still.
func (l *Lobby) Occupied() bool { return l.count(model.StageVacant) < model.Seats }

// Taken reports whether a seat is in use.
func (l *Lobby) Taken(seat model.Seat) bool { return l.places[seat].stage != nil }

// CanJoin reports whether a seat has controls, and there is a credit for it.
func (l *Lobby) CanJoin(seat model.Seat) bool {
	return int(seat) < l.parts.Settings().Cabinet.Players && l.canPay() && !l.closing()
}

func (l *Lobby) doing(seat model.Seat) model.Stage {
	if s := l.places[seat].stage; s != nil {
		return s.Kind()
	}
	return model.StageVacant
}

func (l *Lobby) count(kind model.Stage) (seats int) {
	for seat := range model.AllSeats {
		if l.doing(seat) == kind {
			seats++
		}
	}
	return seats
}

// playing is the game that a seat is in the middle of, or nil.
func (l *Lobby) playing(seat model.Seat) *play.Game {
	if l.doing(seat) != model.StagePlaying {
		return nil
	}
	return l.places[seat].stage.Game()
}

// Games lists each game that is not over, once.
func (l *Lobby) Games() []*play.Game {
	var games []*play.Game
	for seat := range model.AllSeats {
		if game := l.playing(seat); game != nil && game.Seats()[0] == seat {
			games = append(games, game)
		}
	}
	if l.interrupted != nil {
		games = append(games, l.interrupted)
	}
	return games
}

// Close puts the games in progress on record as they stand, and keeps initials half entered.
func (l *Lobby) Close() {
	l.leaveLinks()
	for _, game := range l.Games() {
		game.Save()
	}
	for seat := range model.AllSeats {
		l.dropReview(seat)
		if naming, ok := l.places[seat].stage.(*stage.Naming); ok {
			l.sign(seat, naming)
		}
	}
}

// Empty ends the visit, and records nothing.
func (l *Lobby) Empty() {
	l.leaveLinks()
	for seat := range model.AllSeats {
		l.dropReview(seat)
	}
	l.visit = visit{}
	l.followPhones()
	l.keepMemories()
}
