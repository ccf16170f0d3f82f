// Package judge plays a replay through, and says whether it gives the game that a cabinet claims.
package judge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// A replay's size and length have the limits of its format: 16 MiB, and 12 hours of one or two wells.
const (
	// TimeLimit is the longest that one replay is played for. The longest that there can be needs a few seconds.
	TimeLimit = time.Minute
	// lookEvery is the ticks between two looks at the time.
	lookEvery = 4096
	// maxTitle is the most characters of a mode's title that are kept.
	maxTitle = 40
)

// A Fault is why a game is refused. These are stored.
type Fault string

// The faults.
const (
	Unreadable   Fault = "unreadable"    // the replay is damaged, too large, or from a newer release
	OtherRules   Fault = "other-rules"   // it is of another mode, ranking or rules than the table's
	OtherPieces  Fault = "other-pieces"  // it lacks the pieces of its day in a daily mode
	Altered      Fault = "altered"       // it does not play as it was recorded
	OtherFigures Fault = "other-figures" // it ends otherwise than the cabinet claims
	Copy         Fault = "copy"          // another game has the same replay
	TooSlow      Fault = "too-slow"      // it was not played through in the TimeLimit
	Crashed      Fault = "crashed"       // playing it caused a panic
)

// Finding is what came of playing a replay.
type Finding struct {
	// Fault is empty for a game that is as claimed. Detail says more, in English.
	Fault  Fault  `json:"fault,omitempty"`
	Detail string `json:"detail,omitempty"`

	// Title is the mode's, and Side the game's well.
	Title string      `json:"title,omitempty"`
	Side  engine.Side `json:"side,omitempty"`
	// Print is the same for two replays of one game, however their files differ.
	Print string `json:"print,omitempty"`
}

func refuse(fault Fault, format string, args ...any) Finding {
	return Finding{Fault: fault, Detail: fmt.Sprintf("%.300s", fmt.Sprintf(format, args...))}
}

// Check judges a claim by its replay. Its only error is that of a context that was cancelled.
func Check(ctx context.Context, claim wire.Game, file []byte) (Finding, error) {
	ctx, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	finding := guarded(func() Finding { return check(ctx, claim, file) })
	if errors.Is(ctx.Err(), context.Canceled) {
		return Finding{}, ctx.Err()
	}
	return finding, nil
}

func guarded(judge func() Finding) (finding Finding) {
	defer func() {
		if reason := recover(); reason != nil {
			finding = refuse(Crashed, "playing the replay panicked: %v", reason)
		}
	}()
	return judge()
}

func check(ctx context.Context, claim wire.Game, file []byte) Finding {
	recorded, err := replay.Decode(bytes.NewReader(file))
	if err != nil {
		return refuse(Unreadable, "%v", err)
	}
	if finding := checkSetup(claim, recorded); finding.Fault != "" {
		return finding
	}
	side := sideOf(recorded)
	var match *engine.Match
	trail := newTrail(recorded, side)
	err = recorded.VerifyEach(func(m *engine.Match) error {
		match = m
		trail.follow(m.Game(side))
		if m.Steps()%lookEvery == 0 {
			return ctx.Err()
		}
		return nil
	})
	if _, differs := errors.AsType[*replay.MismatchError](err); differs {
		return refuse(Altered, "%v", err)
	} else if err != nil {
		return refuse(TooSlow, "the replay was not played through in %v", TimeLimit)
	} else if match == nil {
		match = recorded.Play().Match()
	}
	if finding := checkFigures(claim, recorded, match, side); finding.Fault != "" {
		return finding
	}
	return Finding{Title: fmt.Sprintf("%.*s", maxTitle, recorded.Info.Title), Side: side, Print: trail.print(match)}
}

// sideOf is the well that a replay was saved for.
func sideOf(recorded *replay.Replay) engine.Side {
	if setup := &recorded.Setup; recorded.Info.BothSeats && setup.Format == engine.Battle && setup.Sides > 1 {
		return engine.Side(recorded.Info.Seat)
	}
	return 0
}

// people is how many of a battle's first wells were played by people.
func people(recorded *replay.Replay) int {
	if recorded.Info.BothSeats {
		return 2
	}
	return 1
}

func checkSetup(claim wire.Game, recorded *replay.Replay) Finding {
	info, setup := &recorded.Info, &recorded.Setup
	rules := replay.Fingerprint(&setup.Rules)
	daily := claim.Rules == rules+scores.DailySuffix
	usual := setup.Rules.SetupFor(people(recorded))
	switch {
	case info.Mode != claim.Mode:
		return refuse(OtherRules, "the replay is of the mode %.40q, not %.40q", info.Mode, claim.Mode)
	case info.Ranking != claim.Ranking.String():
		return refuse(OtherRules, "the replay is ranked by %.40q, not by %q", info.Ranking, claim.Ranking)
	case claim.Rules != rules && !daily:
		return refuse(OtherRules, "the replay has the rules %s, not %.40s", rules, claim.Rules)
	case daily && setup.Seed != scores.DailySeed(claim.Day):
		return refuse(OtherPieces, "the replay does not have the pieces of %s", claim.Day)
	// A duel is never ranked, which the figures see to.
	case claim.Listed && setup.Format != engine.Duel && (setup.Format != usual.Format || setup.Sides < usual.Sides):
		return refuse(OtherRules, "the replay does not have the opponents that its rules give")
	}
	return Finding{}
}

func checkFigures(claim wire.Game, recorded *replay.Replay, m *engine.Match, side engine.Side) Finding {
	claimed := claim.Outcome()
	actual := scores.Outcome(m, side, claimed.Table)
	for _, difference := range []string{
		differs("score", claimed.Points, actual.Points), differs("lines", claimed.Lines, actual.Lines),
		differs("level", claimed.Level, actual.Level), differs("ticks", claimed.Ticks, actual.Ticks),
		differs("grade", claimed.Grade, actual.Grade), differs("grade name", claimed.GradeName, actual.GradeName),
		differs("ticks to the grade", claimed.GradeTicks, actual.GradeTicks),
		differs("stage or place", claimed.Stage, actual.Stage), differs("continues", claimed.Continues, actual.Continues),
		differs("completed", claimed.Completed, actual.Completed),
	} {
		if difference != "" {
			return refuse(OtherFigures, "%s", difference)
		}
	}
	if claimed.Ranked() && !earnsPlace(actual, recorded, m, side) {
		return refuse(OtherFigures, "the cabinet claims a place in the table, and such a game has none")
	}
	return Finding{}
}

func differs[T comparable](figure string, claimed, actual T) string {
	if claimed == actual {
		return ""
	}
	return fmt.Sprintf("%s: the cabinet claims %v, and the replay gives %v", figure, claimed, actual)
}

// earnsPlace is as on the cabinet, where a player in a battle must also outlast one of the CPU's wells.
func earnsPlace(game ledger.Game, recorded *replay.Replay, m *engine.Match, side engine.Side) bool {
	if m.Setup().Format != engine.Battle {
		return game.Ranked()
	}
	for rival := engine.Side(people(recorded)); rival < m.Sides(); rival++ {
		if m.Place(rival) > m.Place(side) {
			return game.Ranked()
		}
	}
	return false
}

// A trail sums up when a well's pieces came, and for what. A replay's title, idle ticks at its end, and buttons that
// did nothing are no part of it.
type trail struct {
	sum    hash.Hash
	pieces int
	buffer []byte
}

func newTrail(recorded *replay.Replay, side engine.Side) *trail {
	t := &trail{sum: sha256.New()}
	setup := &recorded.Setup
	_, _ = fmt.Fprintln(t.sum, replay.Fingerprint(&setup.Rules), setup.Seed, setup.Level, side) // a hash never fails
	return t
}

func (t *trail) follow(g *engine.Game) {
	if stats := g.Stats(); stats.Pieces != t.pieces {
		t.pieces = stats.Pieces
		t.add(stats.Ticks, stats.Score, stats.Lines)
	}
}

func (t *trail) add(values ...int) {
	t.buffer = t.buffer[:0]
	for _, value := range values {
		t.buffer = binary.AppendVarint(t.buffer, int64(value))
	}
	_, _ = t.sum.Write(t.buffer) // a hash never fails
}

func (t *trail) print(m *engine.Match) string {
	t.add(m.Continues())
	return hex.EncodeToString(t.sum.Sum(nil)[:12])
}
