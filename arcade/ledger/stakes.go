package ledger

import "slices"

// Stake is Start for a game that may be called off. The credits are spent, and are also held as a stake until
// KeepStake or ReturnStake. The stake is stored with the payment, so it outlasts a power cut.
func (l *Ledger) Stake(mode string, players, credits int) bool {
	return l.spend(credits, append(l.countStart(mode, players, credits), count(creditsStaked, "", credits))...)
}

// Staked is the credits of games that may yet be called off. At power-on they are those that a power cut ended.
func (l *Ledger) Staked() int { return int(l.totals[Account{Counter: creditsStaked}].Lifetime) }

// KeepStake ends a stake whose game was played.
func (l *Ledger) KeepStake(credits int) {
	if credits = min(credits, l.Staked()); credits > 0 {
		l.post(nil, count(creditsStaked, "", -credits))
	}
}

// ReturnStake ends a stake and refunds it in one step, so that it is never returned twice.
func (l *Ledger) ReturnStake(credits int) {
	if credits = min(credits, l.Staked()); credits > 0 {
		refund := append(l.settle(credits, 0), count(creditsRefunded, "", credits))
		l.post(nil, append(refund, count(creditsStaked, "", -credits))...)
	}
}

// ReplayExtended gives a game the replay of its whole match, which went on after the game was put on record.
type ReplayExtended struct {
	ID     ID
	Replay []byte
}

func (ReplayExtended) change() {}

// ExtendReplay replaces a game's replay with a longer one, if it is still kept. The ledger owns replay.
func (l *Ledger) ExtendReplay(id ID, replay []byte) {
	if _, kept := slices.BinarySearch(l.replays, id); kept {
		l.post(ReplayExtended{id, replay})
	}
}
