//go:build !linux

package tbp

import (
	"errors"
	"time"
)

func (*process) start() error { return errors.New("only Linux can share out a program's CPU time") }

func (*process) pause()           {}
func (*process) resume()          {}
func (*process) kill([]member)    {}
func (*process) family() []member { return nil }
func (*process) busy() bool       { return false }

func processCPU(int) time.Duration { return 0 }

// ThreadCPU is not known here.
func ThreadCPU() time.Duration { return 0 }
