package site

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"bitfall/arcade/text"
)

//go:embed templates static
var builtIn embed.FS

// Page is a template inside the layout. T is the dot of the blocks that it defines:
//
//	title   the page's name
//	main    its content, beginning with an h1
//	head    optional: its own <link> and <script>, by way of asset
//	class   optional: the class of <body>. "wide" lifts the limit on the width, "bare" leaves out the header and
//	        footer, and "clear" the background too
//
// See functions for what a template may call.
type Page[T any] struct {
	site *Site
	// byTag parses the templates for a language, the first time that it is wanted.
	byTag map[string]func() *template.Template
}

// NewPage reads the files that match the patterns. It panics at a mistake in them, since they are part of the program.
func NewPage[T any](s *Site, files fs.FS, patterns ...string) *Page[T] {
	p := &Page[T]{site: s, byTag: map[string]func() *template.Template{}}
	for tag, load := range s.languages.byTag {
		p.byTag[tag] = sync.OnceValue(func() *template.Template {
			layout := template.New("layout.html").Funcs(s.functions(load()))
			template.Must(layout.ParseFS(builtIn, "templates/layout.html"))
			return template.Must(layout.ParseFS(files, patterns...))
		})
	}
	p.byTag[text.English().Tag()]()
	return p
}

// frame is the dot of the layout.
type frame[T any] struct {
	Data             T
	Tag, Own         string
	Notice, Release  string
	Links, Languages []anchor
	// Posted says that the page answers a form, so that reloading it would send the form again.
	Posted bool
	Tabs   []anchor
}

type anchor struct {
	Address, Label, Tag string
	Current             bool
}

// Show answers with the whole page, and Visit.Status.
func (p *Page[T]) Show(v *Visit, data T) error {
	f := frame[T]{Data: data, Tag: v.Language.Tag(), Notice: v.takeNotice(), Release: p.site.assets.release()}
	f.Posted = v.R.Method == http.MethodPost
	for _, link := range p.site.links {
		if link.Shown == nil || link.Shown(v) {
			here := v.R.URL.Path == link.Path || strings.HasPrefix(v.R.URL.Path, link.Path+"/")
			f.Links = append(f.Links, anchor{Address: link.Path, Label: v.Language.Say(link.Label), Current: here})
		}
	}
	f.Tabs = v.tabs()
	query := v.R.URL.Query()
	for _, choice := range p.site.languages.library.Choices() {
		query.Set(languageKey, choice.Tag)
		f.Languages = append(f.Languages, anchor{"?" + query.Encode(), choice.Name, choice.Tag, choice.Tag == f.Tag})
		if choice.Tag == f.Tag {
			f.Own = choice.Name
		}
	}
	var page bytes.Buffer
	if err := p.byTag[f.Tag]().Execute(&page, f); err != nil {
		return err
	}
	v.W.Header().Set("Content-Language", f.Tag)
	v.write("text/html; charset=utf-8", page.Bytes())
	return nil
}

// tabs marks the last that the page is under, since the first is often the start of all the others' paths.
func (v *Visit) tabs() (tabs []anchor) {
	current := -1
	for i, tab := range v.Tabs {
		tabs = append(tabs, anchor{Address: tab.Path, Label: v.Language.Say(tab.Label)})
		if strings.HasPrefix(v.R.URL.Path+"/", tab.Path+"/") {
			current = i
		}
	}
	if current >= 0 {
		tabs[current].Current = true
	}
	return tabs
}

// Block renders one template that the files define, without the layout, in one of the Site's languages.
func (p *Page[T]) Block(l *text.Language, name string, data T) (template.HTML, error) {
	var block strings.Builder
	err := p.byTag[l.Tag()]().ExecuteTemplate(&block, name, data)
	return template.HTML(block.String()), err
}
