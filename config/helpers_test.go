package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func contents(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	must(tb, err)
	return string(text)
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(text), 0o644))
}

func defaults(tb testing.TB) []byte { return []byte(contents(tb, "../cabinet.toml")) }

func parsed(tb testing.TB, text string) *Config {
	tb.Helper()
	c, err := Parse(defaults(tb), []byte(text), FileName)
	must(tb, err)
	return c
}

// refusal is the message for a file that must be refused.
func refusal(tb testing.TB, text string) string {
	tb.Helper()
	_, err := Parse(defaults(tb), []byte(text), FileName)
	if _, ok := errors.AsType[*Error](err); !ok {
		tb.Fatalf("%.80q gives %v, want an *Error", text, err)
	}
	return err.Error()
}

func asJSON(tb testing.TB, c *Config) string {
	var out strings.Builder
	must(tb, c.WriteJSON(&out))
	return out.String()
}

func report(tb testing.TB, c *Config) string {
	var out strings.Builder
	must(tb, c.WriteReport(&out))
	return out.String()
}

// valueOf is a key's literal.
func valueOf(tb testing.TB, c *Config, path string) string {
	tb.Helper()
	for _, t := range flatten(c.tables()) {
		for _, k := range t.keys {
			if t.path+"."+k.name == path {
				return k.literal()
			}
		}
	}
	tb.Fatalf("no key %s", path)
	return ""
}

func wantParts(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}
