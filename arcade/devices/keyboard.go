package devices

import (
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/input"
)

// settleMillis is a little over two periods of a keyboard's repeat.
const settleMillis = 100

// keyboard tells real presses from keys that were down before the window had focus.
//
// SDL reports such a key as a fresh press: a modifier along with the focus, any
// other at its next repeat. So a key that goes down just after the focus arrives
// is held back. If it is let go without ever repeating it was a real tap, and counts then.
type keyboard struct {
	settling  bool
	focusedAt uint32
	// doubtful marks a key that is being held back, and repeated one that proved to be held.
	doubtful, repeated [sdl.NUM_SCANCODES]bool
}

func (k *keyboard) settle(now uint32) {
	k.settling, k.focusedAt = true, now
	clear(k.repeated[:])
}

// polled ends the settling only after a whole poll, since a slow first frame may have kept a repeat waiting.
func (k *keyboard) polled(now uint32) { k.settling = k.settling && now-k.focusedAt <= settleMillis }

func (k *keyboard) window(panel *input.Panel, e *sdl.WindowEvent, now uint32) {
	switch e.Event {
	case sdl.WINDOWEVENT_FOCUS_LOST:
		clear(k.doubtful[:])
		panel.ReleaseKeys()
	case sdl.WINDOWEVENT_FOCUS_GAINED:
		k.settle(now)
		// An input method would take keys for itself.
		sdl.StopTextInput()
		grabKeyboardIfFullscreen(e.WindowID)
	case sdl.WINDOWEVENT_SIZE_CHANGED:
		grabKeyboardIfFullscreen(e.WindowID)
	}
}

func (k *keyboard) key(panel *input.Panel, e *sdl.KeyboardEvent) {
	code := int(e.Keysym.Scancode)
	if code >= len(k.doubtful) {
		return
	}
	switch {
	case e.Repeat != 0:
		k.repeated[code] = k.repeated[code] || k.doubtful[code]
		k.doubtful[code] = false
	case e.State == sdl.RELEASED:
		panel.Key(code, false)
		if k.doubtful[code] {
			k.doubtful[code] = false
			panel.Key(code, true)
			panel.Key(code, false)
		}
	case k.settling && k.repeated[code]: // a repeat that was overtaken by the key's release
		panel.KeyAlreadyDown(code)
	case k.settling && sdl.GetKeyboardState()[code] != 0:
		k.doubtful[code] = code < sdl.SCANCODE_LCTRL || code > sdl.SCANCODE_RGUI // modifiers never repeat
		panel.KeyAlreadyDown(code)
	default:
		panel.Key(code, true)
	}
}
