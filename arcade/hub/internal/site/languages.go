package site

import (
	"net/http"
	"sync"

	"golang.org/x/text/language"

	"bitfall/arcade/text"
)

const (
	languageKey       = "lang"
	languageCookieAge = 365 * 24 * 60 * 60
	// maxAcceptLanguage is how much of that header is read.
	maxAcceptLanguage = 256
)

// languages are those that ship, each read when it is first wanted.
type languages struct {
	library *text.Library
	byTag   map[string]func() *text.Language
}

func newLanguages() *languages {
	l := &languages{byTag: map[string]func() *text.Language{}}
	for _, choice := range l.library.Choices() {
		l.byTag[choice.Tag] = sync.OnceValue(func() *text.Language { return l.library.Load([]string{choice.Tag})[0] })
	}
	return l
}

// find returns nil for a language that does not ship.
func (l *languages) find(written string) *text.Language {
	tag, ok := text.ParseTag(written)
	if load := l.byTag[l.library.ChoiceOf(tag)]; ok && load != nil {
		return load()
	}
	return nil
}

// choose takes ?lang= and remembers it; or else what it remembered; or else the browser's first that ships.
func (l *languages) choose(w http.ResponseWriter, r *http.Request) *text.Language {
	if asked := l.find(r.URL.Query().Get(languageKey)); asked != nil {
		http.SetCookie(w, &http.Cookie{
			Name: languageKey, Value: asked.Tag(), Path: "/", MaxAge: languageCookieAge,
			HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		return asked
	}
	if cookie, err := r.Cookie(languageKey); err == nil {
		if remembered := l.find(cookie.Value); remembered != nil {
			return remembered
		}
	}
	header := r.Header.Get("Accept-Language")
	accepted, _, _ := language.ParseAcceptLanguage(header[:min(len(header), maxAcceptLanguage)]) // nonsense is English
	for _, tag := range accepted {
		if found := l.find(tag.String()); found != nil {
			return found
		}
	}
	return text.English()
}

// Language finds one by its tag. One that does not ship is English.
func (s *Site) Language(tag string) *text.Language {
	if found := s.languages.find(tag); found != nil {
		return found
	}
	return text.English()
}
