// Package desk is the frame of the operator's pages: the way in, and the navigation that other parts add to.
package desk

import (
	"embed"
	"net/http"
	"slices"

	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

// Home is the operator's first page.
const Home = "/operator"

const accessPath = Home + "/access"

//go:embed *.html
var files embed.FS

// Desk is set up by the parts' constructors. After that any goroutine may use it.
type Desk struct {
	guard *guard.Guard
	site  *site.Site
	// pages ends with the desk's own.
	pages []site.Link

	login  *site.Page[loginForm]
	setup  *site.Page[setupForm]
	access *site.Page[accessPage]
}

// New adds the pages for logging in and out, for the password, and for tokens.
func New(s *site.Site, g *guard.Guard) *Desk {
	d := &Desk{
		guard: g, site: s, pages: []site.Link{{Path: accessPath, Label: "desk.access.title"}},
		login:  site.NewPage[loginForm](s, files, "login.html", "fields.html"),
		setup:  site.NewPage[setupForm](s, files, "setup.html", "fields.html"),
		access: site.NewPage[accessPage](s, files, "access.html", "fields.html"),
	}
	for pattern, handler := range map[string]site.Handler{
		"GET " + guard.LoginPath: d.showLogin, "POST " + guard.LoginPath: site.Form(d.logIn),
		"GET " + guard.SetupPath: d.showSetup, "POST " + guard.SetupPath: site.Form(d.setUp),
	} {
		s.Mux().Handle(pattern, guard.Private(s.Plain(handler)))
	}
	d.Get(Home+"/{$}", func(v *site.Visit) error { return v.Redirect(Home) })
	d.Get(accessPath, func(v *site.Visit) error { return d.showAccess(v, accessPage{}) })
	d.Post(accessPath, d.changeAccess)
	s.AddLink(site.Link{Path: Home, Label: "desk.title", Shown: func(v *site.Visit) bool { return guard.Familiar(v.R) }})
	return d
}

// AddPage puts a page in the operator's navigation, after those added before.
func (d *Desk) AddPage(path string, title text.ID) {
	d.pages = slices.Insert(d.pages, len(d.pages)-1, site.Link{Path: path, Label: title})
}

// Get is the site's, for the operator alone. Any site.Page that it shows has the operator's navigation.
// It must change nothing, since another site can cause a GET.
func (d *Desk) Get(path string, handler site.Handler) {
	d.Handle(d.site.Mux(), "GET "+path, d.site.Plain(d.framed(handler)))
}

// Post is the site's, for the operator alone. The form needs no token to be safe from other sites.
func (d *Desk) Post(path string, handler site.Handler) {
	d.Handle(d.site.Mux(), "POST "+path, d.site.Plain(d.framed(site.Form(handler))))
}

// Handle adds a plain route for the operator alone.
func (d *Desk) Handle(mux *http.ServeMux, pattern string, handler http.HandlerFunc) {
	mux.Handle(pattern, d.guard.Page(handler))
}

// API adds a route to read, which a script with a token may use too.
func (d *Desk) API(path string, handler http.Handler) {
	d.site.Mux().Handle("GET "+path, d.guard.API(handler))
}

func (d *Desk) framed(handler site.Handler) site.Handler {
	return func(v *site.Visit) error {
		v.Tabs = d.pages
		return handler(v)
	}
}
