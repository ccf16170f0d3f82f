package devices

import (
	"os"
	"unsafe"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"
)

// typingKeys gives Linux's code for each scancode that types a character which differs between layouts.
func typingKeys() map[sdl.Scancode]uint8 {
	keys := map[sdl.Scancode]uint8{sdl.SCANCODE_GRAVE: 41, sdl.SCANCODE_BACKSLASH: 43, sdl.SCANCODE_NONUSBACKSLASH: 86}
	for first, row := range map[uint8]string{12: "-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'", 44: "zxcvbnm,./"} {
		for i, character := range row {
			keys[sdl.GetScancodeFromName(string(character))] = first + uint8(i)
		}
	}
	return keys
}

// desktopLayout returns the character that each key types under X11 or Wayland.
func desktopLayout() map[int]rune {
	layout := map[int]rune{}
	for scancode := range typingKeys() {
		layout[int(scancode)] = rune(sdl.GetKeyFromScancode(scancode))
	}
	return layout
}

// consoleLayout does the same from the kernel's keymap, since on the console SDL assumes a US keyboard.
// lookUp returns a key's entry in the map for no modifiers.
func consoleLayout(lookUp func(key uint8) (uint16, error)) map[int]rune {
	// From linux/keyboard.h: an entry's high byte is its type, and these two hold a Latin-1 character.
	const latin, letter = 0, 11
	layout := map[int]rune{}
	for scancode, key := range typingKeys() {
		if entry, err := lookUp(key); err == nil && (entry>>8 == latin || entry>>8 == letter) {
			layout[int(scancode)] = rune(entry & 0xff)
		}
	}
	return layout
}

// readConsoleLayout returns nothing if the program has no console that it may ask.
func readConsoleLayout() map[int]rune {
	const getKeymapEntry = 0x4b46 // KDGKBENT, from linux/kd.h
	for _, path := range []string{"/dev/tty", "/dev/tty0"} {
		tty, err := os.OpenFile(path, os.O_RDONLY|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
		if err != nil {
			continue
		}
		layout := consoleLayout(func(key uint8) (uint16, error) {
			entry := struct {
				table, key uint8
				value      uint16
			}{key: key}
			_, _, errno := unix.Syscall(unix.SYS_IOCTL, tty.Fd(), getKeymapEntry, uintptr(unsafe.Pointer(&entry)))
			if errno != 0 {
				return 0, errno
			}
			return entry.value, nil
		})
		_ = tty.Close() // it was only read
		if len(layout) > 0 {
			return layout
		}
	}
	return nil
}
