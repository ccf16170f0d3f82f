package desk_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/view"
)

const password = hubtest.Password

func TestALinkSetsThePasswordOnce(t *testing.T) {
	r := newRig(t)
	operator, guest := r.phone(2), r.phone(3)
	expired := r.link()
	r.ahead.Add(int64(guard.LinkLife))
	link, spare := r.link(), r.link()
	guest.logIn(http.StatusForbidden, "")
	for _, bad := range []string{expired, guard.SetupPath, guard.SetupPath + "?code=" + strings.Repeat("A", 26)} {
		guest.ask(http.StatusForbidden, bad, nil)
		guest.ask(http.StatusForbidden, bad, twice(password))
	}
	operator.ask(http.StatusOK, link, nil) // as a chat program's preview would
	operator.ask(http.StatusUnprocessableEntity, link, twice("too short"))
	operator.ask(http.StatusUnprocessableEntity, link, url.Values{"password": {password}, "again": {"another one"}})
	for _, c := range operator.ask(http.StatusSeeOther, link, twice("café au lait 1")).Cookies() {
		if c.Name != "notice" && (!c.Secure || !c.HttpOnly || !strings.HasPrefix(c.Name, "__Host-")) {
			t.Errorf("the cookie %v", c)
		}
	}
	operator.wantIn(true)
	guest.ask(http.StatusForbidden, link, twice(password))
	guest.ask(http.StatusForbidden, spare, twice(password))
	r.phone(4).logIn(http.StatusSeeOther, "cafe\u0301 au lait １ ")

	forgotten := r.link()
	operator.wantIn(true)
	r.phone(5).ask(http.StatusSeeOther, forgotten, twice(password))
	operator.wantIn(false)
	operator.logIn(http.StatusSeeOther, password)
}

func TestASessionLastsUntilItIsEnded(t *testing.T) {
	r := newRig(t)
	r.Operator()
	phone, laptop, tablet := r.phone(2), r.phone(3), r.phone(4)
	session := phone.logIn(http.StatusSeeOther, password).Cookies()[0]
	laptop.logIn(http.StatusSeeOther, password)
	tablet.logIn(http.StatusSeeOther, password)
	phone.ask(http.StatusSeeOther, "/operator/access", url.Values{"do": {"log-out"}})
	r.Close()
	r.check(os.Remove(filepath.Join(r.Dir, view.FileName)))
	r.Restart()
	phone.ask(http.StatusSeeOther, "/operator/access", nil, "Cookie", session.Name+"="+session.Value)
	tablet.wantIn(true)

	change := twice("a newer password")
	change.Set("do", "password")
	laptop.ask(http.StatusForbidden, "/operator/access", change)
	change.Set("old", password)
	laptop.ask(http.StatusSeeOther, "/operator/access", change)
	tablet.wantIn(false)
	tablet.logIn(http.StatusForbidden, password)
	r.ahead.Add(int64(guard.SessionLife - time.Minute))
	laptop.wantIn(true)
	r.ahead.Add(int64(time.Minute))
	laptop.wantIn(false)
}

func TestPlainHTTPIsOnlyForThisMachine(t *testing.T) {
	r := newRig(t)
	session := "bitfall-operator=" + r.OperatorCookie().Value
	own := r.visit("http://localhost:7420", 1)
	own.ask(http.StatusOK, "/operator/access", nil, "Cookie", session)
	own.ask(http.StatusSeeOther, "/operator/access", nil, "Cookie", session, "X-Forwarded-For", "127.0.0.1")
	for origin, secure := range map[string]string{
		"http://hub.test:7420": "https://hub.test:7420", "http://hub.test": "https://hub.test:80",
	} {
		guest := r.visit(origin, 2)
		guest.ask(http.StatusOK, "/healthz", nil)
		for _, path := range []string{"/operator/access", guard.LoginPath, r.link()} {
			got := guest.ask(http.StatusSeeOther, path, nil, "Cookie", session)
			if to := got.Header.Get("Location"); to != secure+path {
				t.Errorf("%s leads to %s", path, to)
			}
		}
		guest.ask(http.StatusForbidden, "/operator/access", nil, "Cookie", session, "X-Forwarded-Proto", "https")
		guest.logIn(http.StatusForbidden, password)
	}
}

func TestAFormFromAnotherSiteDoesNothing(t *testing.T) {
	r := newRig(t)
	r.Operator()
	phone, out := r.phone(2), url.Values{"do": {"log-out"}}
	phone.logIn(http.StatusSeeOther, password)
	for _, header := range [][]string{
		{"Origin", "https://other.test"}, {"Origin", "null"}, {"Origin", "http://hub.test:7420"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
	} {
		phone.ask(http.StatusForbidden, "/operator/access", out, header...)
	}
	phone.ask(http.StatusOK, "/operator/access?do=log-out", nil)
	for next, want := range map[string]string{
		"/operator/access?a=1": "/operator/access?a=1", "//other.test": "/operator",
		`/operator/../\other.test`: "/operator",
	} {
		got := phone.ask(http.StatusSeeOther, guard.LoginPath, url.Values{"password": {password}, "next": {next}})
		if to := got.Header.Get("Location"); to != want {
			t.Errorf("next=%s leads to %s", next, to)
		}
	}
	phone.ask(http.StatusSeeOther, "/operator/access", out, "Origin", "https://hub.test:7420")
	phone.wantIn(false)
}

func TestGuestsCanNeitherGuessNorLockTheOperatorOut(t *testing.T) {
	r := newRig(t)
	r.Operator()
	operator := r.phone(2)
	operator.logIn(http.StatusSeeOther, password)
	sameAddress := r.phone(2)
	for range 5 {
		sameAddress.logIn(http.StatusForbidden, "a wrong guess")
	}
	if wait := sameAddress.logIn(http.StatusTooManyRequests, password).Header.Get("Retry-After"); wait != "61" {
		t.Errorf("Retry-After: %s", wait)
	}
	for n := range byte(24) {
		r.phone(10+n).logIn(http.StatusForbidden, "a wrong guess")
	}
	r.phone(99).ask(http.StatusTooManyRequests, guard.LoginPath, url.Values{"password": {password}},
		"Cookie", "__Host-bitfall-device=made.up")
	operator.logIn(http.StatusSeeOther, password)
	r.visit("http://localhost:7420", 1).logIn(http.StatusSeeOther, password)
	r.ahead.Add(int64(61 * time.Second))
	sameAddress.logIn(http.StatusSeeOther, password)
}

func TestATokenReadsUntilItIsRevoked(t *testing.T) {
	r := newRig(t)
	r.Desk.API("/probe", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	r.Operator()
	operator, script := r.phone(2), r.phone(3)
	session := operator.logIn(http.StatusSeeOther, password).Cookies()[0]
	page := operator.ask(http.StatusOK, "/operator/access", url.Values{"do": {"token"}, "name": {"<b>Prometheus"}}).text
	find := func(pattern string) string { return regexp.MustCompile(pattern).FindStringSubmatch(page)[1] }
	token := find(`id="token">(\w+)`)
	later := operator.ask(http.StatusOK, "/operator/access", nil).text
	if strings.Contains(page, "<b>") || strings.Contains(later, token) {
		t.Error("the name became markup, or the token was shown again")
	}
	script.ask(http.StatusUnauthorized, "/probe", nil)
	script.ask(http.StatusUnauthorized, "/probe", nil, "Authorization", "Bearer "+session.Value)
	script.ask(http.StatusOK, "/probe", nil, "Authorization", "Bearer "+token)
	script.ask(http.StatusSeeOther, "/operator/access", nil,
		"Authorization", "Bearer "+token, "Cookie", session.Name+"="+token)
	r.visit("http://hub.test", 3).ask(http.StatusForbidden, "/probe", nil, "Authorization", "Bearer "+token)
	operator.ask(http.StatusSeeOther, "/operator/access",
		url.Values{"do": {"revoke"}, "token": {find(`name="token" value="(\w+)`)}})
	script.ask(http.StatusUnauthorized, "/probe", nil, "Authorization", "Bearer "+token)
}
