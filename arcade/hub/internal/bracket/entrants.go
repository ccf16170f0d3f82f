package bracket

import (
	"cmp"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/contest"
)

// TakesEntries reports whether sign-up is open, as it is until the draw.
func (t *Tournament) TakesEntries() bool { return t.Phase == SigningUp || t.Phase == Qualifying }

// named finds a name whatever its case and width, since the cabinet shows capitals.
func (t *Tournament) named(name string) *Entrant {
	fold := func(s string) string { return cases.Fold().String(norm.NFKC.String(s)) }
	name = fold(name)
	return find(t.Entrants, func(e *Entrant) bool { return fold(e.Name) == name })
}

func (t *Tournament) enter(e Enter) error {
	switch {
	case !t.TakesEntries():
		return ErrClosed
	case t.OfPlayer(e.Player) != nil:
		return ErrEntered
	case e.Name != "" && t.named(e.Name) != nil:
		return ErrNameTaken
	case len(t.Entrants) >= contest.MaxPlayers:
		return ErrFull
	}
	t.entered++
	entrant := Entrant{ID: EntrantID(t.entered), Name: e.Name, Player: e.Player, Controls: e.Controls}
	t.Entrants = append(t.Entrants, entrant)
	return nil
}

func (t *Tournament) rename(r Rename) error {
	entrant := t.Entrant(r.Entrant)
	if entrant == nil {
		return ErrStale
	} else if other := t.named(r.Name); other != nil && other != entrant {
		return ErrNameTaken
	}
	entrant.Name = r.Name
	return nil
}

func (t *Tournament) drop(id EntrantID) error {
	entrant := t.Entrant(id)
	switch {
	case entrant == nil || entrant.Dropped > 0 || !t.Running():
		return ErrStale
	case t.Phase == SigningUp:
		t.Entrants = slices.DeleteFunc(t.Entrants, func(e Entrant) bool { return e.ID == id })
		return nil
	case t.Present() == 1:
		return ErrTooFew
	}
	t.drops++
	entrant.Dropped = t.drops
	t.withdraw(func(c Call) bool { return slices.Contains(c.Players, id) })
	return nil
}

// CanRestore reports whether a dropped entrant can come back: one who missed the draw has no place to come back to.
func (t *Tournament) CanRestore(e *Entrant) bool {
	return e.Dropped > 0 && !t.Closed && (t.Phase == Qualifying || e.Seed > 0)
}

func (t *Tournament) restore(id EntrantID) error {
	entrant := t.Entrant(id)
	if entrant == nil || !t.CanRestore(entrant) {
		return ErrStale
	}
	entrant.Dropped = 0
	return nil
}

// TriesLeft is how many an entrant has yet to play in the qualifier.
func (t *Tournament) TriesLeft(e *Entrant) int {
	if e.Dropped > 0 {
		return 0
	}
	return t.Tries - len(e.Tries)
}

// CanRetry reports whether a try can still be given back: only until the bracket has a result.
func (t *Tournament) CanRetry() bool {
	return t.Running() && !slices.ContainsFunc(t.Matches, func(m Match) bool { return len(m.Games) > 0 || m.Ruled })
}

func (t *Tournament) retry(r Retry) error {
	entrant := t.Entrant(r.Entrant)
	if entrant == nil || entrant.Dropped > 0 || r.Try < 1 || r.Try > len(entrant.Tries) || !t.CanRetry() {
		return ErrStale
	}
	entrant.Tries = slices.Delete(slices.Clone(entrant.Tries), r.Try-1, r.Try)
	t.withdraw(func(c Call) bool { return c.Match != 0 })
	t.Phase, t.Matches = Qualifying, nil
	for i := range t.Entrants {
		t.Entrants[i].Seed = 0
	}
	return nil
}

// BestFirst is an entrant's tries, in order of merit.
func (t *Tournament) BestFirst(e *Entrant) []contest.Outcome {
	return slices.SortedStableFunc(slices.Values(e.Tries), t.compareTries)
}

func (t *Tournament) compareTries(a, b contest.Outcome) int {
	return contest.Compare(t.Qualifier.Ranking, a, b)
}

// Qualifiers ranks the entrants by their best try, then by their next best, then in the order of entry.
// Those who were dropped before the draw come last.
func (t *Tournament) Qualifiers() []*Entrant {
	var ranked []*Entrant
	for i := range t.Entrants {
		ranked = append(ranked, &t.Entrants[i])
	}
	out := func(e *Entrant) int {
		if e.Seed > 0 {
			return 0
		}
		return min(e.Dropped, 1)
	}
	slices.SortStableFunc(ranked, func(a, b *Entrant) int {
		both := min(len(a.Tries), len(b.Tries))
		return cmp.Or(out(a)-out(b),
			slices.CompareFunc(t.BestFirst(a)[:both], t.BestFirst(b)[:both], t.compareTries), len(b.Tries)-len(a.Tries))
	})
	return ranked
}

// draw gives out the seeds, and lays out the bracket.
func (t *Tournament) draw() {
	order := t.Qualifiers()[:t.Present()]
	if t.Tries == 0 && t.Shuffled {
		lots := engine.Random(t.seed)
		for i := len(order) - 1; i > 0; i-- {
			j := lots.Below(i + 1)
			order[i], order[j] = order[j], order[i]
		}
	}
	for i, entrant := range order {
		entrant.Seed = i + 1
	}
	t.Phase, t.Calls, t.Matches = Playing, nil, layOut(len(order), t.Double)
}
