package arcade_test

import (
	"slices"
	"testing"

	"bitfall/arcade/ledger"
)

func TestALossIsAcknowledgedOnlyOnPurpose(t *testing.T) {
	r := newRig(t)
	r.ledger.NoteLoss(ledger.BooksRestarted)
	r.tap(keyTest)
	r.menu("ACKNOWLEDGE LOSS", "BACK")
	if len(r.ledger.Losses()) != 1 {
		t.Fatal("backing out acknowledged the loss")
	}
	r.menu("ACKNOWLEDGE LOSS", "YES")
	if len(r.ledger.Losses()) != 0 || r.keeper.kept == nil || slices.Contains(r.view.Menu.Keys, "storage.acknowledge") {
		t.Errorf("losses %v, keeper told %v, entries %q", r.ledger.Losses(), r.keeper.kept != nil, r.view.Menu.Keys)
	}
}
