package site

import (
	"sync"

	"bitfall/arcade/hub/internal/site/artwork"
)

// addArt offers the game's own pictures. Each is painted when it is first asked for.
func (a *assets) addArt() {
	for name, paint := range map[string]func() []byte{
		"logo.png": artwork.Logo, "icon.png": artwork.Icon, "blocks.png": artwork.Blocks, "city.jpg": artwork.City,
		"bitfall.ttf": artwork.Font,
	} {
		a.content[name] = sync.OnceValue(paint)
	}
}
