package devices

import (
	"errors"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// system is Linux's view of the input devices: /dev and /sys under root.
type system struct {
	root string
	// forbidden reports whether this user may not read a file.
	forbidden func(path string) bool
}

func thisSystem() system {
	// Opening a node to find out would wake the device, and closing it is slow.
	return system{root: "/", forbidden: func(path string) bool {
		return errors.Is(unix.Access(path, unix.R_OK), fs.ErrPermission)
	}}
}

func (s system) inputDir() string { return filepath.Join(s.root, "dev/input") }

// deviceDir returns the sysfs folder of the device behind a node.
func (s system) deviceDir(node string) string {
	if target, err := filepath.EvalSymlinks(filepath.Join(s.root, node)); err == nil {
		node = target
	}
	class, name := "input", filepath.Base(node)
	if strings.HasPrefix(name, "hidraw") {
		class = "hidraw"
	}
	return filepath.Join(s.root, "sys/class", class, name, "device")
}

// attribute returns the text of a sysfs file, or "" if there is none.
func attribute(dir, name string) string {
	text, _ := os.ReadFile(filepath.Join(dir, name))
	return strings.TrimSpace(string(text))
}

// port returns where a node's device is plugged in, such as
// "usb-0000:00:14.0-2/input0". A wireless pad is known by its own address, and
// later joysticks on one plug by "#2" and so on.
func (s system) port(node string) string {
	if node == "" {
		return ""
	}
	dir := s.deviceDir(node)
	place, address := attribute(dir, "phys"), attribute(dir, "uniq")
	for line := range strings.Lines(attribute(dir, "uevent")) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), "="); key {
		case "HID_PHYS":
			place = value
		case "HID_UNIQ":
			address = value
		}
	}
	if !strings.HasPrefix(place, "usb-") && address != "" {
		return address
	}
	if n := elderSiblings(dir, place); n > 0 && place != "" {
		return place + "#" + strconv.Itoa(n+1)
	}
	return place
}

// elderSiblings counts the inputs on the same plug that the kernel made before this one.
func elderSiblings(dir, place string) (count int) {
	own, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return 0
	}
	number := func(path string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(filepath.Base(path), "input"))
		return n
	}
	siblings, _ := filepath.Glob(filepath.Join(filepath.Dir(own), "input*"))
	for _, sibling := range siblings {
		if number(sibling) < number(own) && attribute(sibling, "phys") == place {
			count++
		}
	}
	return count
}

// deniedNode is an input device that this user may not read.
type deniedNode struct {
	path, name string
	// joystick is set unless the device is known to be something else.
	joystick bool
	// keyboard is set if it has a keyboard's keys. That matters only without a
	// desktop, which would read them on the program's behalf.
	keyboard bool
}

func (s system) unreadable() (nodes []deniedNode) {
	// From linux/input-event-codes.h.
	const keyEsc, keySpace, btnJoystick, btnDigi = 1, 57, 0x120, 0x140
	paths, _ := filepath.Glob(filepath.Join(s.inputDir(), "event*"))
	for _, path := range paths {
		if !s.forbidden(path) {
			continue
		}
		node := "/dev/input/" + filepath.Base(path)
		dir := s.deviceDir(node)
		keys := strings.Fields(attribute(dir, "capabilities/key"))
		nodes = append(nodes, deniedNode{
			path: node, name: strings.Join(strings.Fields(attribute(dir, "name")), " "),
			joystick: len(keys) == 0 || anyBit(keys, btnJoystick, btnDigi),
			keyboard: anyBit(keys, keyEsc, keySpace+1),
		})
	}
	return nodes
}

// anyBit looks for a set bit in [from, to) of a sysfs bitmap: hexadecimal words, the highest first.
func anyBit(words []string, from, to int) bool {
	for bit := from; bit < to && bit/bits.UintSize < len(words); bit++ {
		word, _ := strconv.ParseUint(words[len(words)-1-bit/bits.UintSize], 16, 64)
		if word>>(bit%bits.UintSize)&1 != 0 {
			return true
		}
	}
	return false
}
