package phones

import (
	"cmp"
	"context"
	"maps"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/signin"
	"bitfall/arcade/internal/wire"
)

// playerOf hides a name that this cabinet blocks, as its tables would.
func playerOf(profile wire.Profile, s *model.Settings) *signin.Player {
	player := &signin.Player{ID: string(profile.ID), Name: scores.NoName, Bests: profile.Outcomes()}
	if blocked := s.Cabinet.BlockedNames; profile.Name != "" && !scores.NameBlocked(blocked, profile.Name) {
		player.Name, player.Initials = profile.Name, scores.Initials(blocked, profile.Name)
	}
	named := profile.Preferences
	for handling := range engine.Handlings {
		if handling.String() == named.Handling {
			player.Preferences.Handling, player.Chosen.Handling = handling, true
		}
	}
	for upDrop := input.UpNeverDrops; upDrop <= input.UpDropsDiagonally; upDrop++ {
		if upDrop.String() == named.UpDrop {
			player.Preferences.UpDrop, player.Chosen.UpDrop = upDrop, true
		}
	}
	player.Preferences.Language, player.Chosen.Language = named.Language, named.Language != ""
	return player
}

// notePreferences finds what a player has changed on select. Once a game has begun nothing can be.
func (p *Phones) notePreferences(s *seat) {
	if !s.Choosing {
		return
	}
	var changed wire.Preferences
	if name := s.Preferences.Handling.String(); name != cmp.Or(s.known.Handling, engine.NormalHandling.String()) {
		changed.Handling = name
	}
	if name := s.Preferences.UpDrop.String(); name != s.known.UpDrop {
		changed.UpDrop = name
	}
	if tag := s.Preferences.Language; tag != s.known.Language {
		changed.Language = tag
	}
	if id := wire.PlayerID(s.player.ID); changed != (wire.Preferences{}) {
		s.known, p.unsaved[id] = overlaid(s.known, changed), overlaid(p.unsaved[id], changed)
	}
}

func overlaid(under, over wire.Preferences) wire.Preferences {
	return wire.Preferences{
		Handling: cmp.Or(over.Handling, under.Handling), UpDrop: cmp.Or(over.UpDrop, under.UpDrop),
		Language: cmp.Or(over.Language, under.Language),
	}
}

// keepSaving waits a beat, so that scrolling through the values of an option is one change.
func (p *Phones) keepSaving(ctx context.Context, conn *bus.Conn) {
	beats := time.NewTicker(beat)
	defer beats.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beats.C:
			p.save(ctx, conn)
		}
	}
}

func (p *Phones) save(ctx context.Context, conn *bus.Conn) {
	p.mutex.Lock()
	due := maps.Clone(p.unsaved)
	p.mutex.Unlock()
	for id, changed := range due {
		_, err := bus.Ask[wire.Done](ctx, conn, wire.SavePreferences{Player: id, Changed: changed})
		if err != nil && !wire.Refused(err, wire.Denied) && !wire.Refused(err, wire.Malformed) {
			return
		}
		p.mutex.Lock()
		if p.unsaved[id] == changed {
			delete(p.unsaved, id)
		}
		p.mutex.Unlock()
	}
}
