package devices

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/input"
)

// joystick is an open SDL joystick.
type joystick struct {
	id    sdl.JoystickID
	stick *sdl.Joystick
	pad   *sdl.GameController // nil when SDL has no mapping
	// found holds what never changes about it.
	found input.Device
	// parked lists the axes that were at one end when it was opened, and have not moved.
	parked []int
}

// openJoystick can take as long as the device likes.
func openJoystick(index int) (*joystick, error) {
	stick := sdl.JoystickOpen(index)
	if stick == nil {
		return nil, cmp.Or(sdl.GetError(), errors.New("SDL gives no reason"))
	}
	j := &joystick{id: stick.InstanceID(), stick: stick}
	j.found.Identity = input.Identity{Name: strings.Join(strings.Fields(stick.Name()), " "), GUID: guid(j.id)}
	j.found.Motor = stick.HasRumble()
	if sdl.IsGameController(index) {
		j.pad = sdl.GameControllerOpen(index)
	}
	if j.pad != nil {
		j.found.Gamepad, j.found.Mapping, j.found.KnownPad = true, j.pad.Mapping(), isKnownPad(index)
	}
	return j, nil
}

func (h *Hub) find(id sdl.JoystickID) *joystick {
	for _, j := range h.joysticks {
		if j.id == id {
			return j
		}
	}
	return nil
}

// attachOpened gives the panel the joysticks that the reader has opened. SDL's queue must
// have been emptied first, since their events so far are older than the state that is read here.
func (h *Hub) attachOpened() {
	for _, failure := range h.reader.failed {
		h.options.Log.Warn("cannot open a joystick", "name", failure.name, "error", failure.err)
	}
	for _, j := range h.reader.opened {
		if !j.stick.Attached() {
			h.unplugged = append(h.unplugged, j)
			continue
		}
		found := j.describe()
		h.joysticks = append(h.joysticks, j)
		h.panel.Attach(input.DeviceID(j.id), found)
		h.options.Log.Info("joystick plugged in",
			"name", found.Name, "guid", found.GUID, "port", found.Port, "gamepad", found.Gamepad)
	}
	h.reader.opened, h.reader.failed = nil, nil
}

func (h *Hub) detach(id sdl.JoystickID) {
	j := h.find(id)
	if j == nil {
		return
	}
	h.panel.Detach(input.DeviceID(id))
	h.joysticks = slices.DeleteFunc(h.joysticks, func(other *joystick) bool { return other == j })
	h.unplugged = append(h.unplugged, j)
	h.options.Log.Info("joystick unplugged", "name", j.found.Name)
}

func (j *joystick) close() {
	if j.pad != nil {
		j.pad.Close()
	}
	j.stick.Close()
}

func (j *joystick) describe() input.Device {
	found := j.found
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
