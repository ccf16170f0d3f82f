package host

import (
	"runtime/debug"
	"strings"
)

// Version names this build. It is stamp, the value that the linker was given, if there is one,
// and otherwise whatever the go command recorded about the source.
func Version(stamp string) string {
	info, _ := debug.ReadBuildInfo()
	return version(stamp, info)
}

func version(stamp string, info *debug.BuildInfo) string {
	switch {
	case stamp != "":
		return stamp
	case info != nil && strings.HasPrefix(info.Main.Version, "v"):
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "devel"
}
