package hubtest

import (
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
)

// Password is the operator's, once a test has logged in.
const Password = "correct horse battery"

// OperatorCookie logs in, first setting the password if there is none, and returns the session for a browser.
func (h *Hub) OperatorCookie() *http.Cookie {
	h.tb.Helper()
	reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, h.URL("/"), nil)
	request.RemoteAddr = "127.0.0.1:1"
	if err := h.logIn(reply, request); err != nil {
		h.tb.Fatal(err)
	}
	return reply.Result().Cookies()[0]
}

func (h *Hub) logIn(w http.ResponseWriter, r *http.Request) error {
	if set, err := h.Guard.HasPassword(r.Context()); err != nil {
		return err
	} else if set {
		return h.Guard.LogIn(w, r, Password)
	}
	link, err := h.Guard.NewLink(r.Context())
	if err != nil {
		return err
	}
	parsed, err := url.Parse(link)
	if err != nil {
		return err
	}
	return h.Guard.SetPassword(w, r, parsed.Query().Get("code"), Password)
}

// Operator returns a client that has logged in, and follows redirects.
func (h *Hub) Operator() *http.Client {
	h.tb.Helper()
	jar, _ := cookiejar.New(nil) // never fails
	jar.SetCookies(&url.URL{Scheme: "http", Host: h.Pages.String()}, []*http.Cookie{h.OperatorCookie()})
	return &http.Client{Jar: jar, Timeout: Patience, Transport: &http.Transport{DisableKeepAlives: true}}
}
