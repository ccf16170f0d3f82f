package sounds

import (
	"io/fs"
	"testing"
)

func TestContentHasEveryFile(t *testing.T) {
	names, err := fs.Glob(Files(), "*/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("the files are %v: %v", names, err)
	}
	for _, name := range names {
		if want, err := fs.ReadFile(Files(), name); err != nil || Content(name) != string(want) {
			t.Errorf("Content has %d bytes of %s, and Files has %d: %v", len(Content(name)), name, len(want), err)
		}
	}
}
