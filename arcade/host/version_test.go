package host

import (
	"runtime/debug"
	"testing"
)

func TestVersion(t *testing.T) {
	built := func(version string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: version}} }
	for _, c := range []struct {
		stamp string
		info  *debug.BuildInfo
		want  string
	}{
		{"1.2.0", built("v1.1.0"), "1.2.0"},
		{"", built("v1.1.0+dirty"), "1.1.0+dirty"},
		{"", built("(devel)"), "devel"},
		{"", nil, "devel"},
	} {
		if got := version(c.stamp, c.info); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
