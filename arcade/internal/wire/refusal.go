package wire

import (
	"errors"
	"fmt"
)

// RefusalHeader holds the Reason of an answer that is a Refusal. The body is then its Detail.
const RefusalHeader = "Bitfall-Refusal"

// A Reason is why the hub refused a question.
type Reason string

// Only a question that met Busy or Unavailable is worth asking again unchanged.
const (
	NotAdmitted Reason = "not-admitted"
	Malformed   Reason = "malformed"
	TooLarge    Reason = "too-large"
	Unknown     Reason = "unknown" // the hub is of a release that lacks this question
	Denied      Reason = "denied"
	Busy        Reason = "busy"
	Unavailable Reason = "unavailable"
)

// A Refusal is the hub's no.
type Refusal struct {
	Reason Reason
	Detail string
}

func (r *Refusal) Error() string { return string(r.Reason) + ": " + r.Detail }

// Refuse returns a *Refusal.
func Refuse(reason Reason, format string, args ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, args...)}
}

// Refused reports whether err is a Refusal for this reason.
func Refused(err error, reason Reason) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Reason == reason
}
