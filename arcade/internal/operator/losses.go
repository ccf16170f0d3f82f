package operator

import (
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/ledger"
)

// lossEntries offers to acknowledge damage to the stored data, while there is any.
func lossEntries(books *ledger.Ledger, settings editor) []menu.Entry {
	if len(books.Losses()) == 0 {
		return nil
	}
	return []menu.Entry{menu.Confirmed("storage.acknowledge", "storage.acknowledge_help", func() {
		books.AcknowledgeLosses()
		// Any edit, even of nothing, tells the keeper that its own warnings of damage have been seen.
		settings.Edit(func(*model.Settings) {})
	})}
}
