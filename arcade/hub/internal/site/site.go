// Package site is what all the hub's pages share: one layout, look and choice of language, and the guards that a
// network full of guests calls for.
//
// A part makes a Page for each of its templates, and adds its routes, before the hub serves:
//
//	page := site.NewPage[Table](s, files, "table.html")
//	s.Get("/table", func(v *site.Visit) error { return page.Show(v, table) })
package site

import (
	"context"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/text"
)

const (
	// MaxBody is the most bytes in a form.
	MaxBody = 64 << 10
	// MaxAddress is the most bytes in a request's path and query.
	MaxAddress = 2048
	// One address may make requestBurst requests at once, and one more each requestInterval.
	requestBurst, requestInterval = 200, 25 * time.Millisecond
	// bodyTimeout is how long a form may take to arrive.
	bodyTimeout = 20 * time.Second
)

// No page has an inline script or style, so a name that slipped through as markup could still do nothing.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// A Handler answers a request. An error from Refuse becomes its page. Any other is logged, and answered with 500.
type Handler func(*Visit) error

// Site is set up by the parts' constructors. After that any goroutine may use it.
type Site struct {
	log       *slog.Logger
	mux       *http.ServeMux
	origins   *http.CrossOriginProtection
	requests  *Limiter
	languages *languages
	assets    *assets
	links     []Link
	problem   *Page[problem]
	streams   streams
	changes   changes
}

// A Link is an entry in the menu at the top of every page.
type Link struct {
	Path  string
	Label text.ID
	// Shown, unless it is nil, says who sees the link. It must be quick.
	Shown func(*Visit) bool
}

// New returns a site with no pages yet.
func New(h *house.House) *Site {
	s := &Site{
		log: h.Log, mux: http.NewServeMux(), origins: http.NewCrossOriginProtection(),
		requests: NewLimiter(requestBurst, requestInterval, time.Now), languages: newLanguages(), assets: newAssets(),
	}
	s.Assets(builtIn)
	s.assets.addArt()
	s.problem = NewPage[problem](s, builtIn, "templates/problem.html")
	s.Get("/static/{name}", s.assets.serve)
	s.Get("/changes", s.serveChanges)
	h.Workers = append(h.Workers, func(ctx context.Context) { s.followView(ctx, h.View) })
	return s
}

// AddLink adds to the menu.
func (s *Site) AddLink(link Link) { s.links = append(s.links, link) }

// Get answers GET and HEAD at a path, which is a pattern of http.ServeMux.
func (s *Site) Get(path string, handler Handler) { s.handle("GET "+path, handler) }

// Post answers a form of up to MaxBody bytes, which has been parsed and has not come from another site.
func (s *Site) Post(path string, handler Handler) { s.handle("POST "+path, Form(handler)) }

// Form parses a request's form before the handler sees it.
func Form(handler Handler) Handler {
	return func(v *Visit) error {
		if err := v.readForm(); err != nil {
			return err
		}
		return handler(v)
	}
}

func (s *Site) handle(pattern string, handler Handler) { s.mux.Handle(pattern, s.Plain(handler)) }

// Mux takes a route that is a plain http.Handler. It gets the site's headers and guards, but for the limit on a body.
func (s *Site) Mux() *http.ServeMux { return s.mux }

// Plain is a Handler as net/http knows one.
func (s *Site) Plain(handler Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := s.visit(w, r)
		if err := handler(v); err != nil {
			s.fail(v, err)
		}
	}
}

// ServeHTTP implements http.Handler.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	// With no-referrer a browser would send "Origin: null", and over plain HTTP only Origin shows where a form is from.
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Permissions-Policy", "camera=(), microphone=(), geolocation=()")
	header.Set("Cache-Control", "no-store")
	if err := s.admit(w, r); err != nil {
		s.fail(s.visit(w, r), err)
		return
	}
	s.mux.ServeHTTP(w, r)
}

// admit refuses a request that no handler should see.
func (s *Site) admit(w http.ResponseWriter, r *http.Request) error {
	// A proxy on the hub's own machine speaks for every guest at once.
	if from := addressOf(r); !from.IsLoopback() {
		if wait := s.requests.Take(from); wait > 0 {
			return TooOften(wait)
		}
	}
	if len(r.RequestURI) > MaxAddress {
		return Refuse(http.StatusRequestURITooLong, "web.error.long_address", text.Number("limit", MaxAddress))
	}
	if _, pattern := s.mux.Handler(r); pattern == "" {
		allowed := s.methodsAt(r)
		if len(allowed) == 0 {
			return NotFound()
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		return Refuse(http.StatusMethodNotAllowed, "web.error.method")
	}
	if s.origins.Check(r) != nil {
		return Refuse(http.StatusForbidden, "web.error.other_site")
	}
	return nil
}

func (s *Site) methodsAt(r *http.Request) (methods []string) {
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := *r
		other.Method = method
		if _, pattern := s.mux.Handler(&other); pattern != "" {
			methods = append(methods, method)
		}
	}
	return methods
}

func seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

func setRetryAfter(w http.ResponseWriter, wait time.Duration) {
	w.Header().Set("Retry-After", strconv.Itoa(seconds(wait)))
}
