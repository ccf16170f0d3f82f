package input_test

import (
	"flag"
	"os"
	"testing"

	"bitfall/arcade/input"
)

func TestMain(m *testing.M) {
	// A fixed seed makes runs repeat. The command line can still choose another.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func bindings(t testing.TB, texts ...string) []input.Binding {
	t.Helper()
	var list []input.Binding
	for _, text := range texts {
		b, err := input.ParseBinding(text)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, b)
	}
	return list
}
