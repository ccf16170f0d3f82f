package site

import (
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"net/netip"
	"time"

	"bitfall/arcade/text"
)

const noticeCookie = "notice"

// Visit is one request and its answer.
type Visit struct {
	W http.ResponseWriter
	R *http.Request
	// Language is the visitor's.
	Language *text.Language
	// Status is what Page.Show answers with. It starts as 200.
	Status int
	// Tabs are the pages of the section that the visitor is in, if it has several.
	Tabs []Link
	site *Site
}

func (s *Site) visit(w http.ResponseWriter, r *http.Request) *Visit {
	return &Visit{W: w, R: r, Language: s.languages.choose(w, r), Status: http.StatusOK, site: s}
}

// Context ends when the visitor leaves.
func (v *Visit) Context() context.Context { return v.R.Context() }

// Address is where the request came from. No header is believed.
func (v *Visit) Address() netip.Addr { return addressOf(v.R) }

func addressOf(r *http.Request) netip.Addr {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // those that are not IP share the zero address
	return from.Addr().Unmap()
}

// Origin is the scheme and host that the visitor asked for, such as "http://192.168.1.9:8080".
func (v *Visit) Origin() string {
	if v.R.TLS != nil {
		return "https://" + v.R.Host
	}
	return "http://" + v.R.Host
}

// Redirect sends the visitor on, as after a form.
func (v *Visit) Redirect(path string) error {
	http.Redirect(v.W, v.R, path, http.StatusSeeOther)
	return nil
}

// Done is Redirect, and the next page shows a notice, which has no placeholders.
func (v *Visit) Done(path string, notice text.ID) error {
	http.SetCookie(v.W, &http.Cookie{
		Name: noticeCookie, Value: string(notice), Path: "/", MaxAge: 60, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	return v.Redirect(path)
}

// takeNotice gives what Done left, once.
func (v *Visit) takeNotice() string {
	cookie, err := v.R.Cookie(noticeCookie)
	if err != nil || v.Refreshing() || !text.Known(text.ID(cookie.Value)) {
		return ""
	}
	http.SetCookie(v.W, &http.Cookie{Name: noticeCookie, Path: "/", MaxAge: -1})
	return v.Language.Say(text.ID(cookie.Value))
}

// Refreshing reports whether the page's script made the request, and no person did.
func (v *Visit) Refreshing() bool { return v.R.Header.Get("Bitfall-Refresh") != "" }

// JSON answers with a value.
func JSON[T any](v *Visit, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	v.write("application/json", append(data, '\n'))
	return nil
}

// Download answers with a file to save.
func (v *Visit) Download(name, contentType string, content []byte) error {
	v.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	v.write(contentType, content)
	return nil
}

func (v *Visit) write(contentType string, content []byte) {
	v.W.Header().Set("Content-Type", contentType)
	v.W.WriteHeader(v.Status)
	_, _ = v.W.Write(content) // fails only if the visitor has left
}

func (v *Visit) readForm() error {
	tooLarge := Refuse(http.StatusRequestEntityTooLarge, "web.error.large_form", text.Number("limit", MaxBody>>10))
	if v.R.ContentLength > MaxBody {
		return tooLarge
	}
	_ = http.NewResponseController(v.W).SetReadDeadline(time.Now().Add(bodyTimeout)) // a test's recorder has none
	v.R.Body = http.MaxBytesReader(v.W, v.R.Body, MaxBody)
	err := v.R.ParseForm()
	if err == nil {
		err = v.R.ParseMultipartForm(MaxBody)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return Refuse(http.StatusBadRequest, "web.error.bad_form")
	}
	return nil
}
