package doctor

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	readWrite    = unix.R_OK | unix.W_OK
	soundOutputs = "/dev/snd/pcmC*p"
)

// deviceClass is device files that one group guards.
type deviceClass struct {
	name    string
	paths   []string
	ways    uint32
	group   string
	purpose string
	// needed is false where a display or sound server opens the files on Bitfall's behalf.
	needed bool
}

func examinePermissions(findings Findings, m machine) []result {
	direct := !findings.Video.onDesktop()
	inputs := deviceClass{"input device", glob(m, "/dev/input/event*"), unix.R_OK, "input", "the controls", direct}
	if joysticks := glob(m, "/dev/input/by-path/*-event-joystick"); !direct && len(joysticks) > 0 {
		inputs = deviceClass{"joystick device", joysticks, unix.R_OK, "input", "the controls", true}
	}
	user := m.account()
	results := []result{ok("User: " + user.name + ", in groups: " + strings.Join(user.groups, " "))}
	for _, class := range []deviceClass{
		inputs,
		{"graphics card", glob(m, "/dev/dri/card*"), readWrite, "video", "the picture", direct},
		{"render device", glob(m, "/dev/dri/renderD*"), readWrite, "render", "drawing on the GPU", direct},
		{"sound output", glob(m, soundOutputs), readWrite, "audio", "the sound", findings.Audio.Err != nil},
	} {
		results = append(results, class.examine(m, user))
	}
	return results
}

func (c deviceClass) examine(m machine, user account) result {
	found := countOrNo(len(c.paths), c.name)
	shut := denied(m, c.paths, c.ways)
	switch {
	case len(c.paths) == 0:
		return ok("There are " + found + " to open.")
	case len(shut) == 0:
		return ok("May open " + found + ".")
	case !c.needed:
		return ok("Need not open " + found + ": a server does that.")
	}
	return fault(fmt.Sprintf("May not open %d of %s, needed for %s, such as %s.", len(shut), found, c.purpose, shut[0]),
		c.fix(shut[0], m.groupOf(shut[0]), user))
}

func (c deviceClass) fix(path, group string, user account) string {
	switch {
	case group == "" || group == "root":
		return fmt.Sprintf("%s should belong to the %s group. Run sudo apt install udev, and reboot.", path, c.group)
	case slices.Contains(user.groups, group):
		return fmt.Sprintf("%s has joined the %s group since logging in. Log in again, or reboot.", user.name, group)
	}
	return fmt.Sprintf("Run this, then log in again: sudo usermod -aG %s %s", group, user.name)
}

func denied(m machine, paths []string, ways uint32) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return m.access(path, ways) == nil })
}
