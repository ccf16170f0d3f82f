// Package configtest gives tests the settings of a real cabinet.
package configtest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"bitfall/arcade"
	"bitfall/config"
)

// defaults returns the project's cabinet.toml.
func defaults(tb testing.TB) []byte {
	tb.Helper()
	// This file's path is not absolute in a trimmed build. The test's own folder is then the place to start.
	_, start, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(start) {
		start, _ = filepath.Abs(".")
	}
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "cabinet.toml")); err == nil {
			return text
		}
	}
	tb.Fatalf("no cabinet.toml above %s", start)
	return nil
}

// Settings returns the default settings, changed by any lines of TOML, such as "coins.free_play = false".
// Each call returns settings of its own.
func Settings(tb testing.TB, lines ...string) *arcade.Settings {
	tb.Helper()
	c, err := config.Parse(defaults(tb), []byte(strings.Join(lines, "\n")), "test.toml")
	if err != nil {
		tb.Fatal(err)
	}
	return c.Settings
}
