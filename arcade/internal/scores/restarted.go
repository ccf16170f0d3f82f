package scores

import (
	"log/slog"
	"slices"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/ledger"
)

// settledScores is how many scores a table has when it is no longer new: a full page.
const settledScores = 10

// RestartedNote explains a new table, after the name of its mode, in the log and on the command line.
const RestartedNote = "starts a new score table, because its rules, gravity or ranking were changed; " +
	"the old table is kept, and returns if you undo the change"

// Restarted lists the modes on offer whose older scores are out of sight because the operator changed the mode.
// A mode leaves the list once its new table has filled.
func (t *Tables) Restarted(s *model.Settings) (modes []*model.Mode) {
	stored := t.ledger.Tables()
	for _, name := range s.Cabinet.Modes {
		mode := s.Mode(name)
		hidden := func(table ledger.Table) bool { return table.Mode == name && t.replaced(table, t.Key(mode)) }
		if mode != nil && slices.ContainsFunc(stored, hidden) {
			modes = append(modes, mode)
		}
	}
	return modes
}

// replaced reports whether a table that has yet to fill began after another.
// Going back to the first rules after a trial of others therefore counts as no change.
func (t *Tables) replaced(other, current ledger.Table) bool {
	scores := t.ledger.Top(current)
	return len(scores) == 0 || len(scores) < settledScores && firstID(t.ledger.Top(other)) < firstID(scores)
}

// firstID orders by id, because a cabinet's clock may be wrong. There must be a score.
func firstID(scores []ledger.Score) ledger.ID {
	first := scores[0].ID
	for _, score := range scores {
		first = min(first, score.ID)
	}
	return first
}

// LogRestarts names each mode that is Restarted under these settings, and was not under the last.
func (t *Tables) LogRestarts(log *slog.Logger, s *model.Settings) {
	before := t.logged
	t.logged = nil
	for _, mode := range t.Restarted(s) {
		if !slices.Contains(before, t.Key(mode)) {
			log.Warn("a mode "+RestartedNote, "mode", mode.Name)
		}
		t.logged = append(t.logged, t.Key(mode))
	}
}
