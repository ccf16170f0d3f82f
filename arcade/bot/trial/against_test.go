//go:build linux

package trial_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/bot/trial"
)

// longWait is a patience that no load on the machine uses up.
const longWait = time.Minute

type duelGame struct {
	Won               bool
	Opponent, Forfeit string
	Pieces, Attack    int
	Seconds           float64 `json:"cpu_seconds"`
	OpponentPieces    int     `json:"opponent_pieces"`
	OpponentSeconds   float64 `json:"opponent_cpu_seconds"`
	OpponentMissed    int     `json:"opponent_missed"`
}

// fakeBot is the path of testdata/fakebot, built.
type fakeBot string

// showing is the bot with a fault. When the test ends, none of its processes may be running.
func (f fakeBot) showing(t *testing.T, fault string) (opponent trial.Opponent, idsFile string) {
	idsFile = filepath.Join(t.TempDir(), "ids")
	t.Cleanup(func() {
		ids, _ := os.ReadFile(idsFile)
		for id := range strings.FieldsSeq(string(ids)) {
			eventually(t, "process "+id+" to end", func() bool {
				stat, err := os.ReadFile("/proc/" + id + "/stat")
				return err != nil || bytes.Contains(stat, []byte(") Z "))
			})
		}
	})
	return trial.Opponent{Command: string(f) + " " + fault + " '" + idsFile + "'", CPU: 3, Patience: longWait}, idsFile
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for limit := time.Now().Add(longWait / 2); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Errorf("gave up waiting for %s", what)
			return
		}
	}
}

func duel(t *testing.T, plan trial.Plan, opponent trial.Opponent) (g duelGame, summary string) {
	t.Helper()
	plan.Games = 1
	report, err := trial.RunAgainst(t.Context(), plan, opponent, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var text, data bytes.Buffer
	var games []duelGame
	err = errors.Join(report.WriteSummary(&text), report.WriteJSON(&data), json.NewDecoder(&data).Decode(&games))
	if err != nil {
		t.Fatal(err)
	}
	return games[0], text.String()
}

func TestAgainstAProgram(t *testing.T) {
	fake := fakeBot(filepath.Join(t.TempDir(), "fakebot"))
	if out, err := exec.Command("go", "build", "-o", string(fake), "./testdata/fakebot").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Run("plays", fake.plays)
	t.Run("gets its share of CPU time", fake.getsItsShare)
	t.Run("is not blamed for gravity", fake.isNotBlamedForGravity)
	t.Run("forfeits", fake.forfeits)
	t.Run("hangs", fake.hangs)
	t.Run("is interrupted", fake.isInterrupted)
}

// The fake keeps its own board, queue and bag, so any message that is wrong or missing ends in a forfeit.
func (f fakeBot) plays(t *testing.T) {
	opponent, _ := f.showing(t, "second")
	g, summary := duel(t, planFor(t, "versus"), opponent)
	if lead := g.Pieces - g.OpponentPieces; !g.Won || g.Forfeit != "" || g.Opponent != "Fake 1" || g.Attack == 0 ||
		lead*lead > 1 || g.Pieces < 15 || g.Seconds <= 0 || g.OpponentSeconds <= 0 || g.OpponentMissed > 2 {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `won +1 of 1`)
	wantLine(t, summary, `CPU time a piece +[\d.]+ ms +[\d.]+ ms`)
}

func (f fakeBot) getsItsShare(t *testing.T) {
	opponent, _ := f.showing(t, "busy")
	// The bot may have thought about one more piece than its opponent was paid for.
	if g, _ := duel(t, planFor(t, "versus"), opponent); g.Forfeit != "" || g.OpponentSeconds < 2.5*g.Seconds {
		t.Errorf("%+v", g)
	}
}

func (f fakeBot) isNotBlamedForGravity(t *testing.T) {
	opponent, _ := f.showing(t, "none")
	g, summary := duel(t, planFor(t, "versus", `gravity = "20g"`, "lock_delay_frames = 2"), opponent)
	if g.Forfeit != "" || g.OpponentMissed == 0 {
		t.Errorf("%+v", g)
	}
	wantLine(t, summary, `moves out of reach +\d+`)
}

func (f fakeBot) forfeits(t *testing.T) {
	for fault, message := range map[string]string{
		"refuse":    `it sent the error "unsupported_rules"`,
		"die":       `it ended (exit status 3), saying: out of [31mideas`,
		"babble":    `it sent "hello", which is not a JSON object with a type`,
		"malformed": `it sent a malformed "suggestion"`,
		"endless":   `it sent a line of over 1048576 bytes`,
		"flood":     `it sent 1000 lines and no "suggestion"`,
		"resign":    `it suggested no move`,
		"float":     `it suggested no legal move for piece 3`,
		"far":       `it suggested no legal move for piece 3`,
		"cheat":     `it suggested no legal move for piece 3`,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			opponent, _ := f.showing(t, fault)
			g, summary := duel(t, planFor(t, "versus"), opponent)
			if !g.Won || !strings.HasPrefix(g.Forfeit, message) {
				t.Errorf("%+v", g)
			}
			wantLine(t, summary, `won by forfeit +1 of 1`)
			wantLine(t, summary, `seed 5: the opponent forfeits: `+regexp.QuoteMeta(message)+`.*`)
		})
	}
}

func (f fakeBot) hangs(t *testing.T) {
	opponent, _ := f.showing(t, "hang")
	opponent.Patience = time.Second
	if g, _ := duel(t, planFor(t, "versus"), opponent); !g.Won || !strings.HasSuffix(g.Forfeit, "within 1s") {
		t.Errorf("%+v", g)
	}
}

func (f fakeBot) isInterrupted(t *testing.T) {
	opponent, idsFile := f.showing(t, "hang")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		eventually(t, "the bot and its children to start", func() bool {
			ids, _ := os.ReadFile(idsFile)
			return bytes.Count(ids, []byte("\n")) == 3
		})
	}()
	plan := planFor(t, "versus")
	plan.Games = 1
	if _, err := trial.RunAgainst(ctx, plan, opponent, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOpponentThatCannotPlayIsAnErrorAndNoWin(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for cause, plan := range map[string]trial.Plan{
		missing: planFor(t, "versus"), "two wells": planFor(t, "sprint"), "hold": planFor(t, "versus", "hold = false"),
	} {
		_, err := trial.RunAgainst(t.Context(), plan, trial.Opponent{Command: missing, Patience: longWait}, io.Discard)
		if !errors.Is(err, trial.ErrOpponent) || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v; want it to name %s", err, cause)
		}
	}
}
