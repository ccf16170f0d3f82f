package schedule

import (
	"time"

	"bitfall/arcade/text"
)

// Clock is the clock that the ledger reads, as the operator can set it. No method may block.
type Clock interface {
	// Check says how far the clock can be believed, given when the newest record was made.
	Check(newestRecord time.Time) ClockState
	// Set corrects the clock, and Reset takes the correction away.
	Set(now time.Time)
	Reset()
	// Countries lists the time zones, by the countries' names. It is empty until they have been read.
	Countries() []Country
}

// ClockState is what is known of a clock.
type ClockState struct {
	Doubt Doubt
	// Corrected says that it differs from the machine's, and Networked that the network has set the machine's.
	Corrected, Networked bool
}

// Country is a country's time zones, the most populous first where that is clear.
type Country struct {
	Name  string
	Zones []Zone
}

// Zone is a time zone. Where says which part of its country uses it, if not all does.
type Zone struct {
	Location *time.Location
	Where    string
}

// Doubt is a reason not to believe a clock.
type Doubt uint8

// The doubts.
const (
	NoDoubt Doubt = iota
	// Impossible is a date before the program was built, or a lifetime after.
	Impossible
	// WentBack is a clock that has read earlier than the newest record, and has not been set since.
	WentBack
	// CorrectionLost is a clock whose stored correction was damaged.
	CorrectionLost
	// Unset is the clock of a machine that keeps no time while it is off.
	Unset
)

// slack is how far a clock may be put back, as a time server does, without doubt.
const slack = 5 * time.Minute

// Behind reports whether now is too early to follow a record.
func Behind(now, newestRecord time.Time) bool { return now.Add(slack).Before(newestRecord) }

// Message says what is wrong and what to do. It is zero for NoDoubt.
func (d Doubt) Message() text.Message {
	switch d {
	case Impossible:
		return text.New("clock.doubt.impossible")
	case WentBack:
		return text.New("clock.doubt.went_back")
	case CorrectionLost:
		return text.New("clock.doubt.lost")
	case Unset:
		return text.New("clock.doubt.unset")
	default:
		return text.Message{}
	}
}
