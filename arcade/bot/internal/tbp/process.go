package tbp

import (
	"errors"
	"os"
	"os/exec"
	"time"
)

// grace is how long a process may take to end by itself.
const grace = 2 * time.Second

// process is a command and all that it starts.
type process struct {
	cmd           *exec.Cmd
	input, output *os.File
	complaint     tail
	// exited is closed when the command has ended. It is not reaped before end, so its id cannot pass to another.
	exited chan struct{}
	ended  bool
	// known is every relative seen so far. Once a parent has gone, a child that left its group cannot be traced.
	known []member

	// used is the CPU time last read of each process that is timed, and before their total when the clock started.
	used   map[int]time.Duration
	before time.Duration
}

// startProcess runs a file, or else a line for the shell.
func startProcess(command string) (*process, error) {
	p := &process{cmd: exec.Command("/bin/sh", "-c", command), exited: make(chan struct{})}
	if path, err := exec.LookPath(command); err == nil {
		p.cmd = exec.Command(path)
	}
	// These pipes, unlike those of exec, can have deadlines.
	stdin, input, inErr := os.Pipe()
	output, stdout, outErr := os.Pipe()
	defer func() { _, _ = stdin.Close(), stdout.Close() }() // the child has its own copies
	p.input, p.output = input, output
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = stdin, stdout, &p.complaint, grace
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.start()
	}
	if err != nil {
		p.hangUp()
		return nil, err
	}
	return p, nil
}

func (p *process) hangUp() {
	_ = p.input.Close()
	_ = p.output.Close()
}

// end kills whatever is left, perhaps after a short wait, and reports whether the command had ended by itself.
func (p *process) end(wait bool) (byItself bool) {
	if p.ended {
		return false
	}
	p.ended = true
	p.trace()
	if wait {
		select {
		case <-p.exited:
			byItself = true
		case <-time.After(grace):
		}
	}
	p.kill(p.known)
	<-p.exited
	// The status is in ProcessState.
	_ = p.cmd.Wait()
	p.hangUp()
	return byItself
}

func (p *process) trace() {
	if !p.ended {
		p.known = append(p.known, p.family()...)
	}
}

// startClock times the processes that are running now.
func (p *process) startClock() {
	p.used = map[int]time.Duration{}
	p.trace()
	for _, member := range p.known {
		p.used[member.id] = 0
	}
	p.before = p.cpu()
}

func (p *process) cpu() (total time.Duration) {
	for id := range p.used {
		if !p.ended {
			p.used[id] = max(p.used[id], processCPU(id))
		}
		total += p.used[id]
	}
	return total - p.before
}

// member is a process, as the system lists it. Its id and the time it began tell it from any other.
type member struct {
	id, parent, group int
	state, began      string
}
