package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices"
	"bitfall/arcade/host"
	"bitfall/arcade/internal/outputs"
	"bitfall/audio"
	"bitfall/render"
)

// machineOptions say how a cabinet is joined to this machine.
type machineOptions struct {
	windowed bool
	// events and outputs may be nil.
	events  *host.EventLog
	outputs *outputs.Driver
	// observers also see every tick.
	observers []arcade.Observer
	// configDir and dataDir are where joystick mappings are read and seats remembered.
	configDir, dataDir string
	// begin may put the cabinet on another screen than attract.
	begin func(*arcade.Cabinet)
}

func stopSignals() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
}

// errRestart asks the packaged service to start the cabinet again. It is no fault, and is not printed.
var errRestart = errors.New("stopped by a signal")

// restartIfSignalled lets the service tell a stray kill from someone leaving the game, which both end well.
func restartIfSignalled(stopped context.Context, err error) error {
	if err == nil && stopped.Err() != nil && os.Getenv("BITFALL_RESTART_ON_SIGNAL") == "1" {
		return errRestart
	}
	return err
}

// openWindow fails for want of a monitor only where somebody is there to read why.
func openWindow(
	service *host.Service, settings arcade.DisplaySettings, windowed bool, log *slog.Logger,
) (*render.Window, error) {
	if !service.Unattended() {
		return render.Open(settings, windowed, log)
	}
	window := render.OpenOrWait(settings, windowed, log)
	service.Follow(window)
	return window, nil
}

// runMachine opens the display, the sound and the controls, and runs a cabinet on them until it is done.
// They all log to parts.Log.
func runMachine(ctx context.Context, options machineOptions, parts arcade.Parts) error {
	log := parts.Log
	service := host.NewService(log)
	defer service.Close()
	machine := arcade.Machine{Clock: host.NewClock(), Observers: []arcade.Observer{service}}
	machine.Observers = append(machine.Observers, options.observers...)
	if options.events != nil {
		machine.Observers = append(machine.Observers, options.events)
	}
	if options.outputs != nil {
		machine.Observers = append(machine.Observers, options.outputs)
	}

	window, err := openWindow(service, parts.Settings.Display, options.windowed, log)
	if err != nil {
		return err
	}
	defer window.Close()
	mixer := audio.Open(parts.Settings, log)
	defer mixer.Close()

	var cabinet *arcade.Cabinet
	onEvent := func(event sdl.Event) {
		if event.GetType() == sdl.QUIT {
			cabinet.RequestExit()
		}
		window.HandleEvent(event)
		mixer.HandleEvent(event)
	}
	controls, err := devices.Open(devices.Options{
		ConfigDir: options.configDir, DataDir: options.dataDir, Log: log, OnEvent: onEvent,
	})
	if err != nil {
		return err
	}
	defer controls.Close()

	parts.Warnings = append(parts.Warnings, window.Faults, window.ThemeWarnings, mixer.Messages)
	parts.Sound = mixer
	parts.Vertical = window.Vertical
	parts.Notice = controls.Fault
	cabinet = arcade.New(parts)
	options.begin(cabinet)
	machine.Devices, machine.Display, machine.Observers = controls, window, append(machine.Observers, mixer)
	return restartIfSignalled(ctx, arcade.NewLoop(cabinet, machine).Run(ctx))
}
