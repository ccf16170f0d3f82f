package emulated

import (
	"debug/elf"
	"testing"
)

func TestArm64DrawsThePicturesOfThisMachine(t *testing.T) {
	native := fromMake(t, "BITFALL_PROGRAM", "test-arm64")
	foreign := fromMake(t, "BITFALL_ARM64_PROGRAM", "test-arm64")
	program, err := elf.Open(foreign)
	check(t, err)
	check(t, program.Close())
	if program.Machine != elf.EM_AARCH64 {
		t.Fatalf("%s is for %v", foreign, program.Machine)
	}
	for screen, size := range map[string]string{"title": "640x480", "play": "1280x720", "versus": "480x640"} {
		t.Run(screen, func(t *testing.T) {
			want := drawScreen(t, screen+"-native.png", screen, size, native)
			got := drawScreen(t, screen+"-arm64.png", screen, size, "../../../.ci/arm64", "--run", foreign)
			// SDL blends with other instructions, and Go fuses multiplications and additions on arm64.
			const rounding = 8
			share := unlike(got, want, rounding)
			t.Logf("%.3f%% of the pixels differ, %.3f%% by more than %d in 255",
				100*unlike(got, want, 0), 100*share, rounding)
			if share > 0.0005 {
				t.Error("the pictures are not the same")
			}
		})
	}
}
