package cli

import (
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/text"
)

// addJoining gives the operator the VENUE page, and a warning of what only the operator can mend.
func (v *venue) addJoining() {
	removed := []text.Message{text.New("joining.removed_warning")}
	unreadable := []text.Message{text.New("joining.unreadable")}
	v.parts.Venue = v.link
	v.parts.Warnings = append(v.parts.Warnings, func() []text.Message {
		switch s := v.link.Status(); {
		case s.State == status.Removed:
			return removed
		case s.Trouble == status.Unreadable:
			return unreadable
		}
		return nil
	})
}
