// Package desk is the frame of the operator's pages: the way in, and the navigation that other parts add to.
package desk

import (
	"net/http"

	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/text"
)

// Desk is set up by AddPage and Handle. After that any goroutine may use it.
type Desk struct {
	guard *guard.Guard
	pages []link
}

type link struct {
	path  string
	title text.ID
}

// New returns a desk with no pages yet.
func New(g *guard.Guard) *Desk { return &Desk{guard: g} }

// AddPage puts a page in the operator's navigation, after those added before.
func (d *Desk) AddPage(path string, title text.ID) { d.pages = append(d.pages, link{path, title}) }

// Handle adds a route for the operator alone. Its forms are safe from other sites with no token, so long as GET
// changes nothing.
func (d *Desk) Handle(mux *http.ServeMux, pattern string, handler http.HandlerFunc) {
	mux.Handle(pattern, d.guard.Page(handler))
}
