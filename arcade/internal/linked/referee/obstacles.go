package referee

import (
	"slices"
	"time"

	"bitfall/arcade/internal/wire"
)

const (
	// A cabinet that drops out of two matches within cutOffMemory is left out of calls for Rest.
	// It gives its players their credit back each time, so pulling its cable must not be a way to play for nothing.
	cutOffMemory = time.Hour
	// Rest is how long it is left out.
	Rest = 30 * time.Minute
	// disagreementMemory is how long the operator is told of digests that differed.
	disagreementMemory = 24 * time.Hour
)

// record is what has gone wrong in a cabinet's matches. A time is 0 for never.
type record struct {
	cutOffAt, restsUntil, disagreedAt time.Duration
	disagreedIn                       string
}

func (r *Referee) recordOf(id wire.CabinetID) *record {
	if r.records[id] == nil {
		r.records[id] = &record{}
	}
	return r.records[id]
}

func (r *record) noteCutOff(now time.Duration) {
	if r.cutOffAt > 0 && now-r.cutOffAt < cutOffMemory {
		r.restsUntil = now + Rest
	}
	r.cutOffAt = now
}

func (r *Referee) resting(id wire.CabinetID) bool {
	return r.records[id] != nil && r.now < r.records[id].restsUntil
}

// An ObstacleKind is a reason why a cabinet's linked play does not work.
type ObstacleKind uint8

// The kinds.
const (
	// OlderVersion and NewerVersion compare the cabinet with the hub.
	OlderVersion ObstacleKind = iota
	NewerVersion
	// OtherRules has the Mode, and the Other cabinet's name.
	OtherRules
	// Resting has the time Left.
	Resting
	// Disagreed has the Mode. It keeps the cabinet out of nothing.
	Disagreed
)

// An Obstacle is one such reason, for the operator.
type Obstacle struct {
	Kind        ObstacleKind
	Mode, Other string
	Left        time.Duration
}

// Obstacles lists those of a cabinet that is in reach.
func (r *Referee) Obstacles(id wire.CabinetID) (all []Obstacle) {
	c := r.byID[id]
	switch {
	case c == nil:
		return nil
	case c.status.Revision < wire.LinkRevision:
		return []Obstacle{{Kind: OlderVersion}}
	case c.status.Revision > wire.LinkRevision:
		return []Obstacle{{Kind: NewerVersion}}
	}
	for _, offer := range c.status.Offers {
		differs := func(o wire.LinkOffer) bool { return o.Mode == offer.Mode && o != offer }
		if i := slices.IndexFunc(r.cabinets, func(other *cabinet) bool {
			return other.status.Revision == wire.LinkRevision && slices.ContainsFunc(other.status.Offers, differs)
		}); i >= 0 {
			all = append(all, Obstacle{Kind: OtherRules, Mode: offer.Mode, Other: r.cabinets[i].status.Name})
		}
	}
	if r.resting(id) {
		all = append(all, Obstacle{Kind: Resting, Left: r.records[id].restsUntil - r.now})
	}
	if past := r.records[id]; past != nil && past.disagreedAt > 0 && r.now-past.disagreedAt < disagreementMemory {
		all = append(all, Obstacle{Kind: Disagreed, Mode: past.disagreedIn})
	}
	return all
}
