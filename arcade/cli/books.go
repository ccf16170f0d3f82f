package cli

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/clock"
	"bitfall/arcade/internal/schedule"
	"bitfall/arcade/store"
)

// readClock is the cabinet's clock, for a command that only reads.
func (a *app) readClock() *clock.Clock { return clock.Open(a.source.DataDir, clock.ThisMachine()) }

// auditedCabinet is what an audit needs besides the books, and the time at the cabinet.
func auditedCabinet(s arcade.CabinetSettings, wall *clock.Clock) (store.Cabinet, time.Time) {
	now := wall.Now()
	if s.TimeZone != nil {
		now = now.In(s.TimeZone)
	}
	doubt := func(newestRecord time.Time) string {
		if doubt := wall.Check(newestRecord).Doubt; doubt != schedule.NoDoubt {
			return doubt.Message().String()
		}
		return ""
	}
	return store.Cabinet{Name: s.Name, DayStartsAt: s.DayStartsAt, DoubtClock: doubt}, now
}
