package clock

import (
	"time"

	"golang.org/x/sys/unix"
)

// uptime counts time asleep too, so that waking is not taken for a setting of the clock.
func uptime() time.Duration {
	var since unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &since) // every kernel that Go runs on has it
	return time.Duration(since.Nano())
}

// networked only reads. The kernel's bound on the clock's error stays at 16 s until a time daemon lowers it.
func networked() bool {
	var status unix.Timex
	_, err := unix.Adjtimex(&status)
	return err == nil && time.Duration(status.Maxerror)*time.Microsecond < 16*time.Second
}
