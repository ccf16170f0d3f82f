package plot

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"bitfall/arcade/engine"
)

func pace(level int, rows, ticks int64) engine.Pace {
	return engine.Pace{
		Level: level, Speed: engine.Speed{Rows: rows, Ticks: ticks}, LockDelay: engine.RulesDelay,
		EntryDelay: engine.RulesDelay,
	}
}

// decades is ten times as fast at each step, and sets a lock delay at its last.
func decades() Curve {
	last := pace(4, 1, 1)
	last.LockDelay = 0
	return Curve{Name: "decades", First: 1, Last: 4, Paces: engine.Curve{pace(0, 1, 100), pace(3, 1, 10), last}}
}

func written(t *testing.T, write func(io.Writer, []Curve) error, curves ...Curve) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, curves); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestJSONHasOneRowForEachLevel(t *testing.T) {
	var got bytes.Buffer
	if err := json.Compact(&got, []byte(written(t, WriteJSON, decades()))); err != nil {
		t.Fatal(err)
	}
	want := `[{"level":1,"frames_per_row":100,"g":0.01},{"level":2,"frames_per_row":100,"g":0.01},` +
		`{"level":3,"frames_per_row":10,"g":0.1},{"level":4,"frames_per_row":1,"g":1,"lock_delay_frames":0}]`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
	if named := strings.Count(written(t, WriteJSON, decades(), decades()), `"curve": "decades"`); named != 8 {
		t.Errorf("%d rows of two curves are named, want 8", named)
	}
}

func TestTableAndChart(t *testing.T) {
	got := written(t, WriteText, decades())
	for _, want := range []string{
		`decades
   level   frames/row   seconds/row        G   lock delay   entry delay
     1-2      100.000       1.66667   0.0100            -             -
       3       10.000       0.16667   0.1000            -             -
      4+        1.000       0.01667   1.0000            0             -
`,
		"\n       1 |" + strings.Repeat(" ", 18) + strings.Repeat("#", 42) + "\n",
		"\n    0.01 |############\n",
		"\n   level  1     2     3     4 ",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func picture(t *testing.T, curves ...Curve) image.Image {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(written(t, WritePNG, curves...)))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// inkHeight is the top of a curve's line in one column, or 0.
func inkHeight(picture image.Image, x, curve int) int {
	for y := topMargin; y < topMargin+plotHeight; y++ {
		if picture.At(x, y) == curveInk(curve) {
			return y
		}
	}
	return 0
}

func TestEqualRatiosAreEqualStepsInThePicture(t *testing.T) {
	const levelWidth = (pictureWidth - 2*sideMargin) / 10
	p := picture(t, decades())
	y := func(level int) int { return inkHeight(p, sideMargin+(level-1)*levelWidth+levelWidth/2, 0) }
	if lower, upper := y(2)-y(3), y(3)-y(4); y(1) != y(2) || lower < 100 || max(lower-upper, upper-lower) > 1 {
		t.Errorf("levels 1 to 4 are at heights %d, %d, %d and %d", y(1), y(2), y(3), y(4))
	}
}

func TestOddCurvesAreDrawn(t *testing.T) {
	flat := Curve{Name: strings.Repeat("W", 32), Paces: engine.Curve{pace(0, 20, 1)}}
	late := Curve{Name: "late", First: engine.MaxLevel, Last: engine.MaxLevel, Paces: engine.Curve{pace(0, 1, 216_000)}}
	long := Curve{Name: "long", Last: engine.MaxLevel, Paces: engine.Curve{pace(0, 1, 60), pace(engine.MaxLevel, 2, 1)}}
	for _, curves := range [][]Curve{{flat}, {late}, {long}, {decades(), long, flat}} {
		if inkHeight(picture(t, curves...), pictureWidth/2, len(curves)-1) == 0 ||
			!strings.Contains(written(t, WriteText, curves...), "log scale") {
			t.Errorf("%s is not drawn", curves[0].Name)
		}
	}
}
