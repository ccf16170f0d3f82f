package devices

import (
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/input"
)

// joystick is an open SDL joystick.
type joystick struct {
	id    sdl.JoystickID
	name  string
	stick *sdl.Joystick
	pad   *sdl.GameController // nil when SDL has no mapping
	// justOpened is set while the queue may hold motion older than the state that it was opened with.
	justOpened bool
	// parked lists the axes that were at one end when it was opened, and have not moved.
	parked []int
}

func (h *Hub) find(id sdl.JoystickID) *joystick {
	for _, j := range h.joysticks {
		if j.id == id {
			return j
		}
	}
	return nil
}

// attachNew opens every joystick that is not open yet, in SDL's order.
func (h *Hub) attachNew() {
	known := len(h.joysticks)
	for index := range sdl.NumJoysticks() {
		if h.find(sdl.JoystickGetDeviceInstanceID(index)) != nil {
			continue
		}
		stick := sdl.JoystickOpen(index)
		if stick == nil {
			h.options.Log.Warn("cannot open a joystick", "name", sdl.JoystickNameForIndex(index), "error", sdl.GetError())
			continue
		}
		j := &joystick{id: stick.InstanceID(), name: strings.Join(strings.Fields(stick.Name()), " "), stick: stick, justOpened: true}
		if sdl.IsGameController(index) {
			j.pad = sdl.GameControllerOpen(index)
		}
		h.joysticks = append(h.joysticks, j)
	}
	if len(h.joysticks) == known {
		return
	}
	// A joystick has no state until its first update, and what is held already must be known.
	sdl.JoystickUpdate()
	for _, j := range h.joysticks[known:] {
		found := j.describe()
		found.Port = h.options.Port(j.id, deviceNode(j.id))
		h.panel.Attach(input.DeviceID(j.id), found)
		h.options.Log.Info("joystick plugged in", "name", j.name, "guid", found.GUID, "port", found.Port, "gamepad", found.Gamepad)
	}
}

func (h *Hub) detach(id sdl.JoystickID) {
	j := h.find(id)
	if j == nil {
		return
	}
	h.panel.Detach(input.DeviceID(id))
	h.joysticks = slices.DeleteFunc(h.joysticks, func(other *joystick) bool { return other == j })
	j.close()
	h.options.Log.Info("joystick unplugged", "name", j.name)
}

func (j *joystick) close() {
	if j.pad != nil {
		j.pad.Close()
	}
	j.stick.Close()
}

func (j *joystick) describe() input.Device {
	found := input.Device{
		Identity: input.Identity{Name: j.name, GUID: guid(j.id)},
		Gamepad:  j.pad != nil,
		Motor:    j.stick.HasRumble(),
	}
	for i := range j.stick.NumButtons() {
		found.Buttons = append(found.Buttons, j.stick.Button(i) == sdl.PRESSED)
	}
	for i := range j.stick.NumHats() {
		found.Hats = append(found.Hats, j.stick.Hat(i))
	}
	for i := range j.stick.NumAxes() {
		found.Axes = append(found.Axes, j.stick.Axis(i))
		if atEnd(found.Axes[i]) {
			j.parked = append(j.parked, i)
		}
	}
	if j.pad != nil {
		found.PadButtons, found.PadAxes = j.padState()
	}
	return found
}

func (j *joystick) padState() (buttons [input.PadButtons]bool, axes [input.PadAxes]int16) {
	for i := range buttons {
		buttons[i] = j.pad.Button(sdl.GameControllerButton(i)) == sdl.PRESSED
	}
	for i := range axes {
		axes[i] = j.pad.Axis(sdl.GameControllerAxis(i))
	}
	return buttons, axes
}

func atEnd(value int16) bool { return value <= -32767 || value == 32767 }

// watchParkedAxes reports a stick that was held when it was opened and has been
// let go. SDL takes that jump for a correction of its first reading, and sends no event.
func (j *joystick) watchParkedAxes(panel *input.Panel) {
	id, before := input.DeviceID(j.id), len(j.parked)
	j.parked = slices.DeleteFunc(j.parked, func(axis int) bool {
		value := j.stick.Axis(axis)
		if !atEnd(value) {
			panel.Axis(id, uint8(axis), value)
		}
		return !atEnd(value)
	})
	if len(j.parked) == before || j.pad == nil {
		return
	}
	buttons, axes := j.padState()
	for i, down := range buttons {
		panel.PadButton(id, uint8(i), down)
	}
	for i, value := range axes {
		panel.PadAxis(id, uint8(i), value)
	}
}
