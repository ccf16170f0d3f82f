package render

import (
	"strings"

	"bitfall/arcade"
	"bitfall/assets/themes"
)

// MissingCharacters lists those of the settings' texts and languages that neither the theme, the program nor the
// system has a font for.
func MissingCharacters(s *arcade.Settings) []rune {
	texts := []string{s.Cabinet.Name, s.Attract.Message}
	for _, mode := range s.Modes {
		texts = append(texts, mode.Title, mode.Description)
	}
	for _, language := range s.Languages {
		texts = append(texts, language.Characters())
	}
	return themes.Load(s.Display.Theme.Name, s.Display.Theme.Dir).Face.Missing(strings.Join(texts, " "))
}
