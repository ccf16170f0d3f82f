package store

import "testing"

func TestASnapshotHasARunningCabinetsScoresAndSavesNothing(t *testing.T) {
	dir := t.TempDir()
	c := start(t, dir)
	c.play(500)
	c.awaitSaved()

	snapshot, err := Snapshot(dir, noon)
	must(t, err)
	same(t, "scores", len(snapshot.Top(marathon())), 1)
	same(t, "points", snapshot.Top(marathon())[0].Points, 500)

	snapshot.ClearScores()
	c.stop()
	same(t, "scores after a snapshot's were cleared", len(audit(t, dir).Scores), 1)
}
