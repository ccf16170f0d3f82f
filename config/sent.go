package config

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"bitfall/arcade"
	"bitfall/config/lenient"
)

// sentFile stands for the file's name in what is said about sent settings.
const sentFile = "settings"

// Sent is settings that the operator has sent from elsewhere.
type Sent struct {
	// ID tells one sending from another. The last that was taken is never taken again.
	ID   string
	TOML string
	// Age is how long ago they were sent. The sender's clock and the cabinet's need not agree.
	Age time.Duration
}

// Take checks settings, and stores them all as the menu's edits, or none. It returns once they are on the disk.
// A refusal is an *Error. After any other error they may or may not have been taken.
func (k *Keeper) Take(ctx context.Context, sent Sent) error {
	var refusal *Error
	err := k.onWorker(ctx, func(w *worker) {
		refusal = w.state.take(sent, time.Now())
		w.publish(refusal == nil, 0)
	})
	if err == nil && refusal != nil {
		return refusal
	}
	return err
}

// TookAll says that nothing sent is still on its way. From now on the menu's changes are noted, so that Take can
// refuse older settings that would undo one.
func (k *Keeper) TookAll(ctx context.Context) error {
	return k.onWorker(ctx, func(w *worker) {
		w.state.receipt.Version, w.state.receipt.Changed = max(w.state.receipt.Version, receiptVersion), nil
		w.save()
	})
}

func (k *Keeper) onWorker(ctx context.Context, job func(*worker)) error {
	done := make(chan struct{})
	select {
	case k.jobs <- func(w *worker) { job(w); close(done) }:
	case <-k.stopped:
		return errors.New("the settings are no longer kept")
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *running) take(sent Sent, now time.Time) *Error {
	if sent.ID == r.receipt.Taken {
		return nil
	}
	doc := lenient.Parse([]byte(sent.TOML))
	values, bad := r.readSent(doc)
	if bad == nil {
		bad = r.undoes(values, now.Add(-sent.Age))
	}
	if bad != nil {
		return newError(sentFile, doc, bad)
	}
	if err := r.keepSent(sent.ID, values); err != nil {
		return fileError(sentFile, "the cabinet cannot store them: "+reason(err), "mend that, and send them again")
	}
	r.log.Info("settings from the hub were taken", "keys", slices.Sorted(maps.Keys(values)))
	return nil
}

// readSent tries a document on a copy of the settings, and returns the value that it gives each key.
func (r *running) readSent(doc *lenient.Document) (map[string]string, problems) {
	if len(doc.Problems) > 0 {
		return nil, doc.Problems
	}
	c := r.trial(r.good, r.edits.editsFile)
	clear(c.lines)
	read := reader{Config: c, inFile: true}
	read.readSettings(doc.Root)
	read.readSentModes(doc.Root.Get("modes"))
	if curves := doc.Root.Get("gravity"); curves != nil {
		read.report(refuse(curves, "a curve cannot be sent", "send a mode's gravity_points, or edit "+FileName))
	}
	values, fields := map[string]string{}, editable(c.Settings, c.dir)
	for _, key := range slices.Sorted(maps.Keys(c.lines)) {
		if why := keptFromSenders(key, c.Settings); why != "" {
			read.report(problems{{Line: c.lines[key], Key: key, Cause: why, Fix: "set it at the cabinet"}})
		}
		values[key] = fields[key].toml()
	}
	if read.found == nil {
		read.report(checkControls(c.Settings, nil))
	}
	if read.found == nil && len(values) == 0 {
		read.report(problems{{Cause: "no key is set", Fix: "write one, such as audio.volume = 60"}})
	}
	return values, read.found
}

// readSentModes reads the keys of a mode that the menu can set too. Its rules are the file's alone.
func (r *reader) readSentModes(group *lenient.Node) {
	for _, n := range r.definitions(group, "mode") {
		i, bad := lookUp(&lenient.Node{Text: definedName(n), Line: n.Line, Path: n.Path}, "mode",
			modeNames(r.Settings.Modes))
		if r.report(bad); bad != nil {
			continue
		}
		mode := &r.Settings.Modes[i]
		t := table{
			path: "modes." + mode.Name,
			keys: append(gravityKeys(mode, r.Settings.Curves), key{name: "credits", field: modeCredits(mode)}),
		}
		foreign := slices.IndexFunc(n.Items, func(m *lenient.Node) bool { return indexFolded(t.memberNames(), m.Key) < 0 })
		if foreign >= 0 {
			r.report(refuse(n.Items[foreign], "this key of a mode cannot be sent", "use "+oneOf(t.memberNames())))
		} else {
			r.readTable(t, n)
		}
	}
}

// keptFromSenders says why only someone at the cabinet may set a key, or is "". A table that it does not know is kept.
func keptFromSenders(key string, s *arcade.Settings) string {
	group, _, _ := strings.Cut(key, ".")
	switch {
	case key == "cabinet.pin", key == "cabinet.operator_chord", key == "cabinet.exit_after_idle_seconds",
		key == "display.fullscreen", key == "display.monitor", key == "display.renderer",
		group == "controls" && key != "controls.rumble":
		return "this cannot be sent, since a mistake could lock the operator out"
	case key == "display.theme" && s.Display.Theme.Dir != "":
		return "only a built-in theme can be sent: " + oneOf(arcade.BuiltInThemes())
	case key == "audio.device",
		!slices.Contains([]string{"cabinet", "coins", "timers", "attract", "display", "audio", "controls", "modes"}, group):
		return "this cannot be sent, since it belongs to one machine's devices"
	default:
		return ""
	}
}

func (f field) toml() string {
	if f.tableLiteral != nil {
		return f.tableLiteral()
	}
	return f.literal()
}

// undoes finds the keys that the menu has given another value since the settings were sent.
func (r *running) undoes(values map[string]string, sentAt time.Time) (bad problems) {
	fields := editable(r.config.Settings, r.config.dir)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if now := fields[key].toml(); r.receipt.Changed[key].After(sentAt) && now != values[key] {
			bad = append(bad, lenient.Problem{
				Key: key, Cause: fmt.Sprintf("it was set to %s at the cabinet after these were sent", now),
				Fix: "send them again to replace that",
			})
		}
	}
	return bad
}

// keepSent first notes what it is about to do, so that after a power cut the receipt can tell whether it was done.
func (r *running) keepSent(id string, values map[string]string) error {
	if r.source.DataDir == "" || r.edits.untouchable() || r.receipt.Version > receiptVersion {
		return errors.New("its stored settings are unreadable, or from a newer Bitfall")
	}
	r.receipt.Version, r.receipt.Taking = receiptVersion, &taking{ID: id, Values: values}
	edits, config := r.edits.editsFile, r.config
	edits.Edits = slices.Clone(edits.Edits)
	err := r.receipt.save()
	if err == nil {
		r.record(values)
		err = r.edits.save()
	}
	r.receipt.Taking = nil
	if err != nil {
		r.edits.editsFile, r.config = edits, config
		return err
	}
	r.receipt.Taken = id
	r.save()
	return nil
}
