package scene

import (
	"bitfall/arcade"
	"bitfall/arcade/text"
)

// spoken is the language of each station, then the view's own.
type spoken [arcade.Seats + 1]string

// noteLanguages keeps a change of language from holding up a frame: what the warm-up has not reached comes late.
func (s *Scene) noteLanguages(v *arcade.View) {
	now := spoken{arcade.Seats: v.Language.Tag()}
	for i := range v.Stations {
		now[i] = v.Stations[i].Language.Tag()
	}
	if s.live && s.spoken != now && s.spoken != (spoken{}) {
		s.setCatchingUp(true)
	}
	s.spoken = now
}

// samplesInEachLanguage is samples for the default language, then for each other on offer.
func samplesInEachLanguage(settings *arcade.Settings, visited bool) (all []sample) {
	if len(settings.Languages) < 2 {
		return samples(settings, visited)
	}
	for _, language := range settings.Languages {
		for _, one := range samples(settings, visited) {
			all = append(all, inLanguage(language, one))
		}
	}
	return all
}

func inLanguage(language *text.Language, one sample) sample {
	return func(v *arcade.View, draw func()) {
		for _, prompt := range [...]text.ID{"till.insert_coin", "till.press_start"} {
			v.Language, v.Prompt = language, language.Say(prompt)
			one(v, draw)
		}
	}
}
