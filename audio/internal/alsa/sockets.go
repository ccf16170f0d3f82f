package alsa

// #include <alsa/asoundlib.h>
import "C"

import (
	"slices"
	"strings"
	"unsafe"
)

// Socket is what a card knows of one of its outputs.
type Socket int

// A socket is Unknown where there is no sensor, as on most USB cards and a Raspberry Pi's headphone jack.
const (
	Unknown Socket = iota
	Empty
	Plugged
)

// Sockets is what is plugged into a card.
type Sockets struct {
	// Analog sums up the jacks for speakers and headphones.
	Analog Socket
	// Monitors are the HDMI and DisplayPort outputs, in order of device.
	Monitors []Monitor
}

// Monitor is Plugged only if it can play sound.
type Monitor struct {
	Device int
	Socket Socket
}

// ReadSockets takes a card's number or ID. It knows nothing of a card that cannot be asked.
func ReadSockets(card string) Sockets {
	name := C.CString("hw:" + card)
	defer C.free(unsafe.Pointer(name))
	var controls *C.snd_hctl_t
	//nolint:gocritic // It objects to the code that cgo writes for a pointer argument.
	if C.snd_hctl_open(&controls, name, 0) < 0 {
		return Sockets{}
	}
	defer C.snd_hctl_close(controls)
	if C.snd_hctl_load(controls) < 0 {
		return Sockets{}
	}
	var found Sockets
	var jacks []Socket
	for control := C.snd_hctl_first_elem(controls); control != nil; control = C.snd_hctl_elem_next(control) {
		switch name := C.GoString(C.snd_hctl_elem_get_name(control)); {
		case name == "ELD":
			found.Monitors = append(found.Monitors, Monitor{int(C.snd_hctl_elem_get_device(control)), read(control, monitor)})
		case !isOutputJack(name):
		case strings.HasSuffix(name, "Phantom Jack"): // It has no sensor, and always says yes.
			jacks = append(jacks, Unknown)
		default:
			jacks = append(jacks, read(control, jack))
		}
	}
	slices.SortFunc(found.Monitors, func(a, b Monitor) int { return a.Device - b.Device })
	switch {
	case slices.Contains(jacks, Plugged):
		found.Analog = Plugged
	case len(jacks) > 0 && !slices.Contains(jacks, Unknown):
		found.Analog = Empty
	}
	return found
}

func isOutputJack(name string) bool {
	isKind := func(kind string) bool { return strings.Contains(name, kind) }
	return strings.HasSuffix(name, " Jack") && slices.ContainsFunc([]string{"Headphone", "Line Out", "Speaker"}, isKind)
}

func read(control *C.snd_hctl_elem_t, isPlugged func(*C.snd_ctl_elem_value_t) bool) Socket {
	value := (*C.snd_ctl_elem_value_t)(C.calloc(1, C.snd_ctl_elem_value_sizeof()))
	defer C.free(unsafe.Pointer(value))
	switch {
	case C.snd_hctl_elem_read(control, value) < 0:
		return Unknown
	case isPlugged(value):
		return Plugged
	}
	return Empty
}

func jack(value *C.snd_ctl_elem_value_t) bool { return C.snd_ctl_elem_value_get_boolean(value, 0) != 0 }

// monitor reads an ELD, a monitor's account of its sound. That is all zeros if there is none.
func monitor(value *C.snd_ctl_elem_value_t) bool {
	const formatCountAt, formatCountShift = 5, 4
	return C.snd_ctl_elem_value_get_byte(value, formatCountAt)>>formatCountShift > 0
}
