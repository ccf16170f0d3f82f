package store

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

func golden(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return string(data)
}

// testdata/v1 was written by schema version 1, and is never to be rewritten.
func TestVersion1OpensWhole(t *testing.T) {
	dir := copyOf(t, "testdata/v1")
	var want report
	must(t, json.Unmarshal([]byte(golden(t, "v1.json")), &want))
	same(t, "audit", audit(t, dir), want)

	c := start(t, dir)
	same(t, "warning", c.Warning(), "")
	same(t, "credits", c.ledger.Credits(), want.Credits)
	var names []string
	for _, top := range c.picture().Top {
		for _, score := range top {
			names = append(names, score.Name)
		}
	}
	slices.Sort(names)
	same(t, "names", names, []string{"=A1", "CPU", "GRD", "OLD", "RUN", "ZOË"})
	recorded, err := replay.Decode(bytes.NewReader(c.replay(2)))
	must(t, err)
	must(t, recorded.Verify())

	same(t, "the next ID", c.play(1), 11)
	c.stop()
	after := audit(t, dir)
	same(t, "coins after another game", after.Coins, want.Coins+2)
	same(t, "balanced", after.Balanced, true)
}

func TestAuditText(t *testing.T) {
	same(t, "text", printed(t, copyOf(t, "testdata/v1"), Text), golden(t, "v1.txt"))
}

func TestAuditOfNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "none")
	want := "{\n  \"coins\": 0,\n  \"credits\": 0,\n  \"games\": 0,\n  \"scores\": [],"
	if got := printed(t, dir, JSON); !strings.HasPrefix(got, want) || strings.Contains(got, "null") {
		t.Errorf("the audit is %s", got)
	}
	for _, format := range []Format{Text, JSON, CSV} {
		same(t, "the empty folder is named", strings.Contains(printed(t, dir, format), "no books are kept in "+dir), true)
	}
	same(t, "folder made", exists(dir), false)
}

func TestAuditChangesNothing(t *testing.T) {
	dir, _ := used(t, 2)
	before := files(t, dir)
	same(t, "games", audit(t, dir).Games, 2)
	same(t, "files unchanged", maps.Equal(files(t, dir), before), true)
}

func TestAuditBesideARunningCabinet(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	for games := 1; games <= 20; games++ {
		c.play(games)
		same(t, "balanced in mid-write", audit(t, dir).Balanced, true)
		c.awaitSaved()
		same(t, "games", audit(t, dir).Games, games)
	}
	same(t, "warning", c.Warning(), "")
}

func TestAuditNoticesBooksThatDoNotBalance(t *testing.T) {
	for _, counter := range []string{"credits_held", "units_converted", "coins_by_slot", "games_by_hour"} {
		dir, _ := used(t, 1)
		runSQL(t, filepath.Join(dir, databaseName),
			"UPDATE accounts SET lifetime = lifetime + 1 WHERE counter = '"+counter+"'")
		must(t, os.Remove(filepath.Join(dir, backupName))) // or it would be read instead
		same(t, "balanced with a wrong "+counter, audit(t, dir).Balanced, false)
	}
}

func TestAuditUnderAnImpossibleClock(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	for _, year := range []int{1969, 12000} {
		c.now = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
		c.play(5)
	}
	c.stop()
	r := audit(t, dir)
	same(t, "order", []ledger.ID{r.Scores[0].ID, r.Scores[1].ID}, []ledger.ID{1, 2})
	same(t, "balanced", r.Balanced, true)
}

func TestCSVKeepsNamesAsText(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	for i, name := range []string{"=A1", "+1", "-1", "@A", " =1", `A,"`, "A=1"} {
		c.ledger.SetName(c.play(100-i), name)
	}
	c.ledger.Start("=mode", 1, 0)
	c.stop()
	text := printed(t, dir, CSV)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	must(t, err)
	var names []string
	for _, row := range rows {
		if row[0] == "score" {
			names = append(names, row[slices.Index(rows[0], "name")])
		}
	}
	same(t, "names", names, []string{"'=A1", "'+1", "'-1", "'@A", "' =1", `A,"`, "A=1"})
	for _, line := range []string{"\nbooks,,coins,14,14,", "\nmode,'=mode,games,1,1,"} {
		same(t, "has "+line, strings.Contains(text, line), true)
	}
	same(t, "the name in JSON", audit(t, dir).Scores[0].Name, "=A1")
}

func TestExportReplay(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	game := c.play(42)
	var crash ledger.ID
	for range keptCrashes + 2 {
		crash = c.ledger.Crash("marathon", "boom", []byte("evidence"))
	}
	c.awaitSaved()
	for id, want := range map[ledger.ID][]byte{game: replayOf(42), crash: []byte("evidence")} {
		var out bytes.Buffer
		must(t, ExportReplay(&out, dir, id))
		same(t, "exported", out.Bytes(), want)
	}
	same(t, "crashes kept", len(audit(t, dir).Crashes), keptCrashes)
	if err := ExportReplay(io.Discard, dir, 99); err == nil || !strings.Contains(err.Error(), "no replay with id 99") {
		t.Errorf("an unknown id gave %v", err)
	}
}
