package cli

import "bitfall/arcade/internal/link/outbox"

// addOutbox sends the hub the cabinet's books, games and health.
func (v *venue) addOutbox() {
	reporter := &outbox.Reporter{Version: v.version}
	history := v.books.Outbox(func() bool { return v.link.Status().Member() })
	options := outbox.Options{Status: reporter.Status, Now: v.now, Log: v.log}
	v.features = append(v.features, outbox.New(history, options))
	v.options.observers = append(v.options.observers, reporter)
	v.parts.NoteWarnings = reporter.NoteWarnings
}
