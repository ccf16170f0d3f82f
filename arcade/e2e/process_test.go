package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"testing"

	"bitfall/arcade/internal/cabinettest"
)

// TestMain builds the binary, and puts it first on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bitfall-e2e")
	if err != nil {
		panic(err)
	}
	build := exec.Command("go", "build", "-o", dir, "bitfall")
	build.Stderr = os.Stderr
	path := dir + string(os.PathListSeparator) + os.Getenv("PATH")
	if err := errors.Join(build.Run(), os.Setenv("PATH", path)); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	cabinettest.Check(tb, err)
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	cabinettest.Eventually(tb, what, done)
}

// site is the folder of one cabinet, with what only these tests ask of it.
type site struct{ *cabinettest.Site }

func newSite(tb testing.TB, size string, toml ...string) *site {
	tb.Helper()
	// go test reruns a cached test only for files that it is seen to use.
	for _, source := range []string{"../../main.go", "../../cabinet.toml"} {
		_, err := os.Stat(source)
		check(tb, err)
	}
	_, err := os.ReadDir("../cli")
	check(tb, err)
	return &site{cabinettest.NewSite(tb, "bitfall", size, toml...)}
}

type audit struct {
	Coins, Credits, Games, Units int
	Warning                      string
	StoredGames                  int `json:"stored_games"`
	Scores                       []struct{ ID, Score int }
	Lifetime                     struct {
		Bought int `json:"credits_bought"`
		Spent  int `json:"credits_spent"`
	}
}

func (s *site) audit() audit {
	s.Helper()
	text, err := s.Command("audit", "--json").Output()
	check(s, err)
	var a audit
	check(s, json.Unmarshal(text, &a))
	return a
}
