package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"bitfall/arcade/engine"
)

// These files are never recorded again. If one fails, the change has broken every replay that cabinets have stored.
func TestCommittedReplaysStillPlay(t *testing.T) {
	want := map[string]string{
		"v1-classic.replay":  "classic 961391a785540719: 21883 ticks, 756457 points, 176 lines",
		"v1-continue.replay": "marathon e13bb99b011a4828: 7486 ticks, 151102 points, 46 lines, continued",
		"v1-duel.replay": "versus 12b0e39d265aab26: 6149 ticks, 133881 points, 153 lines, " +
			"163 sent, 2-0, 0 beaten",
		"v1-ladder.replay": "versus 12b0e39d265aab26: 20782 ticks, 429192 points, 415 lines, " +
			"339 sent, 0-1, 4 beaten, continued",
		"v1-marathon.replay": "marathon e13bb99b011a4828: 7593 ticks, 620650 points, 150 lines, completed",
		"v1-master.replay": "master 2cd98a094b218ccd: 37193 ticks, 238718 points, 296 lines, " +
			"grade GM, completed",
		"v1-original.replay": "original faa5e4adf39c87c4: 14655 ticks, 314400 points, 128 lines",
		"v1-sprint.replay":   "sprint fa1012befb449f5d: 1729 ticks, 14244 points, 40 lines, completed",
		"v1-ultra.replay":    "ultra 97fece30b48e8ddd: 7320 ticks, 77446 points, 126 lines, completed",

		"v1-battle.replay": "battle afd6042036d9a38b: 13184 ticks, 80422 points, 127 lines, " +
			"places 1/-1 6/7 4/7 8/6 3/0 7/2 5/0 2/0",
		"v1-barrier.replay": "inferno ee4616ac59fabf78: 14171 ticks, 64996 points, 141 lines, barred",
		"v1-dig.replay":     "dig 2652348741c7fc88: 1052 ticks, 6210 points, 34 lines, completed",
		"v1-inferno.replay": "inferno ee4616ac59fabf78: 15564 ticks, 255090 points, 292 lines, " +
			"grade GM, 60 lines in a roll of 2220 ticks, completed",
		"v1-master2.replay": "master2 bc2aef45b14f9979: 29500 ticks, 277563 points, 290 lines, " +
			"grade GM, 70 lines in a roll of 3701 ticks, completed",
		"v1-rising.replay": "sprint fa1459c146a43802: 1320 ticks, 11946 points, 40 lines, completed",
		"v1-roll.replay": "master 2cd98a094b218ccd: 4754 ticks, 15557 points, 11 lines, " +
			"grade 1, 31 lines in a roll of 2968 ticks, completed",

		"v1-diagonals.replay": "master 2cd98a094b218ccd: 913 ticks, 0 points, 0 lines, grade 9",
		"v1-revision2-battle.replay": "versus 12b0e39d265aab26: 4606 ticks, 123027 points, 98 lines, " +
			"places 1/-1 7/7 8/0 3/0 6/6 5/0 2/0 4/3",
		"v1-revision2-classic.replay":   "classic 961391a785540719: 7629 ticks, 196024 points, 54 lines",
		"v1-revision2-daily.replay":     "daily 97fece30b48e8ddd: 7320 ticks, 18570 points, 55 lines, completed",
		"v1-revision2-diagonals.replay": "master 2cd98a094b218ccd: 1077 ticks, 0 points, 0 lines, grade 9",
		"v1-revision2-easy.replay":      "easy bddf241e9e115a88: 3848 ticks, 5234 points, 15 lines, completed",
		"v1-revision2-stall.replay":     "marathon e13bb99b011a4828: 13406 ticks, 0 points, 0 lines",
		"v1-revision2-timed.replay": "versus 7f4a4873a10f16f1: 1590 ticks, 9076 points, 20 lines, " +
			"26 sent, 2-0, 0 beaten",
		"v1-stall.replay": "marathon e13bb99b011a4828: 13622 ticks, 0 points, 0 lines",
		"v1-timed.replay": "versus 7f4a4873a10f16f1: 2460 ticks, 13976 points, 29 lines, " +
			"39 sent, 0-0, 0 beaten",
	}
	paths, err := filepath.Glob("testdata/*.replay")
	if err != nil || len(paths) != len(want) {
		t.Errorf("found %d replays, want %d; error %v", len(paths), len(want), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			r := mustDecode(t, file)
			if err := r.Verify(); err != nil {
				t.Error(err)
			}
			if got := outcome(r); got != want[filepath.Base(path)] {
				t.Errorf("the outcome is %q, want %q", got, want[filepath.Base(path)])
			}
		})
	}
}

func outcome(r *Replay) string {
	m := playOut(r)
	total := m.Total(0)
	text := fmt.Sprintf("%s %s: %d ticks, %d points, %d lines",
		r.Info.Mode, Fingerprint(&r.Setup.Rules), r.Length(), total.Score, total.Lines)
	if grade, _, ok := m.Game(0).Grade(); ok && grade != engine.Ungraded {
		text += ", grade " + grade.String()
	}
	if roll := m.Game(0).Roll(); roll.Begun {
		text += fmt.Sprintf(", %d lines in a roll of %d ticks", roll.Lines, roll.Ticks)
	}
	if m.Game(0).Phase() == engine.Barred {
		text += ", barred"
	}
	if beaten, _ := m.Beaten(); m.Sides() == 2 {
		text += fmt.Sprintf(", %d sent, %d-%d, %d beaten", total.Sent, m.Wins(0), m.Wins(1), beaten)
	}
	if m.Sides() > 2 {
		text += ", places"
		for side := range m.Sides() {
			text += fmt.Sprintf(" %d/%d", m.Place(side), m.KnockedOutBy(side))
		}
	}
	if m.Continues() > 0 {
		text += ", continued"
	}
	if m.Completed() {
		text += ", completed"
	}
	return text
}
