package cli

import (
	"time"

	"bitfall/arcade"
	"bitfall/arcade/internal/clock"
	"bitfall/arcade/store"
)

// readClock is the cabinet's clock, for a command that only reads.
func (a *app) readClock() *clock.Clock { return clock.Open(a.source.DataDir, clock.ThisMachine()) }

// doubtOf words what is wrong with a clock, if anything.
func doubtOf(wall *clock.Clock, newestRecord time.Time) string {
	return wall.Check(newestRecord).Doubt.Message().String()
}

// clockDoubt is the doubt that a cabinet would start with. Books that cannot be read hold no record.
func (a *app) clockDoubt() string {
	wall, newest := a.readClock(), time.Time{}
	if books, err := store.Snapshot(a.source.DataDir, wall.Now); err == nil {
		newest = books.NewestRecord()
	}
	return doubtOf(wall, newest)
}

// auditedCabinet is what an audit needs besides the books, and the time at the cabinet.
func auditedCabinet(s arcade.CabinetSettings, wall *clock.Clock) (store.Cabinet, time.Time) {
	now := wall.Now()
	if s.TimeZone != nil {
		now = now.In(s.TimeZone)
	}
	doubt := func(newestRecord time.Time) string { return doubtOf(wall, newestRecord) }
	return store.Cabinet{Name: s.Name, DayStartsAt: s.DayStartsAt, DoubtClock: doubt}, now
}
