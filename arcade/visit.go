package arcade

import (
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/ledger"
)

// stage is what one player is doing. The two seats move through their stages independently.
type stage interface {
	// update runs one tick and returns the next stage: itself to stay, nil to leave the seat.
	update(c *Cabinet, seat int) stage
	show(c *Cabinet, seat int, s *Station)
}

// visit is the state of a cabinet with anyone at it, from the first Start until both seats are empty.
type visit struct {
	seats [Seats]stage
	// ages are the ticks in each stage.
	ages    [Seats]int
	streaks [Seats]int
	// interrupted is a ladder that waits while its player meets a challenger.
	interrupted *play
	// pauseLeft is what remains of a paid game's allowance.
	pauseLeft int
	// stale are buttons that closed a menu, and are ignored until released.
	stale [Seats]engine.Buttons
	// honoured is the last score to be named; its table is shown after the visit.
	honoured     ledger.ID
	honouredMode *Mode
}

func other(seat int) int { return Seats - 1 - seat }

func seatName(seat int) string { return [Seats]string{"1P", "2P"}[seat] }

func (c *Cabinet) beginVisit() *visit {
	c.visit = &visit{}
	for seat := range Seats {
		c.visit.admit(c, seat)
	}
	return c.visit
}

func (v *visit) sit(seat int, s stage) {
	v.seats[seat], v.ages[seat] = s, 0
	if s == nil {
		v.streaks[seat] = 0
	}
}

func (v *visit) update(c *Cabinet) state {
	if paused := v.wantsPause(c); paused != nil {
		return paused
	}
	// The button held may have been Start, which has led here. No credit has been spent yet.
	if c.wantsWizard() && v.onlyChoosing() {
		return c.openWizardByHold()
	}
	// One seat may move the other on; a stage gets no update in the tick that began it.
	before := v.seats
	for seat, s := range before {
		if v.seats[seat] != s {
			continue
		}
		v.ages[seat]++
		if s == nil {
			v.admit(c, seat)
		} else if next := s.update(c, seat); next != s {
			v.sit(seat, next)
		}
	}
	if v.seats != [Seats]stage{} {
		return v
	}
	if v.honouredMode == nil {
		return c.attract()
	}
	c.program.page = -1
	return c.attractAt(c.scorePageOf(v.honouredMode, v.honoured))
}

// admit seats a player who presses Start at an empty seat.
func (v *visit) admit(c *Cabinet, seat int) {
	if !c.in.Seats[seat].Pressed.Has(input.Start) || seat >= c.settings.Cabinet.Players {
		return
	}
	switch mode := v.openToChallenge(c, other(seat)); {
	case !c.canJoin(seat) || mode == nil && v.needsBothWells(other(seat)):
		c.sound(SoundRefuse)
	case mode != nil:
		v.challenge(c, seat, mode)
	default:
		c.sound(SoundMenuSelect)
		v.sit(seat, newChoosing(c, seat))
	}
}

// promised is the credits that players who are still choosing will spend.
func (v *visit) promised(price int) int {
	credits := 0
	for _, s := range v.seats {
		if _, ok := s.(*choosing); ok {
			credits += price
		}
	}
	return credits
}

func (v *visit) onlyChoosing() bool {
	for _, s := range v.seats {
		if _, ok := s.(*choosing); s != nil && !ok {
			return false
		}
	}
	return true
}

// playAt is the game that a seat is in the middle of, or nil.
func (v *visit) playAt(seat int) *play {
	p, _ := v.seats[seat].(*play)
	return p
}

// plays lists each game that is not over, once.
func (v *visit) plays() []*play {
	var plays []*play
	for seat := range Seats {
		if p := v.playAt(seat); p != nil && p.seat == seat {
			plays = append(plays, p)
		}
	}
	if v.interrupted != nil {
		plays = append(plays, v.interrupted)
	}
	return plays
}

// abandon puts the games in progress on record as they stand, and keeps initials half entered.
func (v *visit) abandon(c *Cabinet) {
	for _, p := range v.plays() {
		p.file(c)
	}
	for _, s := range v.seats {
		if n, ok := s.(*naming); ok {
			n.save(c)
		}
	}
}

func (v *visit) show(c *Cabinet, view *View) {
	for seat, s := range v.seats {
		station := &view.Stations[seat]
		station.Name, station.Age, station.Streak = seatName(seat), v.ages[seat], v.streaks[seat]
		if s != nil {
			s.show(c, seat, station)
		}
	}
	for seat, s := range v.seats {
		if s == nil {
			v.showEmptySeat(c, seat, view)
		}
	}
	view.Solo = c.settings.Cabinet.Players == 1 && view.Stations[1].Stage == StageVacant
	view.Screen, view.Music = v.screen(view), v.music(view)
}

// showEmptySeat shows the CPU there, if the other player is up against it.
func (v *visit) showEmptySeat(c *Cabinet, seat int, view *View) {
	station, neighbour := &view.Stations[seat], &view.Stations[other(seat)]
	station.Mode, station.Table = neighbour.Mode, neighbour.Table
	if p, ok := v.seats[other(seat)].(interface{ opponent(*Cabinet, *Station) }); ok {
		p.opponent(c, station)
	}
	if station.Stage == StagePlaying && c.settings.Cabinet.Players > 1 && v.playAt(other(seat)) != nil {
		station.Message = "INSERT COIN TO CHALLENGE"
		if c.canJoin(seat) {
			station.Message = "PRESS START TO CHALLENGE"
		}
	}
}

// screen names the visit by the busier of its two seats.
func (v *visit) screen(view *View) Screen {
	for _, rank := range [...]struct {
		stage  Stage
		screen Screen
	}{
		{StagePlaying, ScreenPlay}, {StageChoosing, ScreenSelect}, {StageContinue, ScreenContinue}, {StageNaming, ScreenName},
	} {
		for seat, s := range v.seats {
			if s != nil && view.Stations[seat].Stage == rank.stage {
				return rank.screen
			}
		}
	}
	return ScreenGameOver
}

func (v *visit) music(view *View) Music {
	if view.Screen == ScreenSelect || view.Screen == ScreenName {
		return Music{Tune: TuneTitle}
	}
	var music Music
	for seat := range Seats {
		if s := &view.Stations[seat]; v.playAt(seat) != nil {
			music.Tune = max(music.Tune, tuneFor(s.Match.Game(s.Side)))
			music.Urgent = music.Urgent || s.Danger
		}
	}
	return music
}
