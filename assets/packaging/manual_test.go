// Package packaging_test holds the files of the Debian package to the program that they describe.
package packaging_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func output(t *testing.T, name string, args ...string) string {
	t.Helper()
	text, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, text)
	}
	return string(text)
}

// captures lists what the pattern's group matches in text, sorted and without repeats.
func captures(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func between(text, start, end string) string {
	_, text, _ = strings.Cut(text, start)
	text, _, _ = strings.Cut(text, end)
	return text
}

func flagsIn(text string) []string {
	return slices.DeleteFunc(captures(`--([a-z][a-z-]*)`, text), func(flag string) bool { return flag == "help" })
}

// programFlags maps each command to its own flags. The program itself is the command "".
func programFlags(t *testing.T, pkg, sources string) map[string][]string {
	// go test caches a result by the files that the test itself touches, and cannot see into go build.
	if _, err := os.ReadDir(sources); err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(t.TempDir(), "bitfall")
	output(t, "go", "build", "-o", program, pkg)
	help := output(t, program, "--help")
	flags := map[string][]string{"": flagsIn(between(help, "\nFlags:\n", "\n\n"))}
	for _, command := range captures(`(?m)^  (\S+)`, between(help, "\nAvailable Commands:\n", "\n\n")) {
		flags[command] = flagsIn(between(output(t, program, command, "--help"), "\nFlags:\n", "\n\n"))
	}
	return flags
}

// manualFlags is programFlags as the manual page has it.
func manualFlags(t *testing.T, file string) map[string][]string {
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(source), `\-`, "-")
	flags := map[string][]string{"": flagsIn(between(page, "\n.SH OPTIONS", "\n.SH "))}
	for _, section := range strings.Split(between(page, "\n.SH COMMANDS", "\n.SH "), "\n.SS ")[1:] {
		flags[strings.Fields(section)[0]] = flagsIn(section)
	}
	return flags
}

func TestTheManualPageHasExactlyTheProgramsCommandsAndFlags(t *testing.T) {
	for page, program := range map[string]map[string][]string{
		"bitfall.6":         programFlags(t, "bitfall", "../../arcade/cli"),
		"hub/bitfall-hub.6": programFlags(t, "bitfall/arcade/hub", "../../arcade/hub/internal/cli"),
	} {
		if diff := cmp.Diff(program, manualFlags(t, page), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s is out of date (-program +manual):\n%s", page, diff)
		}
	}
}
