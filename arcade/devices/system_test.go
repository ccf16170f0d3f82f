package devices

import (
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

// addNode makes a device node and its sysfs folder, laid out as Linux does.
func (r *rig) addNode(node, folder string, attributes map[string]string) {
	r.Helper()
	folder = filepath.Join(r.system.root, "sys/devices", folder)
	for name, text := range attributes {
		r.write(filepath.Join(folder, name), text+"\n")
	}
	link := r.system.deviceDir(node)
	r.write(filepath.Join(filepath.Dir(link), "dev"), "13:64\n")
	if err := os.Symlink(folder, link); err != nil {
		r.Fatal(err)
	}
	r.write(filepath.Join(r.system.root, node), "")
}

func TestPortsComeFromSysfs(t *testing.T) {
	r := newRig(t)
	r.addNode("/dev/input/event3", "hid1/input/input9", map[string]string{"phys": port1, "uniq": "serial"})
	r.addNode("/dev/input/event2", "hid1/input/input10", map[string]string{"phys": port1})
	r.addNode("/dev/input/event4", "hid2/input/input11", map[string]string{"phys": port2})
	r.addNode("/dev/input/event5", "radio/input/input12",
		map[string]string{"phys": "00:1a:7d:da:71:13", "uniq": "a4:53:85:01:02:03"})
	r.addNode("/dev/hidraw0", "hid3", map[string]string{"uevent": "DRIVER=sony\nHID_PHYS=" + port3 + "\nHID_UNIQ="})
	for node, want := range map[string]string{
		"/dev/input/event3": port1, "/dev/input/event2": port1 + "#2", "/dev/input/event4": port2,
		"/dev/input/event5": "a4:53:85:01:02:03", "/dev/hidraw0": port3, "/dev/input/event9": "", "": "",
	} {
		check(r, node, r.system.port(node), want)
	}
}

// keyBitmap is sysfs's form of a set of one key.
func keyBitmap(code int) string {
	return fmt.Sprintf("%x%s", uint(1)<<(code%bits.UintSize), strings.Repeat(" 0", code/bits.UintSize))
}

func TestUnreadableDevicesAreReported(t *testing.T) {
	const keyA, keyPower, btnTrigger = 30, 116, 0x120
	r := newRig(t)
	r.system.forbidden = func(path string) bool { return !strings.HasSuffix(path, "event0") }
	r.addNode("/dev/input/event0", "input0",
		map[string]string{"name": "Readable", "capabilities/key": keyBitmap(btnTrigger)})
	r.addNode("/dev/input/event1", "input1",
		map[string]string{"name": "Power Button", "capabilities/key": keyBitmap(keyPower)})
	r.addNode("/dev/input/event2", "input2", map[string]string{"name": "I-PAC", "capabilities/key": keyBitmap(keyA)})
	r.on()
	check(r, "warning on a desktop, which reads keyboards itself", r.hub.Warning(), "")
	check(r, "warning on the console", unreadableWarning(r.hub.nodes.unreadable(true)).String(),
		`Cannot read I-PAC: add this user to the "input" group and log in again`)

	r.addNode("/dev/input/event3", "input3",
		map[string]string{"name": "Zero  Delay ", "capabilities/key": keyBitmap(btnTrigger)})
	r.until("the warning", func() bool { return r.hub.Warning() != "" })
	check(r, "error", os.Remove(filepath.Join(r.system.inputDir(), "event3")), nil)
	r.until("the warning to go", func() bool { return r.hub.Warning() == "" })
	check(r, "lines in the log", strings.Count(r.log.String(), "Cannot read Zero Delay"), 1)
}

func TestMappingsFromTheFileAndFromTheFrontEnd(t *testing.T) {
	const model = "ff000000790000000600000000007603"
	const inFile = model + ",Panel,a:b5,"
	for _, c := range []struct {
		name, file, variable string
		button               int
	}{
		{"file", "# mine\n" + inFile + "platform:Linux,\n" + model + ",Panel,a:b7,platform:Windows,\n", "", 5},
		{"file from Notepad, with no platform", "\ufeff" + inFile + "\r\n", "", 5},
		{"variable", "", model + ",Panel,a:b6,", 6},
		{"variable over file", inFile, model + ",Panel,a:b6,", 6},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t)
			t.Setenv("SDL_GAMECONTROLLERCONFIG", c.variable)
			r.write(filepath.Join(r.options.ConfigDir, mappingsFile), c.file)
			r.on()
			j := r.plug(virtual.DragonRise(), "")
			r.probe(0, probe{button(j, c.button), engine.CCW, input.CCW})
			tap(j, ccwButton)
			r.expect(0)
			check(r, "warned", strings.Contains(r.log.String(), "WARN"), false)
		})
	}
}

func TestABadMappingIsNamedWithItsLine(t *testing.T) {
	r := newRig(t)
	r.write(filepath.Join(r.options.ConfigDir, mappingsFile), "\n<!DOCTYPE html>\n")
	r.on()
	check(r, "log "+r.log.String(), strings.Contains(r.log.String(), mappingsFile+" line=2"), true)
}
