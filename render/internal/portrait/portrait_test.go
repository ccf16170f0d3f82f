package portrait

import (
	"testing"

	"bitfall/arcade"
	"bitfall/assets/art"
)

func TestEveryFaceAndMoodDiffersInEveryStyleEvenWhenSmall(t *testing.T) {
	for _, size := range []int32{20, 64} {
		for style := range art.Flat + 1 {
			seen := map[string]bool{}
			for character := arcade.Pip; character <= arcade.Vigil; character++ {
				seen[string(Head{character, false, size, style}.Paint().Pix)] = true
				for mood := range arcade.Moods {
					seen[string(Expression{character, mood, size, style}.Paint().Pix)] = true
				}
			}
			if want := 5 * (1 + int(arcade.Moods)); len(seen) != want {
				t.Errorf("size %d, style %d: %d different pictures, want %d", size, style, len(seen), want)
			}
		}
	}
}
