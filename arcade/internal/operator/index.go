package operator

import (
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/text"
)

// indexPage cuts a long list, in alphabetical order, into a page for each initial, so that a stick soon reaches
// any entry. The entries' Keys are their names, and are never empty.
func indexPage(title text.ID, all func() []menu.Entry) *menu.Page {
	return &menu.Page{Title: text.New(title), Entries: func() (index []menu.Entry) {
		for rest := all(); len(rest) > 0; {
			initial, count := rest[0].Key[:1], 1
			for count < len(rest) && rest[count].Key[:1] == initial {
				count++
			}
			group := rest[:count:count]
			rest = rest[count:]
			index = append(index, menu.Entry{Key: initial, Label: text.Verbatim(initial), Run: menu.Opens(func() *menu.Page {
				return &menu.Page{Title: text.New(title), Entries: func() []menu.Entry { return group }}
			})})
		}
		return index
	}}
}
