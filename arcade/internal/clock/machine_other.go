//go:build !linux

package clock

import "time"

// uptime follows the clock, so no setting of it is noticed.
func uptime() time.Duration { return time.Duration(time.Now().UnixNano()) }

func networked() bool { return false }
