package outputs

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"bitfall/arcade/durable"
	"bitfall/arcade/internal/model"
)

const (
	debtName    = "meters.json"
	debtVersion = 1
)

// debt is the steps that each slot's meter has yet to make.
type debt struct {
	Version int    `json:"version"`
	Steps   [2]int `json:"steps"`
}

// meters steps one meter at a time, so that both slots may share one, and a small supply drives one coil at most.
type meters struct {
	file string
	now  func() time.Time
	log  *slog.Logger
	// saved is what the file says is owed.
	owed, saved debt
	// The meter of slot is on, or else all rest, until a time.
	slot  int
	on    bool
	until time.Time
}

// openMeters takes a missing or damaged file for no debt.
func openMeters(dataDir string, now func() time.Time, log *slog.Logger) *meters {
	m := &meters{file: filepath.Join(dataDir, debtName), now: now, log: log}
	data, _ := os.ReadFile(m.file)
	if json.Unmarshal(data, &m.owed) != nil || m.owed.Version != debtVersion {
		m.owed = debt{Version: debtVersion}
	}
	m.saved = m.owed
	return m
}

func meterOf(slot int) model.Output { return model.CoinMeter1 + model.Output(slot) }

// owe adds steps. A meter that is not wired is owed none.
func (m *meters) owe(steps [model.Outputs]int, isWired func(model.Output) bool) {
	for slot := range m.owed.Steps {
		m.owed.Steps[slot] += steps[meterOf(slot)]
		if !isWired(meterOf(slot)) {
			m.owed.Steps[slot] = 0
		}
	}
}

func (m *meters) pulseLeft() time.Duration {
	if !m.on {
		return 0
	}
	return m.until.Sub(m.now())
}

// advance begins or ends a pulse if it is time, and returns how long the pulse or the rest has to go.
// Each is timed from when the device took the change, so a slow one never gets less.
func (m *meters) advance(pulse time.Duration, set func(model.Output, bool) bool) time.Duration {
	if left := m.until.Sub(m.now()); left > 0 {
		return left
	}
	ended := m.on
	for slot := range m.owed.Steps {
		set(meterOf(slot), false)
	}
	m.on = !ended && m.beginPulse(set)
	// A lone coin is stepped at once, and costs no write. Nothing is written while a coil is on.
	if !m.on {
		m.save()
	}
	if !m.on && !ended {
		return 0
	}
	m.until = m.now().Add(pulse)
	return pulse
}

// beginPulse gives the slots turns.
func (m *meters) beginPulse(set func(model.Output, bool) bool) bool {
	for range m.owed.Steps {
		m.slot = (m.slot + 1) % len(m.owed.Steps)
		if m.owed.Steps[m.slot] <= 0 {
			continue
		}
		if set(meterOf(m.slot), true) {
			m.owed.Steps[m.slot]--
			return true
		}
		set(meterOf(m.slot), false)
	}
	return false
}

// save tries each figure once, as a failing disk has its own warning.
func (m *meters) save() {
	if m.owed == m.saved {
		return
	}
	m.saved = m.owed
	data, err := json.Marshal(m.owed)
	if err == nil {
		err = durable.WriteFile(m.file, append(data, '\n'), 0o644)
	}
	if err != nil {
		m.log.Warn("cannot save the steps that the coin meters are owed", "error", err)
	}
}
