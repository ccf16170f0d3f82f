// Package evdevtest mocks USB joysticks for SDL's real Linux backend. Unlike a virtual joystick, such a device has a
// real GUID, meets SDL's mappings, and is probed and opened as a file. Each is a FIFO, whose ioctls a preloaded library
// answers, so a test that uses them runs in a second process.
package evdevtest

import (
	_ "embed" // for the library's source
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

//go:embed preload/evdev.c
var librarySource string

const (
	rootVariable  = "MOCK_EVDEV"
	childVariable = "MOCK_EVDEV_PRELOADED"
)

// Delegate runs a top-level test or benchmark again, in a process that has the library, and reports true once
// that has passed. In that process it reports false, and the test should go on.
func Delegate(tb testing.TB) bool {
	tb.Helper()
	if os.Getenv(childVariable) != "" {
		return false
	}
	only := "^" + regexp.QuoteMeta(tb.Name()) + "$"
	args := []string{"-test.v", "-test.run", only}
	benchmark, isBenchmark := tb.(*testing.B)
	if isBenchmark {
		args = []string{"-test.run", "^$", "-test.bench", only, "-test.benchtime", "1x"}
	}
	child := exec.Command(os.Args[0], args...)
	child.Env = append(os.Environ(), "LD_PRELOAD="+buildLibrary(tb), childVariable+"=1")
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), tb.Name()) {
		tb.Fatalf("with mocked devices: %v\n%s", err, out)
	}
	if isBenchmark {
		copyMetrics(benchmark, string(out))
	}
	return true
}

// Preload gives the library to every process that the test starts from now on. Each sees the latest Bus.
func Preload(tb testing.TB) { tb.Setenv("LD_PRELOAD", buildLibrary(tb)) }

func buildLibrary(tb testing.TB) string {
	library := filepath.Join(tb.TempDir(), "evdev.so")
	compiler := exec.Command("cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl")
	compiler.Stdin = strings.NewReader(librarySource)
	if out, err := compiler.CombinedOutput(); err != nil {
		tb.Fatalf("building the mock: %v\n%s", err, out)
	}
	return library
}

// copyMetrics reports the figures in a benchmark's output, each of which follows a tab.
func copyMetrics(b *testing.B, out string) {
	b.ReportMetric(0, "ns/op")
	for _, metric := range regexp.MustCompile(`\t *([0-9.]+) (\S+)`).FindAllStringSubmatch(out, -1) {
		value, err := strconv.ParseFloat(metric[1], 64)
		check(b, err)
		b.ReportMetric(value, metric[2])
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
