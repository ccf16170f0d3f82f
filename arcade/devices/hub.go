// Package devices reads SDL's keyboards, joysticks and gamepads into an
// input.Panel, shakes the pads that can rumble, and keeps the file that says
// which joystick is whose. Call everything here on SDL's thread.
package devices

import (
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/input"
)

const subsystems = sdl.INIT_JOYSTICK | sdl.INIT_GAMECONTROLLER

// Options says where a Hub finds things. Every field may be left zero.
type Options struct {
	// ConfigDir is where gamecontrollerdb.txt is looked for.
	ConfigDir string
	// DataDir is where the seats are remembered.
	DataDir string
	// OnEvent gets every event that is not input. The event is valid only during the call.
	OnEvent func(sdl.Event)
	// Log is told of joysticks coming and going, and of faults. The default is slog's.
	Log *slog.Logger
	// Port says where a joystick is plugged in, given its device node, which a
	// virtual one lacks. The default asks sysfs.
	Port func(id sdl.JoystickID, node string) string
	// Millis is the clock that tells a stalled frame from a punctual one. The default is SDL's.
	Millis func() uint32
}

func (o Options) withDefaults() Options {
	if o.OnEvent == nil {
		o.OnEvent = func(sdl.Event) {}
	}
	if o.Log == nil {
		o.Log = slog.Default()
	}
	if o.Port == nil {
		o.Port = func(_ sdl.JoystickID, node string) string { return thisSystem().port(node) }
	}
	if o.Millis == nil {
		o.Millis = func() uint32 { return uint32(sdl.GetTicks64()) }
	}
	return o
}

// Hub owns the open joysticks and SDL's event queue.
type Hub struct {
	options   Options
	panel     *input.Panel
	joysticks []*joystick
	keys      keyboard
	seats     *seatFile
	nodes     *nodeWatch
	warning   string
}

// Open starts SDL's joystick support. The joysticks are found by the first Poll.
func Open(options Options) (*Hub, error) { return open(options, thisSystem()) }

func open(options Options, sys system) (*Hub, error) {
	// A cabinet's window is often not focused, and without this SDL drops its presses.
	sdl.SetHintWithPriority("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", sdl.HINT_OVERRIDE)
	// Left Alt is a panel's second button and Tab one of its spares.
	sdl.SetHint("SDL_ALLOW_ALT_TAB_WHILE_GRABBED", "0")
	if err := sdl.InitSubSystem(subsystems); err != nil {
		return nil, fmt.Errorf("cannot start SDL's joystick support: %w", err)
	}
	options = options.withDefaults()
	loadMappings(options.ConfigDir, options.Log)
	return &Hub{options: options, seats: openSeatFile(options.DataDir, options.Log), nodes: watchNodes(sys)}, nil
}

// Close releases the joysticks, and waits until the seats are saved.
func (h *Hub) Close() {
	if h.panel != nil {
		h.saveSeats()
	}
	h.seats.close()
	h.nodes.close()
	for _, j := range h.joysticks {
		j.close()
	}
	h.joysticks = nil
	sdl.QuitSubSystem(subsystems)
}

// Poll empties SDL's queue into the panel, which must be the same one each time.
// Call it once a frame, just before the frame's ticks. It allocates only when a
// joystick comes or goes.
func (h *Hub) Poll(panel *input.Panel) {
	began := h.options.Millis()
	first := h.panel == nil
	if first {
		h.panel = panel
		h.keys.start(began)
		panel.Remember(h.seats.loaded)
	}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		h.handle(event, began)
	}
	if first {
		h.attachNew() // SDL announced the joysticks long ago if it was already running
	}
	for _, j := range h.joysticks {
		j.justOpened = false
		j.watchParkedAxes(panel)
	}
	h.keys.polled(began)
	panel.Polled(began, h.options.Millis())
	h.saveSeats()
	if warning := h.nodes.warning(h.keys.console); warning != h.warning {
		if h.warning = warning; warning != "" {
			h.options.Log.Warn(warning)
		}
	}
}

func (h *Hub) saveSeats() {
	if memory, changed := h.panel.TakeMemory(); changed {
		h.seats.save(memory)
	}
}

func (h *Hub) handle(event sdl.Event, now uint32) {
	switch e := event.(type) {
	case *sdl.KeyboardEvent:
		h.keys.key(h.panel, e)
	case *sdl.JoyButtonEvent:
		h.panel.Button(input.DeviceID(e.Which), e.Button, e.State == sdl.PRESSED)
	case *sdl.JoyHatEvent:
		h.panel.Hat(input.DeviceID(e.Which), e.Hat, e.Value)
	case *sdl.JoyAxisEvent:
		if j := h.find(e.Which); j != nil && !j.justOpened {
			h.panel.Axis(input.DeviceID(e.Which), e.Axis, e.Value)
		}
	case *sdl.ControllerButtonEvent:
		h.panel.PadButton(input.DeviceID(e.Which), e.Button, e.State == sdl.PRESSED)
	case *sdl.ControllerAxisEvent:
		h.panel.PadAxis(input.DeviceID(e.Which), e.Axis, e.Value)
	case *sdl.JoyDeviceAddedEvent:
		// The event's index is stale if another joystick has gone since.
		h.attachNew()
	case *sdl.JoyDeviceRemovedEvent:
		h.detach(e.Which)
	case *sdl.ControllerDeviceEvent, *sdl.JoyBallEvent, *sdl.TextInputEvent, *sdl.TextEditingEvent:
	case *sdl.WindowEvent:
		h.keys.window(h.panel, e, now)
		h.options.OnEvent(event)
	default:
		h.options.OnEvent(event)
	}
}

// Rumble shakes the pad that a player is using, with a strength from 0 to 1. It
// does nothing if rumble is switched off or the pad has no motor.
func (h *Hub) Rumble(seat int, strength float64, duration time.Duration) {
	if h.panel == nil || duration < time.Millisecond { // to SDL, no duration means for ever
		return
	}
	id, ok := h.panel.Motor(seat)
	if j := h.find(sdl.JoystickID(id)); ok && j != nil {
		level := uint16(min(max(strength, 0), 1) * math.MaxUint16)
		// A pad that cannot shake just now plays on regardless.
		_ = j.stick.Rumble(level, level, uint32(duration.Milliseconds()))
	}
}

// Warning says, as of the last Poll, that input devices exist which cannot be
// read, and how to mend that. It is "" when all is well. The Hub logs it too.
func (h *Hub) Warning() string { return h.warning }
