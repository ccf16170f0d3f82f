package devices

import (
	"log/slog"

	"bitfall/arcade/input"
)

// Report is what Survey finds.
type Report struct {
	// Joysticks gives each one's name, GUID, port and seat, and whether SDL has a mapping for it.
	Joysticks []input.DeviceStatus
}

// Survey lists the joysticks as the cabinet would seat them.
// It writes nothing, and logs only to a Log it is given.
func Survey(options Options, settings input.Settings) (Report, error) {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	hub, err := Open(options)
	if err != nil {
		return Report{}, err
	}
	defer hub.Close()
	hub.seats.close()
	panel := input.NewPanel(settings)
	hub.Poll(panel)
	return Report{Joysticks: panel.Snapshot()[1:]}, nil
}
