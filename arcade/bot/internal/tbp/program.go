// Package tbp lets a program that speaks the Tetris Bot Protocol play a well, through the buttons.
//
// The program is not trusted: every wait and every read is bounded, and every move is checked.
package tbp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"bitfall/arcade/engine"
)

const (
	// maxLine is the longest message, in bytes, and maxSkipped the most unasked ones before an answer.
	maxLine, maxSkipped = 1 << 20, 1000
	// A thinking program is looked at after shortNap, in case it has nothing to do, and then ever less often.
	shortNap, longNap = time.Millisecond, 32 * time.Millisecond
)

// ErrCommand is a command that could not be run at all. Any other error of a program's is a forfeit.
var ErrCommand = errors.New("it cannot be run")

// Program is one running opponent. It is kept stopped between its turns, so that it thinks only in the time given.
type Program struct {
	// Name is what the program calls itself, and its version, once it has been greeted.
	Name string

	process  *process
	lines    *bufio.Scanner
	patience time.Duration
	// cancelled is set once the context has ended, and release stops watching it.
	cancelled atomic.Bool
	release   func() bool
}

// Launch starts a command, which then has the patience for each answer. The goroutine must be locked to its thread
// until Close.
func Launch(ctx context.Context, command string, patience time.Duration) (*Program, error) {
	child, err := startProcess(command)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	p := &Program{process: child, lines: bufio.NewScanner(child.output), patience: patience}
	p.lines.Buffer(nil, maxLine)
	p.release = context.AfterFunc(ctx, func() {
		// The pipes stay open, so that the program lives until its children have been traced.
		p.cancelled.Store(true)
		_ = child.input.SetWriteDeadline(time.Now())
		_ = child.output.SetReadDeadline(time.Now())
	})
	return p, nil
}

// Greet hears who the program is, and agrees the rules.
func (p *Program) Greet(rules *engine.Rules) error {
	info, err := p.await("info")
	if err != nil {
		return err
	}
	p.Name = printable(info.Name + " " + info.Version)
	if err := p.send(order{Type: "rules", Randomizer: randomizerName(rules)}); err != nil {
		return err
	}
	if _, err := p.await("ready"); err != nil {
		return err
	}
	p.process.startClock()
	p.process.pause()
	return nil
}

// CPU is the time that the program has used since it was ready.
func (p *Program) CPU() time.Duration { return p.process.cpu() }

// Close asks the program to quit, and then ends it and all that it started.
func (p *Program) Close() {
	p.release()
	p.process.trace()
	p.process.resume()
	p.process.end(p.write(order{Type: "quit"}, longNap) == nil)
}

// suggest lets the program think until its CPU time reaches a total, or it has nothing to do, and then asks for moves.
func (p *Program) suggest(total time.Duration) ([]move, error) {
	limit := time.Now().Add(p.patience)
	for nap := shortNap; time.Now().Before(limit) && !p.cancelled.Load(); nap = min(4*nap, longNap) {
		left := total - p.CPU()
		if left <= 0 || !p.process.busy() {
			break
		}
		time.Sleep(min(max(left, nap/4), nap))
	}
	if err := p.send(order{Type: "suggest"}); err != nil {
		return nil, err
	}
	suggestion, err := p.await("suggestion")
	return suggestion.Moves, err
}

// limit sets a pipe's deadline, and fails if that may have undone a cancellation.
func (p *Program) limit(pipe *os.File, within time.Duration) error {
	err := pipe.SetDeadline(time.Now().Add(within))
	if p.cancelled.Load() {
		return os.ErrDeadlineExceeded
	}
	return err
}

func (p *Program) write(message any, within time.Duration) error {
	if err := p.limit(p.process.input, within); err != nil {
		return err
	}
	return json.NewEncoder(p.process.input).Encode(message)
}

func (p *Program) send(messages ...any) error {
	for _, message := range messages {
		switch err := p.write(message, p.patience); {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return fmt.Errorf("it read nothing for %v", p.patience)
		case err != nil:
			return p.gone("closed its input")
		}
	}
	return nil
}

// await reads up to the next message of a type. The protocol has others skipped.
func (p *Program) await(wanted string) (a answer, err error) {
	if err := p.limit(p.process.output, p.patience); err != nil {
		return a, err
	}
	for range maxSkipped {
		// A scanner that has failed still hands over the unfinished line.
		if !p.lines.Scan() || p.lines.Err() != nil {
			return a, p.silence(wanted)
		}
		line := bytes.TrimSpace(p.lines.Bytes())
		var head struct{ Type string }
		if len(line) > 0 && (json.Unmarshal(line, &head) != nil || head.Type == "") {
			return a, fmt.Errorf("it sent %.60q, which is not a JSON object with a type", line)
		}
		if head.Type != wanted && head.Type != "error" {
			continue
		}
		if json.Unmarshal(line, &a) != nil {
			return a, fmt.Errorf("it sent a malformed %q: %.200q", head.Type, line)
		}
		if head.Type == "error" {
			return a, fmt.Errorf("it sent the error %.60q", a.Reason)
		}
		return a, nil
	}
	return a, fmt.Errorf("it sent %d lines and no %q", maxSkipped, wanted)
}

// silence explains a read that failed.
func (p *Program) silence(wanted string) error {
	switch err := p.lines.Err(); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return fmt.Errorf("it sent no %q within %v", wanted, p.patience)
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("it sent a line of over %d bytes", maxLine)
	default:
		return p.gone("closed its output")
	}
}

// gone explains a closed pipe by how the program ended, or by what it did if it is still running.
func (p *Program) gone(did string) error {
	// A shell exits with these when it cannot run a command, or find it.
	const notRunnable, notFound = 126, 127
	if !p.process.end(true) {
		return errors.New("it " + did)
	}
	state, said := p.process.cmd.ProcessState, p.process.complaint.lastLines()
	if code := state.ExitCode(); p.Name == "" && (code == notRunnable || code == notFound) {
		return fmt.Errorf("%w: %s", ErrCommand, said)
	}
	if said != "" {
		return fmt.Errorf("it ended (%v), saying: %s", state, said)
	}
	return fmt.Errorf("it ended (%v)", state)
}

// printable makes a program's words fit for one line of a terminal.
func printable(words string) string {
	fields := strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.300s", strings.Join(fields, " "))
}

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(b []byte) (int, error) {
	const size = 300
	t.kept = append(t.kept, b[max(len(b)-size, 0):]...)
	t.kept = t.kept[max(len(t.kept)-size, 0):]
	return len(b), nil
}

func (t *tail) lastLines() string { return printable(string(t.kept)) }
