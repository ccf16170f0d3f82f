package evdevtest

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// From linux/input.h and linux/input-event-codes.h.
const (
	evSyn, evKey, evRel, evAbs, evFF = 0, 1, 2, 3, 0x15
	// The numbers of the ioctls. The last two have an event type or an axis added.
	getID, getName, getKeys, getBits, getAxis = 0x02, 0x06, 0x18, 0x20, 0x40

	busUSB                       = 3
	btnJoystick, btnTriggerHappy = 0x120, 0x2c0
	absHat0X, absHat0Y           = 0x10, 0x11
	keyCount                     = 0x300
)

// Spec describes a device. Its axes run from -32768 to 32767, and read 0 at first.
type Spec struct {
	Name                     string
	Vendor, Product, Version uint16
	Axes, Buttons            int
	Hat                      bool
	// OpenTime is how long each open of its node takes.
	OpenTime time.Duration
}

// DragonRise is the "zero delay" encoder, in the version that the community database maps.
func DragonRise() Spec {
	return Spec{
		Name:   "DragonRise Inc.   Generic   USB  Joystick  ",
		Vendor: 0x0079, Product: 0x0006, Version: 0x0107, Axes: 5, Buttons: 12, Hat: true,
	}
}

// XinMo is one half of a Xin-Mo encoder, in the version that SDL itself maps.
func XinMo() Spec {
	return Spec{Name: "Xin-Mo Xin-Mo Dual Arcade", Vendor: 0x16c0, Product: 0x05e1, Version: 0x0110, Axes: 2, Buttons: 12}
}

// Bus is an empty /dev/input.
type Bus struct {
	tb    testing.TB
	root  string
	nodes int
}

// NewBus makes one. Call it before SDL's joystick support starts.
func NewBus(tb testing.TB) *Bus {
	root, err := filepath.EvalSymlinks(tb.TempDir())
	check(tb, err)
	check(tb, os.Mkdir(filepath.Join(root, "input"), 0o755))
	tb.Setenv(rootVariable, root)
	// Both would find this machine's own devices.
	tb.Setenv("SDL_JOYSTICK_DISABLE_UDEV", "1")
	tb.Setenv("SDL_JOYSTICK_HIDAPI", "0")
	return &Bus{tb: tb, root: root}
}

// Device is a mocked device that is plugged in.
type Device struct {
	tb           testing.TB
	node, folder string
	fifo         *os.File
}

// Plug adds a device, before or after SDL has started.
func (b *Bus) Plug(spec Spec) *Device {
	name := fmt.Sprint("event", b.nodes)
	b.nodes++
	folder := filepath.Join(b.root, name)
	check(b.tb, os.Mkdir(folder, 0o755))
	for number, answer := range spec.answers() {
		check(b.tb, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%02x", number)), answer, 0o644))
	}
	check(b.tb, os.WriteFile(filepath.Join(folder, "delay"), encode(uint32(spec.OpenTime.Microseconds())), 0o644))

	// Opening a FIFO waits for a writer, so it gets one before SDL can see it.
	staged, node := filepath.Join(folder, "fifo"), filepath.Join(b.root, "input", name)
	check(b.tb, unix.Mkfifo(staged, 0o600))
	fifo, err := os.OpenFile(staged, os.O_RDWR, 0)
	check(b.tb, err)
	b.tb.Cleanup(func() { check(b.tb, fifo.Close()) })
	check(b.tb, os.Rename(staged, node))
	return &Device{tb: b.tb, node: node, folder: folder, fifo: fifo}
}

// answers returns what each ioctl reads, by its number.
func (s Spec) answers() map[int][]byte {
	var keys, axes []int
	for i := range s.Buttons {
		keys = append(keys, buttonCode(i))
	}
	answers := map[int][]byte{
		getID: encode([]uint16{busUSB, s.Vendor, s.Product, s.Version}), getName: []byte(s.Name), getKeys: nil,
		getBits: bitmap(evSyn, evKey, evAbs), getBits + evKey: bitmap(keys...), getBits + evRel: nil, getBits + evFF: nil,
	}
	addAxis := func(code int, least, most int32) {
		axes, answers[getAxis+code] = append(axes, code), encode([]int32{0, least, most})
	}
	for code := range s.Axes {
		addAxis(code, -32768, 32767)
	}
	if s.Hat {
		addAxis(absHat0X, -1, 1)
		addAxis(absHat0Y, -1, 1)
	}
	answers[getBits+evAbs] = bitmap(axes...)
	return answers
}

// buttonCode numbers buttons as Linux does for a HID joystick.
func buttonCode(index int) int {
	const inFirstRange = 16
	if index < inFirstRange {
		return btnJoystick + index
	}
	return btnTriggerHappy + index - inFirstRange
}

func bitmap(bits ...int) []byte {
	bytes := make([]byte, keyCount/8)
	for _, bit := range bits {
		bytes[bit/8] |= 1 << (bit % 8)
	}
	return bytes
}

type inputEvent struct {
	_          unix.Timeval
	kind, code uint16
	value      int32
}

func encode[T uint32 | []uint16 | []int32 | []inputEvent](value T) []byte {
	bytes, _ := binary.Append(nil, binary.NativeEndian, value) // each of these types has a fixed size
	return bytes
}

func (d *Device) report(kind, code int, value int32) {
	_, err := d.fifo.Write(encode([]inputEvent{{kind: uint16(kind), code: uint16(code), value: value}, {kind: evSyn}}))
	check(d.tb, err)
}

// Button presses or releases a button.
func (d *Device) Button(index int, down bool) {
	value := int32(0)
	if down {
		value = 1
	}
	d.report(evKey, buttonCode(index), value)
}

// Axis moves an axis.
func (d *Device) Axis(index int, value int16) { d.report(evAbs, index, int32(value)) }

// Openers returns, for each time that the node was opened, the id of the thread that did it.
func (d *Device) Openers() []string {
	list, err := os.ReadFile(filepath.Join(d.folder, "openers"))
	check(d.tb, err)
	return strings.Fields(string(list))
}

// Unplug removes the device's node.
func (d *Device) Unplug() { check(d.tb, os.Remove(d.node)) }
