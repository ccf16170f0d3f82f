package input_test

import (
	"os"
	"regexp"
	"testing"

	"bitfall/config/configtest"
)

func TestTheManualsExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/controls.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		configtest.Settings(t, example[1])
	}
}
