package spreadsheet

import "testing"

func TestAsText(t *testing.T) {
	for cell, want := range map[string]string{
		"": "", "Bar-1": "Bar-1", "a;b": "a;b", "=A1": "'=A1", "\u00a0+1": "'\u00a0+1", "＠x": "'＠x",
		"\t=1": "'\t=1", "\tx": "'\tx", `a;"=1`: `a;'"=1`, "a\n-1": "a\n'-1",
	} {
		if got := AsText(cell); got != want {
			t.Errorf("%q gave %q, want %q", cell, got, want)
		}
	}
}
