package emulated

import (
	"encoding/json"
	"fmt"
	"image"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait for the guest. It is no measure of speed.
const patience = 15 * time.Minute

const screenWidth, screenHeight = 320, 240

// monitors says which of the two graphics cards has one at power-on.
type monitors [2]bool

// machine is a PC with two graphics cards, a USB keyboard, a sound card and no network.
// Its disk lasts from one power-on to the next.
type machine struct {
	// image is the folder that .ci/vm-image prints, and dir holds the disk and the sockets.
	image, dir string
	qemu       *exec.Cmd
	// control leads to QEMU, and agent to its agent in the guest.
	control, agent *channel
}

func newMachine(t *testing.T) *machine {
	m := &machine{image: fromMake(t, "BITFALL_VM_IMAGE", "test-vm")}
	var err error
	m.dir, err = os.MkdirTemp("", "vm") // t.TempDir is too long for a socket.
	check(t, err)
	t.Cleanup(func() {
		m.cutPower()
		check(t, os.RemoveAll(m.dir))
	})
	execute(t, "cp", "--sparse=always", filepath.Join(m.image, "disk.img"), m.dir)
	return m
}

// powerOn returns once the guest takes commands and keys. Extra arguments go to QEMU.
func (m *machine) powerOn(t *testing.T, plugged monitors, extra ...string) {
	t.Helper()
	m.cutPower()
	kernel := "root=/dev/vda rootfstype=ext4 rw console=ttyS0 quiet mitigations=off"
	// Time in the guest is counted in instructions, so that a busy host does not trip its watchdogs.
	options := `-nodefaults -display none -nic none -machine q35 -m 1024 -smp 1 -accel tcg -icount shift=2
		-kernel vmlinuz -initrd initrd.img -device qemu-xhci -device usb-kbd
		-audiodev none,id=mute -device intel-hda -device hda-output,audiodev=mute
		-device virtio-serial -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
		-device virtio-blk-pci,drive=disk`
	for card, plugged := range plugged {
		options += fmt.Sprintf(" -device virtio-gpu-pci,id=card%d,xres=%d,yres=%d", card, screenWidth, screenHeight)
		if !plugged {
			kernel += fmt.Sprintf(" video=Virtual-%d:d", card+1)
		}
	}
	control, agent := m.listen(t, "control"), m.listen(t, "agent")
	args := append(strings.Fields(options), "-append", kernel, "-serial", "file:"+kept(t, "console.log"),
		"-drive", "if=none,id=disk,format=raw,file="+filepath.Join(m.dir, "disk.img"),
		"-qmp", "unix:"+control.Addr().String(), "-chardev", "socket,id=agent,path="+agent.Addr().String())
	m.qemu = exec.Command("qemu-system-x86_64", append(args, extra...)...)
	m.qemu.Dir, m.qemu.Stderr = m.image, os.Stderr
	check(t, m.qemu.Start())
	m.control, m.agent = accept(t, control), accept(t, agent)
	m.control.call(t, "qmp_capabilities", nil, nil)
	m.agent.call(t, "guest-ping", nil, nil)
	// The cabinet starts before the drivers have loaded, and a key pressed then is lost in the keyboard.
	m.shell(t, "until ls /dev/input/by-id/usb-*-kbd; do sleep 0.5; done; udevadm settle")
}

// cutPower loses whatever the guest has not handed to its disk.
func (m *machine) cutPower() {
	if m.qemu != nil && m.qemu.Process != nil {
		_ = m.qemu.Process.Kill()
		_ = m.qemu.Wait()
	}
	m.qemu = nil
}

// shell runs a script as root in the guest, and returns what it printed.
func (m *machine) shell(t *testing.T, script string) string {
	t.Helper()
	var started struct{ PID int }
	m.agent.call(t, "guest-exec", object{
		"path": "/bin/sh", "arg": []string{"-ec", "exec 2>&1\n" + script}, "capture-output": true,
	}, &started)
	var status struct {
		Exited           bool
		ExitCode, Signal int
		Output           []byte `json:"out-data"`
	}
	eventually(t, script, func() bool {
		m.agent.call(t, "guest-exec-status", object{"pid": started.PID}, &status)
		return status.Exited
	})
	if status.ExitCode != 0 || status.Signal != 0 {
		t.Fatalf("%s: status %d, signal %d\n%s", script, status.ExitCode, status.Signal, status.Output)
	}
	return strings.TrimSpace(string(status.Output))
}

// hold holds keys together, for a length of the guest's time, and pauses after them. They have QEMU's names.
func (m *machine) hold(t *testing.T, length time.Duration, keys ...string) {
	t.Helper()
	var chord []object
	for _, key := range keys {
		chord = append(chord, object{"type": "qcode", "data": key})
	}
	m.control.call(t, "send-key", object{"keys": chord, "hold-time": length.Milliseconds()}, nil)
	m.shell(t, fmt.Sprint("sleep ", (length+300*time.Millisecond).Seconds()))
}

func (m *machine) tap(t *testing.T, keys ...string) {
	t.Helper()
	m.hold(t, 80*time.Millisecond, keys...)
}

// plug connects a card's monitor, or takes it away.
func (m *machine) plug(t *testing.T, card int, in bool) {
	t.Helper()
	state := map[bool]string{true: "detect", false: "off"}[in]
	m.shell(t, fmt.Sprintf("echo %s >/sys/class/drm/card%d-Virtual-%d/status", state, card, card+1))
}

// screenshot is what a card sends to its monitor.
func (m *machine) screenshot(t *testing.T, card int, name string) *image.RGBA {
	t.Helper()
	path := kept(t, name)
	m.control.call(t, "screendump", object{"filename": path, "device": fmt.Sprint("card", card), "format": "png"}, nil)
	return readPicture(t, path)
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// channel speaks the lines of JSON that both QEMU and its guest agent use.
type channel struct {
	net.Conn
	replies *json.Decoder
}

type object = map[string]any

func (m *machine) listen(t *testing.T, name string) *net.UnixListener {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(m.dir, name)})
	check(t, err)
	return listener
}

func accept(t *testing.T, listener *net.UnixListener) *channel {
	t.Helper()
	defer func() { check(t, listener.Close()) }()
	check(t, listener.SetDeadline(time.Now().Add(patience)))
	conn, err := listener.Accept()
	check(t, err)
	return &channel{conn, json.NewDecoder(conn)}
}

// call sends a command, and decodes its result unless that is nil. It skips greetings and events.
func (c *channel) call(t *testing.T, command string, arguments object, result any) {
	t.Helper()
	check(t, c.SetDeadline(time.Now().Add(patience)))
	check(t, json.NewEncoder(c).Encode(struct {
		Execute   string `json:"execute"`
		Arguments object `json:"arguments,omitempty"`
	}{command, arguments}))
	var reply struct{ Return, Error json.RawMessage }
	for reply.Return == nil {
		if err := c.replies.Decode(&reply); err != nil || reply.Error != nil {
			t.Fatalf("%s: %v %s; see build/emulated/console.log", command, err, reply.Error)
		}
	}
	if result != nil {
		check(t, json.Unmarshal(reply.Return, result))
	}
}
