package site_test

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"bitfall/arcade/hub/internal/house"
	"bitfall/arcade/hub/internal/site"
)

const guestbook = `{{define "title"}}Guests{{end}}
{{define "main"}}<h1>Guests</h1>
<p id="last" data-refresh="guests">{{.}} <a href="/">home</a></p>
<p>{{say "web.error.too_often" "count" 1234}} {{number 5678}} {{clock 3690}}</p>{{qr "http://hub/" "the hub"}}
<form method="post" action="/sign"><label>Name <input name="name"></label><button>Sign</button></form>{{end}}`

// newSite has a page that shows the last name signed.
func newSite() *site.Site {
	s := site.New(&house.House{Log: slog.New(slog.DiscardHandler)})
	page := site.NewPage[string](s, fstest.MapFS{"guests.html": {Data: []byte(guestbook)}}, "guests.html")
	last := make(chan string, 1)
	last <- "nobody"
	s.Get("/{$}", func(v *site.Visit) error {
		name := <-last
		last <- name
		return page.Show(v, name)
	})
	s.Post("/sign", func(v *site.Visit) error {
		<-last
		last <- v.R.PostFormValue("name")
		s.Changed("guests")
		return v.Done("/", "web.to_scores")
	})
	s.Get("/broken", func(*site.Visit) error { return errors.New("a secret") })
	return s
}

func ask(s *site.Site, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	s.ServeHTTP(w, r)
	return w
}

func TestEachRequestGetsItsAnswerOrAClearRefusal(t *testing.T) {
	s := newSite()
	for _, c := range []struct {
		method, target, body string
		headers              []string
		status               int
		says                 string
	}{
		{"GET", "/", "", nil, 200, "Wait 1,234 seconds. 5,678 1:01.50"},
		{"GET", "/nothing", "", nil, 404, "no such page"},
		{"GET", "/api/v1/nothing", "", nil, 404, `{"error":"There is no such page."}`},
		{"GET", "/static/nothing.js", "", nil, 404, "no such page"},
		{"GET", "/sign", "", nil, 405, "cannot be used in that way"},
		{"GET", "/?" + strings.Repeat("a", site.MaxAddress), "", nil, 414, "at most 2,048"},
		{"GET", "/broken", "", nil, 500, "Its log says"},
		{"GET", "/changes?topics=a+b+c+d+e+f+g+h+i", "", nil, 400, "could not be read"},
		{"POST", "/sign", "name=" + strings.Repeat("a", site.MaxBody), nil, 413, "at most 64 kB"},
		{"POST", "/sign", "name=%zz", nil, 400, "could not be read"},
		{"POST", "/sign", "name=A", []string{"Origin", "http://elsewhere.test"}, 403, "another site"},
		{"POST", "/sign", "name=A", []string{"Sec-Fetch-Site", "same-site"}, 403, "another site"},
		{"GET", "/", "", nil, 200, "nobody"},
		{"POST", "/sign", "name=<b>", []string{"Origin", "http://example.com"}, 303, ""},
		{"GET", "/", "", nil, 200, "&lt;b&gt;"},
	} {
		w := ask(s, c.method, c.target, c.body, c.headers...)
		page := w.Body.String()
		if w.Code != c.status || !strings.Contains(page, c.says) || strings.Contains(page, "secret") {
			t.Errorf("%s %.40s: %d, want %d and %q in %s", c.method, c.target, w.Code, c.status, c.says, page)
		}
		if !strings.Contains(w.Header().Get("Content-Security-Policy"), "script-src 'self';") {
			t.Errorf("%s %.40s has no content policy", c.method, c.target)
		}
	}
}

func TestTheLanguageIsTheOneAskedForOrRememberedOrTheBrowsers(t *testing.T) {
	s := newSite()
	for _, c := range []struct{ target, cookie, accepted, want string }{
		{"/", "", "", "en"},
		{"/", "", "it-IT, de-CH;q=0.5, pt-BR;q=0.8", "pt"},
		{"/", "", "zh-Hans-CN", "zh"},
		{"/", "", ";;;q=x", "en"},
		{"/", "lang=ko", "de", "ko"},
		{"/", "lang=xx", "de", "de"},
		{"/?lang=JA", "lang=ko", "de", "ja"},
		{"/?lang=<i>", "", "fr", "fr"},
	} {
		w := ask(s, "GET", c.target, "", "Cookie", c.cookie, "Accept-Language", c.accepted)
		if !strings.Contains(w.Body.String(), `<html lang="`+c.want+`"`) {
			t.Errorf("%+v: got %s", c, w.Header().Get("Content-Language"))
		}
	}
}

func TestAGuestWhoAsksTooOftenIsToldToWait(t *testing.T) {
	s := newSite()
	for range 5000 {
		if w := ask(s, "GET", "/api/nothing", ""); w.Code == http.StatusTooManyRequests {
			if w.Header().Get("Retry-After") != "1" {
				t.Errorf("Retry-After is %q", w.Header().Get("Retry-After"))
			}
			return
		}
	}
	t.Error("no request was refused")
}

func TestALimiterTellsAddressesApartUntilItIsFull(t *testing.T) {
	now := time.Unix(1e9, 0)
	limiter := site.NewLimiter(2, time.Minute, func() time.Time { return now })
	guest := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}) }
	if limiter.Take(guest(0))+limiter.Take(guest(0)) != 0 || limiter.Take(guest(0)) != time.Minute {
		t.Error("one address did not get exactly two turns")
	}
	allowed := 0
	for n := 1; n < 10000; n++ {
		if limiter.Take(guest(n)) == 0 {
			allowed++
		}
	}
	if allowed != 4095+2 || limiter.Take(guest(0)) == 0 {
		t.Errorf("%d new addresses got a turn, or the first was forgotten", allowed)
	}
	now = now.Add(2 * time.Minute)
	for n := 20000; n < 20010; n++ {
		if limiter.Take(guest(n)) != 0 {
			t.Fatal("idle addresses were not forgotten")
		}
	}
}
