package guard

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// The pages that need no session.
const (
	LoginPath = "/operator/login"
	SetupPath = "/operator/setup"
)

// Page lets in a browser that has logged in, and sends any other to the login.
func (g *Guard) Page(next http.Handler) http.Handler {
	return Private(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch good, err := g.holds(r.Context(), cookie(r, sessionCookie), forSession); {
		case err != nil:
			g.fail(w, r, err)
		case good:
			next.ServeHTTP(w, r)
		case reads(r):
			http.Redirect(w, r, LoginPath+"?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		default:
			http.Redirect(w, r, LoginPath, http.StatusSeeOther)
		}
	}))
}

// API lets in a browser that has logged in, or a script that reads with a bearer token.
func (g *Guard) API(next http.Handler) http.Handler {
	return Private(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		secret, as := cookie(r, sessionCookie), forSession
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if strings.EqualFold(scheme, "Bearer") && reads(r) {
			secret, as = strings.TrimSpace(token), forToken
		}
		switch good, err := g.holds(r.Context(), secret, as); {
		case err != nil:
			g.fail(w, r, err)
		case good:
			next.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", `Bearer realm="bitfall"`)
			http.Error(w, "log in, or send a bearer token from /operator/access", http.StatusUnauthorized)
		}
	}))
}

// Private needs no login. It keeps a route from other sites, from caches, and from plain HTTP beyond this machine.
func Private(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Referrer-Policy", "same-origin")
		exposed := r.TLS == nil && !local(r)
		// Where a browser sends only Origin, the library compares hosts alone, and the guests' plain pages share ours.
		fromPlainPage := r.TLS != nil && !reads(r) && strings.HasPrefix(r.Header.Get("Origin"), "http:")
		switch {
		case exposed && r.Header.Get("X-Forwarded-Proto") == "https": // a redirect would come back here for ever
			http.Error(w, "a proxy must use https:// to reach the hub", http.StatusForbidden)
		case exposed && reads(r) && r.Header.Get("Authorization") == "":
			http.Redirect(w, r, "https://"+withPort(r.Host)+r.URL.RequestURI(), http.StatusSeeOther)
		case exposed: // a redirect would hide that a secret has crossed the network unprotected
			http.Error(w, "use https:// for this address", http.StatusForbidden)
		case fromPlainPage || origins.Check(r) != nil:
			http.Error(w, "this form came from another site", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// Origin is where the operator's pages are, given where the guests' are, such as "http://192.168.1.9:7420".
func Origin(guests string) string {
	host, plain := strings.CutPrefix(guests, "http://")
	if !plain || namesThisMachine(host) {
		return guests
	}
	return "https://" + withPort(host)
}

// Familiar reports whether a browser seems to have logged in before. It proves nothing.
func Familiar(r *http.Request) bool { return cookie(r, deviceCookie) != "" }

// withPort spells out port 80, since HTTPS is served on the port that HTTP came to.
func withPort(host string) string {
	if (&url.URL{Host: host}).Port() == "" {
		return host + ":80"
	}
	return host
}

func reads(r *http.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

// local reports whether a request is from this machine, for this machine. Another site can point its own name at
// 127.0.0.1, and a proxy on this machine speaks for anyone, so neither counts. Its headers can only take trust away.
func local(r *http.Request) bool {
	proxied := slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via"},
		func(header string) bool { return r.Header.Get(header) != "" })
	return addressOf(r).IsLoopback() && namesThisMachine(r.Host) && !proxied
}

func namesThisMachine(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name) // a name gives the zero address
	return strings.EqualFold(name, "localhost") || address.IsLoopback() || address.IsUnspecified()
}

func addressOf(r *http.Request) netip.Addr {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address is a stranger's
	return from.Addr().Unmap()
}

func (g *Guard) fail(w http.ResponseWriter, r *http.Request, err error) {
	if r.Context().Err() == nil {
		g.house.Log.Error("a login could not be checked", "error", err)
	}
	http.Error(w, "the hub failed; its log says why", http.StatusServiceUnavailable)
}
