package relay

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	roleVariable = "BITFALL_TEST_RELAY"
	// floodLines is far more than a pipe and the relay hold together.
	floodLines = 20_000
)

func TestMain(m *testing.M) {
	role := os.Getenv(roleVariable)
	if role == "" {
		os.Exit(m.Run())
	}
	stop := Start()
	switch role {
	case "flood":
		for i := range floodLines {
			line := fmt.Appendf(nil, "line %d of a program with much to say\n", i)
			_, _ = os.Stderr.Write(line)
			_, _ = unix.Write(unix.Stdout, line) // as a C library would
		}
	case "talk":
		fmt.Fprintln(os.Stdout, "out")
		fmt.Fprint(os.Stderr, "first\n"+strings.Repeat("x", 3*lineSize)+"\n")
	case "crash":
		panic("the reason")
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // until the test has read what it wants
	stop()
}

func child(t *testing.T, role string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), roleVariable+"="+role)
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStalledOrVanishedReaderStopsNothing(t *testing.T) {
	for _, vanished := range []bool{false, true} {
		reader, writer, err := os.Pipe()
		must(t, err)
		if vanished {
			must(t, reader.Close())
		}
		cmd := child(t, "flood")
		cmd.Stdout, cmd.Stderr = writer, writer
		if err := cmd.Run(); err != nil {
			t.Errorf("reader vanished: %v: %v", vanished, err)
		}
		_, _ = reader.Close(), writer.Close()
	}
}

func TestAReaderThatReturnsLearnsWhatItMissed(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	defer func() { _ = reader.Close() }()
	s := &stream{lines: make(chan string, waitingLines), finished: make(chan struct{})}
	s.collect(io.NopCloser(strings.NewReader(strings.Repeat("a line\n", waitingLines+7))))
	go s.deliver(writer)
	all, err := io.ReadAll(reader)
	must(t, err)
	want := strings.Repeat("a line\n", waitingLines) + "bitfall: 7 lines were dropped"
	if !strings.HasPrefix(string(all), want) {
		t.Errorf("the reader got ...%s", all[max(len(all)-100, 0):])
	}
}

func TestEverythingReachesAReader(t *testing.T) {
	cmd := child(t, "talk")
	hold, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	errOut, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	said := map[io.Reader]string{out: "out\n", errOut: "first\n" + strings.Repeat("x", 3*lineSize) + "\n"}
	for reader, want := range said {
		got := make([]byte, len(want))
		if _, err := io.ReadFull(reader, got); err != nil || string(got) != want {
			t.Errorf("got %.40q, %v", got, err)
		}
	}
	must(t, hold.Close())
	must(t, cmd.Wait())
}

func TestACrashIsStillReported(t *testing.T) {
	out, err := child(t, "crash").CombinedOutput()
	if err == nil || !regexp.MustCompile(`(?s)panic: the reason.*TestMain`).Match(out) {
		t.Errorf("%v: %s", err, out)
	}
}
