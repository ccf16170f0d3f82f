package desk_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/httpd"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/venue"
)

// rig is a hub whose clock stands still until it is moved.
type rig struct {
	*testing.T
	*hubtest.Hub
	ahead atomic.Int64
}

func newRig(t *testing.T) *rig {
	r, began := &rig{T: t}, time.Now()
	r.Hub = hubtest.Start(t, func(o *venue.Options) {
		o.Now = func() time.Time { return began.Add(time.Duration(r.ahead.Load())) }
	})
	return r
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) link() string {
	link, err := r.Guard.NewLink(r.Context())
	r.check(err)
	return link
}

// visitor is a browser that follows no redirect.
type visitor struct {
	*rig
	client *http.Client
	origin string
}

// visit connects to the hub from 127.0.0.n, whatever name the origin has. Under any but localhost it is a guest.
func (r *rig) visit(origin string, n byte) *visitor {
	own, err := os.ReadFile(filepath.Join(r.Dir, httpd.OwnFile))
	r.check(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(own)
	jar, _ := cookiejar.New(nil)
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, n)}}
	return &visitor{rig: r, origin: origin, client: &http.Client{
		Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DisableKeepAlives: true, TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "localhost"},
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return dialer.DialContext(ctx, network, r.Pages.String())
			},
		},
	}}
}

func (r *rig) phone(n byte) *visitor { return r.visit("https://hub.test:7420", n) }

type reply struct {
	*http.Response
	text string
}

// ask makes a request that must get a status. A form makes it a POST, and headers come in pairs.
func (v *visitor) ask(status int, path string, form url.Values, headers ...string) reply {
	v.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequest(method, v.origin+path, strings.NewReader(form.Encode()))
	v.check(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.client.Do(request)
	v.check(err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if v.check(err); response.StatusCode != status {
		v.Fatalf("%s %s %v: %s, want %d\n%s", method, request.URL, headers, response.Status, status, body)
	}
	return reply{response, string(body)}
}

func (v *visitor) logIn(status int, password string) reply {
	v.Helper()
	return v.ask(status, "/operator/login", url.Values{"password": {password}})
}

func (v *visitor) wantIn(in bool) {
	v.Helper()
	v.ask(map[bool]int{true: http.StatusOK, false: http.StatusSeeOther}[in], "/operator/access", nil)
}

func twice(password string) url.Values {
	return url.Values{"password": {password}, "again": {password}}
}
