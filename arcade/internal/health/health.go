// Package health gathers what is wrong with the machine, for the operator and, where it must, for players.
package health

import (
	"log/slog"

	"bitfall/arcade/engine"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/till"
	"bitfall/arcade/text"
)

// Source reports a part's faults. It must not block.
type Source func() []text.Message

// Health asks its sources once a second, and during a game only for a listener, after news.
type Health struct {
	Log *slog.Logger
	// Warnings are for the operator. Notice is for players too, and may be nil.
	Warnings []Source
	Notice   func() text.Message
	// Listener is told the warnings whenever they are gathered, and must not keep the slice. It may be nil.
	Listener func([]text.Message)

	config   []text.Message
	lastGood bool
	stuck    [model.Seats]bool
	// advice is for someone at a panel with no Start, and stands for adviceLeft more ticks.
	advice     text.Message
	adviceLeft int

	warnings []text.Message
	notice   text.Message
	stale    bool
	shown    text.Line
}

// NoteSettings takes what is wrong with the config.
func (h *Health) NoteSettings(update model.SettingsUpdate) {
	h.config, h.lastGood, h.stale = update.Warnings, update.LastGood, true
	if len(h.config) == 0 {
		h.config = Verbatim(update.Problems...)
	}
}

// Verbatim makes messages of faults that come already worded, leaving out the empty ones.
func Verbatim(faults ...string) (messages []text.Message) {
	for _, fault := range faults {
		if fault != "" {
			messages = append(messages, text.Verbatim(fault))
		}
	}
	return messages
}

// WatchCoins notices a coin switch that sticks or comes free.
func (h *Health) WatchCoins(in *input.Frame) {
	for seat := range model.AllSeats {
		stuck := in.Seats[seat].CoinStuck
		if stuck == h.stuck[seat] {
			continue
		}
		h.stuck[seat], h.stale = stuck, true
		if stuck {
			h.Log.Warn("coin switch is stuck closed; check the coin mechanism", "slot", int(till.SlotAt(seat)))
		}
	}
}

// Show adds the machine's faults to the attract show.
func (h *Health) Show(v *model.View) {
	if !v.Screen.Attract() {
		if h.stale && h.Listener != nil {
			h.gather()
		}
		return
	}
	if h.stale || v.Tick%engine.TicksPerSecond == 1 {
		h.gather()
	}
	v.Notice, v.Flagged = h.shown.Say(v.Language, h.notice.ID, h.notice.Args...), len(h.warnings) > 0
}

// Current asks every source now, for the operator menu.
func (h *Health) Current() []text.Message {
	h.gather()
	return h.warnings
}

func (h *Health) gather() {
	h.stale, h.notice = false, text.Message{}
	h.warnings = append(h.warnings[:0], h.config...)
	if h.lastGood {
		h.notice = text.New("health.last_good")
	}
	for seat := range model.AllSeats {
		if h.stuck[seat] {
			slot := text.Digits("slot", int(till.SlotAt(seat)))
			h.notice = text.New("health.slot_stuck", slot)
			h.warnings = append(h.warnings, text.New("health.check_slot", slot))
		}
	}
	if !h.advice.IsZero() {
		h.notice = h.advice
	}
	if h.Notice != nil {
		if notice := h.Notice(); !notice.IsZero() {
			h.notice, h.warnings = notice, append(h.warnings, notice)
		}
	}
	for _, source := range h.Warnings {
		h.warnings = append(h.warnings, source()...)
	}
	if h.Listener != nil {
		h.Listener(h.warnings)
	}
}
