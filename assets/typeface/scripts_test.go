package typeface

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/text"
	"bitfall/assets/paint"
)

func withoutSystemFonts(t *testing.T) {
	for _, name := range []string{"XDG_DATA_DIRS", "XDG_DATA_HOME", "HOME"} {
		t.Setenv(name, t.TempDir())
	}
}

func line(f *Face, text string) []rune { return f.AppendLine(nil, []byte(text), Reading{}) }

func TestTheLanguagesThatShipNeedNoSystemFont(t *testing.T) {
	withoutSystemFonts(t)
	f, library := New(), text.NewLibrary()
	for _, choice := range library.Choices() {
		characters := library.Load([]string{choice.Tag})[0].Characters()
		for _, piece := range f.AppendLine(nil, []byte(characters), Reading{Region: RegionOf(choice.Tag)}) {
			if f.letter(piece).missing {
				t.Fatalf("%s lacks some of %q", choice.Tag, f.Missing(characters))
			}
		}
		if missing := f.Missing(choice.Name); missing != nil {
			t.Errorf("the menu cannot write %q", missing)
		}
	}
	if got := string(f.Missing("a 漢 ก한ก")); got != "ก" {
		t.Errorf("got %q as missing", got)
	}
}

func TestLargeIdeographsComeFromTheSystemInTheRegionsForm(t *testing.T) {
	f, large := New(), Cut{Size: 40}
	bone := func(f *Face, region Region, cut Cut) string {
		piece, _ := f.Next([]byte("骨"), Reading{Region: region})
		return picture(f, piece, cut)
	}
	japanese, small := bone(f, Japan, large), bone(f, Japan, Cut{Size: PixelSize})
	if !strings.Contains(japanese, "+") || japanese == bone(f, China, large) {
		t.Errorf("with Noto CJK installed, this should be smooth and unlike the Chinese:\n%s", japanese)
	}
	withoutSystemFonts(t)
	if strings.Contains(small, "+") || small != bone(New(), Japan, Cut{Size: PixelSize}) {
		t.Errorf("this should be the bitmap:\n%s", small)
	}
}

func TestWordsAreShaped(t *testing.T) {
	f, cut := New(), Cut{Size: 40}
	if missing := f.Missing("بكिก"); missing != nil {
		t.Fatalf("Noto should be installed, but no font has %q", missing)
	}
	arabic := line(f, "ببب")
	field := paint.NewField(image.Rect(0, -20, f.Span(arabic, cut), 60), 1)
	f.Trace(field, arabic[0], 0, 0, cut)
	for x := 10; x < field.Rect.Max.X-10; x++ {
		nearest := field.Reach
		for y := range 42 {
			nearest = min(nearest, field.At(x, y))
		}
		if nearest > 0 {
			t.Fatalf("the letters are not joined at %d", x)
		}
	}
	if conjunct, apart := f.Width("क्ष", cut), f.Width("क", cut)+f.Width("ष", cut); conjunct > apart*3/4 {
		t.Errorf("the conjunct is %d wide, and its letters %d", conjunct, apart)
	}
	if thai := line(f, "ที่เกม"); len(thai) != 3 || f.Width("ที่", cut) != f.Width("ท", cut) {
		t.Errorf("Thai marks and vowels should stay with their consonants: %v", thai)
	}
}

func TestRightToLeftTextIsReordered(t *testing.T) {
	f := New()
	first, second := line(f, "لعبة")[0], line(f, "جديدة")[0]
	for text, want := range map[string][]rune{
		"لعبة جديدة":      {second, ' ', first},
		"لعبة 12 (جديدة)": {'(', second, ')', ' ', '1', '2', ' ', first},
		"لعبة 34 (جديدة)": {'(', second, ')', ' ', '3', '4', ' ', first},
		"Go لعبة جديدة!":  {'G', 'o', ' ', second, ' ', first, '!'},
	} {
		if got := line(f, text); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestAHurriedReaderNeverWaitsAndThenAllocatesNothing(t *testing.T) {
	f, text, hurried := New(), []byte("漢 لعبة 10 खेल"), Reading{Hurried: true}
	f.borrowed.reading.Lock()
	pieces := f.AppendLine(nil, text, hurried)
	f.borrowed.reading.Unlock()
	for deadline := time.Now().Add(time.Minute); slices.Contains(pieces, Blank); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the pieces never came")
		}
		pieces = f.AppendLine(pieces[:0], text, hurried)
	}
	digit := slices.Index(text, '1')
	if n := testing.AllocsPerRun(8, func() {
		text[digit] = '0' + (text[digit]-'0'+1)%10
		f.Span(f.AppendLine(pieces[:0], text, hurried), Cut{Size: 20})
	}); n > 0 || !slices.Equal(pieces, line(f, string(text))) {
		t.Errorf("%v allocations, and the pieces %v", n, pieces)
	}
}

func TestEnglishReadsNoOtherFont(t *testing.T) {
	f := New()
	f.Width(text.English().Characters(), Cut{Size: 20})
	if f.borrowed.system.listed || len(f.borrowed.letters) > 0 {
		t.Error("a font was looked for")
	}
}
