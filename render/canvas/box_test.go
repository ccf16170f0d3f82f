package canvas

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func anyBox(t *rapid.T, name string) Box {
	place, side := rapid.IntRange(-50, 50), rapid.IntRange(0, 60)
	return Box{place.Draw(t, name+".X"), place.Draw(t, name+".Y"), side.Draw(t, name+".W"), side.Draw(t, name+".H")}
}

func rectOf(b Box) image.Rectangle {
	if b.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(b.X, b.Y, b.Right(), b.Bottom())
}

func TestIntersectAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyBox(t, "a"), anyBox(t, "b")
		if got, want := rectOf(a.Intersect(b)), rectOf(a).Intersect(rectOf(b)); !got.Eq(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCutsTakeFromTheirOwnSideAndLeaveTheRest(t *testing.T) {
	b := Box{10, 20, 100, 50}
	top := b.CutTop(5)
	bottom := b.CutBottom(6)
	left := b.CutLeft(7)
	right := b.CutRight(8)
	want := [...]Box{{10, 20, 100, 5}, {10, 64, 100, 6}, {10, 25, 7, 39}, {102, 25, 8, 39}, {17, 25, 85, 39}}
	if got := [...]Box{top, bottom, left, right, b}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlacing(t *testing.T) {
	b := Box{10, 20, 100, 50}
	got := [...]Box{b.Inset(5, -1), b.Centred(20, 70), b.AtMost(20, 70), b.Row(2, 3), b.Column(1, 3), b.Moved(1, -2)}
	want := [...]Box{
		{15, 19, 90, 52}, {50, 10, 20, 70}, {50, 20, 20, 50}, {10, 52, 100, 16}, {43, 20, 33, 50}, {11, 18, 100, 50},
	}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
