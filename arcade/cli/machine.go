package cli

import (
	"context"
	"errors"
	"os/signal"
	"syscall"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices"
	"bitfall/arcade/host"
	"bitfall/audio"
	"bitfall/render"
)

// machineOptions say how a cabinet is joined to this machine.
type machineOptions struct {
	windowed bool
	events   string
	// configDir and dataDir are where joystick mappings are read and seats remembered.
	configDir, dataDir string
	// begin may put the cabinet on another screen than attract.
	begin func(*arcade.Cabinet)
}

func stopSignals() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
}

// runMachine opens the display, the sound and the controls, and runs a cabinet on them until it is done.
// They all log to parts.Log.
func runMachine(ctx context.Context, options machineOptions, parts arcade.Parts) error {
	log := parts.Log
	service := host.NewService(log)
	defer service.Close()
	machine := arcade.Machine{Clock: host.NewClock(), Observers: []arcade.Observer{service}}
	if options.events != "" {
		events, err := host.OpenEventLog(options.events, log)
		if err != nil {
			return err
		}
		defer events.Close()
		machine.Observers = append(machine.Observers, events)
	}

	var window *render.Window
	err := service.AwaitMonitor(ctx, func() (err error) {
		window, err = render.Open(parts.Settings.Display, options.windowed, log)
		return err
	})
	if errors.Is(err, context.Canceled) {
		return nil
	} else if err != nil {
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

	parts.ControlsFault = controls.Warning
	parts.Health = append(parts.Health, window.Warnings, mixer.Warnings)
	cabinet = arcade.New(parts)
	options.begin(cabinet)
	machine.Devices, machine.Display, machine.Observers = controls, window, append(machine.Observers, mixer)
	return arcade.NewLoop(cabinet, machine).Run(ctx)
}
