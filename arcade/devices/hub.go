// Package devices reads SDL's keyboards, joysticks and gamepads into an
// input.Panel, shakes the pads that can rumble, and keeps the file that says
// which joystick is whose. Call everything here on SDL's thread.
package devices

import (
	"fmt"
	"log/slog"
	"math"
	"slices"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/input"
	"bitfall/arcade/text"
)

const subsystems = sdl.INIT_JOYSTICK | sdl.INIT_GAMECONTROLLER

// autoUpdateHint, while "1", makes SDL read joysticks and probe new ones on the thread that pumps events.
const autoUpdateHint = "SDL_AUTO_UPDATE_JOYSTICKS"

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
	// virtual one lacks. The default asks sysfs. It is called on the thread that opens joysticks.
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
	options Options
	panel   *input.Panel
	reader  *reader
	// askedAt is when the reader's latest round began.
	askedAt uint32
	// unplugged holds joysticks that the reader has yet to be given to close.
	joysticks, unplugged []*joystick
	keys                 keyboard
	// console is set when SDL reads the keyboard's device node itself, with no desktop between.
	console bool
	seats   *seatFile
	nodes   *nodeWatch
	// unreadable is the device that fault and warning are about.
	unreadable string
	fault      text.Message
	warning    string
}

// Open starts SDL's joystick support. The joysticks are found by the first Poll.
func Open(options Options) (*Hub, error) { return open(options, thisSystem()) }

func open(options Options, sys system) (*Hub, error) {
	// A cabinet's window is often not focused, and without this SDL drops its presses.
	sdl.SetHintWithPriority("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", sdl.HINT_OVERRIDE)
	// Left Alt is a panel's second button and Tab one of its spares.
	sdl.SetHint("SDL_ALLOW_ALT_TAB_WHILE_GRABBED", "0")
	sdl.SetHintWithPriority(autoUpdateHint, "0", sdl.HINT_OVERRIDE)
	if err := sdl.InitSubSystem(subsystems); err != nil {
		return nil, fmt.Errorf("cannot start SDL's joystick support: %w", err)
	}
	options = options.withDefaults()
	loadMappings(options.ConfigDir, options.Log)
	return &Hub{
		options: options, reader: startReader(options.Port),
		seats: openSeatFile(options.DataDir, options.Log), nodes: watchNodes(sys),
	}, nil
}

// Close releases the joysticks, and waits until the seats are saved.
func (h *Hub) Close() {
	if h.reader == nil {
		return
	}
	if h.panel != nil {
		h.saveSeats()
	}
	h.seats.close()
	h.nodes.close()
	h.reader.stop()
	for _, j := range slices.Concat(h.joysticks, h.unplugged) {
		j.close()
	}
	h.reader, h.joysticks, h.unplugged = nil, nil, nil
	sdl.SetHintWithPriority(autoUpdateHint, "1", sdl.HINT_OVERRIDE)
	sdl.QuitSubSystem(subsystems)
}

// Poll empties SDL's queue into the panel, which must be the same one each time.
// Call it once a frame, just before the frame's ticks. Only the first call waits for a slow
// joystick to open. It allocates only when a joystick comes or goes.
func (h *Hub) Poll(panel *input.Panel) {
	began := h.options.Millis()
	first, console := h.panel == nil, onConsole()
	if first {
		h.panel = panel
		panel.Remember(h.seats.loaded)
	}
	if first || console != h.console {
		h.console = console
		h.keys.settle(began)
		h.readLayout()
	}
	h.readJoysticks(began, first)
	// On the console the pump shares SDL's udev queue with the reader. It would race
	// with it, and open the next new device here.
	if !h.reader.busy || !console {
		for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
			h.handle(event, began)
		}
		h.keys.polled(began)
	}
	if !h.reader.busy {
		h.attachOpened()
		for _, j := range h.joysticks {
			j.watchParkedAxes(panel)
		}
	}
	// Coin pulses that wait for a slow round arrive together, and must not be taken for bounce.
	panel.Polled(h.askedAt, h.options.Millis())
	h.saveSeats()
	h.updateFault()
}

// readJoysticks starts a round of the reader's, unless the last is still to be collected.
func (h *Hub) readJoysticks(now uint32, patient bool) {
	if h.reader.busy {
		h.reader.check()
		return
	}
	h.askedAt = now
	h.reader.toClose, h.unplugged = h.unplugged, nil
	h.reader.ask()
	if patient {
		h.reader.await()
	} else {
		h.reader.awaitBriefly(h.options.Millis)
	}
}

func (h *Hub) readLayout() {
	if h.console {
		h.panel.SetKeyboardLayout(readConsoleLayout())
	} else {
		h.panel.SetKeyboardLayout(desktopLayout())
	}
}

func (h *Hub) updateFault() {
	name := h.nodes.unreadable(h.console)
	if name == h.unreadable {
		return
	}
	h.unreadable, h.fault = name, unreadableWarning(name)
	h.warning = h.fault.String()
	if h.warning != "" {
		h.options.Log.Warn(h.warning)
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
		h.panel.Axis(input.DeviceID(e.Which), e.Axis, e.Value)
	case *sdl.ControllerButtonEvent:
		h.panel.PadButton(input.DeviceID(e.Which), e.Button, e.State == sdl.PRESSED)
	case *sdl.ControllerAxisEvent:
		h.panel.PadAxis(input.DeviceID(e.Which), e.Axis, e.Value)
	case *sdl.JoyDeviceRemovedEvent:
		h.detach(e.Which)
	case *sdl.JoyDeviceAddedEvent, *sdl.ControllerDeviceEvent, *sdl.JoyBallEvent:
	case *sdl.TextInputEvent, *sdl.TextEditingEvent:
	case *sdl.WindowEvent:
		h.keys.window(h.panel, e, now)
		h.options.OnEvent(event)
	default:
		if event.GetType() == sdl.KEYMAPCHANGED {
			h.readLayout()
		}
		h.options.OnEvent(event)
	}
}

// Rumble shakes the pad that a player is using, with a strength from 0 to 1. It
// does nothing if rumble is switched off or the pad has no motor.
func (h *Hub) Rumble(seat int, strength float64, duration time.Duration) {
	// To SDL, no duration means for ever.
	if h.panel == nil || h.reader == nil || h.reader.busy || duration < time.Millisecond {
		return
	}
	id, ok := h.panel.Motor(seat)
	if j := h.find(sdl.JoystickID(id)); ok && j != nil {
		level := uint16(min(max(strength, 0), 1) * math.MaxUint16)
		// A pad that cannot shake just now plays on regardless.
		_ = j.stick.Rumble(level, level, uint32(duration.Milliseconds()))
	}
}

// Fault says, as of the last Poll, that input devices exist which cannot be read,
// and how to mend that. It is the zero Message when all is well. The Hub logs it too.
func (h *Hub) Fault() text.Message { return h.fault }

// Warning is Fault in English.
func (h *Hub) Warning() string { return h.warning }
