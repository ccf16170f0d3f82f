package render

import (
	"bytes"
	"image/color"
	"image/png"
	"log/slog"
	"testing"

	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

func TestOnlyAScreenshotOfSamplesIsStamped(t *testing.T) {
	for scene, want := range map[string]bool{"scores": true, "books": true, "title": false} {
		var file bytes.Buffer
		request := showcase.Request{Scene: scene, Settings: configtest.Settings(t)}
		if err := Screenshot(&file, request, MinSide, MinSide, slog.New(slog.DiscardHandler)); err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(&file)
		if err != nil {
			t.Fatal(err)
		}
		corner := color.RGBAModel.Convert(picture.At(MinSide-1, 0))
		if got := corner == (color.RGBA{R: 255, G: 214, A: 255}); got != want {
			t.Errorf("%s: stamped is %v", scene, got)
		}
	}
}
