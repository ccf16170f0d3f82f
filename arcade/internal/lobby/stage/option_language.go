package stage

import (
	"slices"

	"bitfall/arcade/internal/model"
)

// languageOption names each language in itself, so that a player can find theirs from any other.
type languageOption struct{}

func (languageOption) position(now *Situation, _ *Choosing) (at, count int) {
	return max(slices.Index(now.Settings.Languages, now.Language), 0), len(now.Settings.Languages)
}

func (languageOption) set(now *Situation, _ *Choosing, at int) {
	now.Language = now.Settings.Languages[at]
	now.Preferences.Language = now.Language.Tag()
}

func (languageOption) describe(now *Situation, _ *Choosing) model.Option {
	return wording{"language.name", "language.option_help"}.row(now.Language, "language.option")
}
