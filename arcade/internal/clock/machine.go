package clock

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"
)

// Machine is what a Clock knows of the computer. None of its functions may block.
type Machine struct {
	Now    func() time.Time
	Uptime func() time.Duration
	// Networked reports whether a time server is keeping the machine's clock.
	Networked func() bool
	// Boot names this power-on.
	Boot string
	// KeepsTime says that the clock runs while the machine is off.
	KeepsTime bool
	// Built is the earliest that it can be.
	Built time.Time
	// ZoneDir holds the time zone database.
	ZoneDir string
}

// ThisMachine is the real one.
func ThisMachine() Machine {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // with none, every power-on is the same one
	info, _ := debug.ReadBuildInfo()
	built := builtAt(info)
	return Machine{
		Now: time.Now, Uptime: uptime, Networked: networked, Boot: strings.TrimSpace(string(boot)),
		KeepsTime: keepsTime("/sys", built), Built: built, ZoneDir: "/usr/share/zoneinfo",
	}
}

// builtAt is a day before the commit that was built, to allow for a wrong time zone on either machine.
// A build that knows no commit takes the start of the year in which this was written.
func builtAt(info *debug.BuildInfo) time.Time {
	if info != nil {
		for _, setting := range info.Settings {
			if at, err := time.Parse(time.RFC3339, setting.Value); setting.Key == "vcs.time" && err == nil {
				return at.AddDate(0, 0, -1)
			}
		}
	}
	return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
}

// keepsTime trusts a PC or a virtual machine. A board with a device tree, such as a Pi, needs a clock chip that has
// not lost its date.
func keepsTime(sys string, built time.Time) bool {
	if _, err := os.Stat(sys + "/firmware/devicetree/base"); err != nil {
		return true
	}
	chip, _ := os.ReadFile(sys + "/class/rtc/rtc0/since_epoch")
	seconds, err := strconv.ParseInt(strings.TrimSpace(string(chip)), 10, 64)
	return err == nil && seconds >= built.Unix()
}
