package config

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"bitfall/arcade/engine"
)

func pacesOf(t *testing.T, c *Config, name string) engine.Curve {
	t.Helper()
	curves, err := c.Curves(name)
	must(t, err)
	return curves[0].Paces
}

func framesAt(c engine.Curve, level int) *big.Rat {
	return big.NewRat(c.At(level).Speed.Ticks, c.At(level).Speed.Rows)
}

func roughFramesAt(c engine.Curve, level int) float64 {
	frames, _ := framesAt(c, level).Float64()
	return frames
}

func TestWholeFrameTables(t *testing.T) {
	c := parsed(t, "")
	for name, frames := range map[string][]int64{
		"classic":  {48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1},
		"handheld": {53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3},
		"arcade88": {48, 24, 18, 15, 12, 10, 8, 6, 4, 2, 10, 8, 6, 4, 2, 1},
	} {
		paces := pacesOf(t, c, name)
		for level := range 100 {
			want := engine.Speed{Rows: 1, Ticks: frames[min(level, len(frames)-1)]}
			if got := paces.At(level).Speed; got != want {
				t.Errorf("%s at level %d is %v, want %v", name, level, got, want)
			}
		}
	}
}

func TestMasterTable(t *testing.T) {
	in256ths := map[int]int64{
		0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96, 140: 112, 160: 128,
		170: 144, 200: 4,
		220: 32, 230: 64, 233: 96, 236: 128, 239: 160, 243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280,
		420: 1024, 450: 768, 500: 5120,
	}
	paces := pacesOf(t, parsed(t, ""), "master")
	var want int64
	for level := range engine.MaxLevel + 1 {
		if next, ok := in256ths[level]; ok {
			want = next
		}
		if got := paces.At(level).Speed; got.Rows*256 != want*got.Ticks {
			t.Errorf("level %d is %v, want %d/256", level, got, want)
		}
	}
}

func TestModernTable(t *testing.T) {
	published := []float64{
		60, 47.580, 37.068, 28.364, 21.312, 15.720, 11.381, 8.084, 5.633, 3.849, 2.579, 1.693, 1.089, 0.686, 0.424, 0.256,
		0.151, 0.087, 0.05, 0.05,
	}
	c := parsed(t, "")
	modern, versus := pacesOf(t, c, "modern"), pacesOf(t, c, "versus")
	for i, want := range published {
		formula := max(60*math.Pow(0.8-0.007*float64(i), float64(i)), 0.05)
		if got := roughFramesAt(modern, i+1); math.Abs(got-want) > 0.0005 || math.Abs(got/formula-1) > 1e-7 {
			t.Errorf("level %d is %v frames, want %v", i+1, got, formula)
		}
		if versus.At(i+1).Speed != modern.At(i+1).Speed {
			t.Errorf("versus leaves the modern curve at level %d", i+1)
		}
	}
}

func TestOriginalFallsGeometrically(t *testing.T) {
	paces := pacesOf(t, parsed(t, ""), "original")
	for level := 1; level <= 25; level++ {
		want := 48 * math.Pow(2.0/48, float64(min(level, 20)-1)/19)
		if got := roughFramesAt(paces, level); math.Abs(got/want-1) > 1e-9 {
			t.Errorf("level %d is %v frames, want %v", level, got, want)
		}
	}
}

func TestVersusLockDelayRunsOutAtEightMinutes(t *testing.T) {
	m := parsed(t, "").Settings.Mode("versus")
	after := func(seconds int) engine.Pace {
		return m.Rules.Gravity.At(m.StartLevel + seconds*engine.TicksPerSecond/m.Rules.TicksPerLevel)
	}
	if after(269).LockDelay != engine.RulesDelay || after(270).Speed.Rows != 20 || after(479).LockDelay <= 1 ||
		after(480).LockDelay != 1 {
		t.Errorf("got %v", m.Rules.Gravity)
	}
}

func TestSpeedsAreExact(t *testing.T) {
	for _, c := range []struct {
		unit, interpolate, points string
		level                     int
		frames                    string
	}{
		{"frames_per_row", "step", "[[1, 7]]", 1, "7"},
		{"seconds_per_row", "step", "[[1, 1.0]]", 1, "60"},
		{"seconds_per_row", "step", "[[1, 0.793]]", 1, "2379/50"},
		{"g", "step", `[[1, "1/60"]]`, 1, "60"},
		{"g", "step", "[[1, 0.016666666666666666]]", 1, "60"},
		{"g", "step", `[[1, "4/256"]]`, 1, "64"},
		{"g", "step", "[[1, 1e300]]", 1, "1/20"},
		{"frames_per_row", "step", "[[1, 0.001]]", 1, "1/20"},
		{"frames_per_row", "step", "[[2, 48], [4, 12]]", 3, "48"},
		{"frames_per_row", "linear", "[[2, 48], [4, 12]]", 3, "30"},
		{"frames_per_row", "geometric", "[[2, 48], [4, 12]]", 3, "24"},
		{"frames_per_row", "geometric", "[[0, 1], [999, 1000]]", 666, "100"},
		{"frames_per_row", "linear", "[[2, 48], [4, 12]]", 0, "48"},
		{"frames_per_row", "linear", "[[2, 48], [4, 12]]", 999, "12"},
		{"frames_per_row", "linear", "[[0, 1], [3, 2]]", 1, "4/3"},
		{"g", "linear", `[[2, "1/48"], [4, "1/12"]]`, 3, "96/5"},
		{"g", "linear", "[[0, 1], [3, 40]]", 1, "1/14"},
	} {
		text := fmt.Sprintf("[gravity.c]\nunit = %q\ninterpolate = %q\npoints = %s", c.unit, c.interpolate, c.points)
		if got := framesAt(pacesOf(t, parsed(t, text), "c"), c.level).RatString(); got != c.frames {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestSimplestIsExactWhereItCanBeAndCloseElsewhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		ticks := 1 + random.Int64N(int64(1)<<(1+random.IntN(50)))
		want := big.NewRat(1+ticks/slowestTicks+random.Int64N(ticks), ticks)
		rows, ticks := simplest(want, engine.MaxSpeedTicks)
		got := big.NewRat(rows, ticks)
		off, _ := new(big.Rat).Quo(got, want).Float64()
		if ticks > engine.MaxSpeedTicks || math.Abs(off-1) > 1e-7 ||
			want.Denom().Int64() <= engine.MaxSpeedTicks && got.Cmp(want) != 0 {
			t.Fatalf("%v becomes %v", want, got)
		}
	}
}

func TestDelaysByLevel(t *testing.T) {
	paces := pacesOf(t, parsed(t, `[gravity.c]
		interpolate = "geometric"
		points = [[1, 2]]
		lock_delay_frames = [[10, 30], [20, 0]]
		entry_delay_frames = [[15, 4]]`), "c")
	for level, want := range map[int][2]int{
		9: {engine.RulesDelay, engine.RulesDelay}, 10: {30, engine.RulesDelay}, 15: {15, 4}, 99: {0, 4},
	} {
		if pace := paces.At(level); [2]int{pace.LockDelay, pace.EntryDelay} != want {
			t.Errorf("level %d is %+v, want delays of %v", level, pace, want)
		}
	}
}

func TestAChangedCurveChangesTheGame(t *testing.T) {
	rules := &parsed(t, "[gravity.original]\npoints = [[1, 7]]").Settings.Mode("original").Rules
	game := engine.NewGame(rules, engine.Start{Level: 1})
	var falls []int
	for tick := range 100 {
		before, falling := game.Piece()
		game.Step(0)
		if after, _ := game.Piece(); falling && after.Y < before.Y {
			falls = append(falls, tick)
		}
	}
	if len(falls) != 14 || falls[13]-falls[0] != 13*7 {
		t.Errorf("the piece fell on ticks %v, want every seventh", falls)
	}
}

func TestUnknownNamesFromTheCommandLine(t *testing.T) {
	c := parsed(t, "")
	_, noCurve := c.Curves()
	_, badCurve := c.Curves("Classic", "handhold")
	_, badMode := c.Mode("sprnt")
	wantParts(t, fmt.Sprint(noCurve, badCurve, badMode), "use original, modern",
		`unknown curve "handhold"; did you mean "handheld"?`, `"sprint"`)
}
