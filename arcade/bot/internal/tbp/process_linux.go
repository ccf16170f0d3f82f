package tbp

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func (p *process) start() error {
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := p.cmd.Start(); err != nil {
		return err
	}
	go func() {
		defer close(p.exited)
		for err := error(unix.EINTR); errors.Is(err, unix.EINTR); {
			err = unix.Waitid(unix.P_PID, p.cmd.Process.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
		}
	}()
	return nil
}

func (p *process) pause()  { p.signal(unix.SIGSTOP) }
func (p *process) resume() { p.signal(unix.SIGCONT) }

func (p *process) signal(s unix.Signal) {
	if !p.ended {
		// It fails only if all have gone, which the next read shows.
		_ = unix.Kill(-p.cmd.Process.Pid, s)
	}
}

// kill ends the command's group, and those of a family that have left it.
func (p *process) kill(family []member) {
	_ = unix.Kill(-p.cmd.Process.Pid, unix.SIGKILL)
	for _, m := range family {
		if now, ok := readMember(fmt.Sprintf("/proc/%d/stat", m.id)); ok && now.began == m.began {
			_ = unix.Kill(m.id, unix.SIGKILL)
		}
	}
}

// family is the command's group, and its descendants.
func (p *process) family() (family []member) {
	all, leader := readMembers("/proc/[0-9]*/stat"), p.cmd.Process.Pid
	for size := -1; size < len(family); {
		size = len(family)
		all = slices.DeleteFunc(all, func(m member) bool {
			related := m.id == leader || m.group == leader ||
				slices.ContainsFunc(family, func(parent member) bool { return parent.id == m.parent })
			if related {
				family = append(family, m)
			}
			return related
		})
	}
	return family
}

// busy reports whether any thread that is timed has work to do, even if it is waiting for a core.
func (p *process) busy() bool {
	for id := range p.used {
		threads := readMembers(fmt.Sprintf("/proc/%d/task/*/stat", id))
		if slices.ContainsFunc(threads, func(m member) bool { return m.state == "R" || m.state == "D" }) {
			return true
		}
	}
	return false
}

func readMembers(pattern string) (members []member) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		if m, ok := readMember(path); ok {
			members = append(members, m)
		}
	}
	return members
}

// readMember parses a stat file, as in proc(5). The second field is a name in brackets, which may hold anything.
func readMember(path string) (m member, ok bool) {
	const state, parent, group, began = 0, 1, 2, 19
	stat, err := os.ReadFile(path)
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if err != nil || len(fields) <= began {
		return m, false
	}
	m.state, m.began = fields[state], fields[began]
	m.id, _ = strconv.Atoi(filepath.Base(filepath.Dir(path)))
	m.parent, _ = strconv.Atoi(fields[parent])
	m.group, _ = strconv.Atoi(fields[group])
	return m, m.id > 0
}

// processCPU is the time used by all threads of a process, or 0 if it has gone.
func processCPU(id int) time.Duration {
	// This is the clock that clock_getcpuclockid(3) gives.
	const scheduled = 2
	return readClock(^int32(id)<<3 | scheduled)
}

// ThreadCPU is the time used by the calling thread.
func ThreadCPU() time.Duration { return readClock(unix.CLOCK_THREAD_CPUTIME_ID) }

func readClock(clock int32) time.Duration {
	var t unix.Timespec
	if unix.ClockGettime(clock, &t) != nil {
		return 0
	}
	return time.Duration(t.Nano())
}
