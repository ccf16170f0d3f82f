package httpd_test

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/httpd"
)

const patience = 2 * time.Minute

func quiet() *slog.Logger { return slog.New(slog.DiscardHandler) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func saysScheme(w http.ResponseWriter, r *http.Request) {
	if _, err := io.Copy(io.Discard, r.Body); err == nil {
		fmt.Fprint(w, "secure: ", r.TLS != nil)
	}
}

func serve(t *testing.T, dir string, pages http.HandlerFunc, change func(*httpd.Limits)) string {
	limits := httpd.Standard()
	change(&limits)
	socket := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(httpd.Serve(socket, pages, must(httpd.Own(dir, time.Now, quiet())), limits, quiet()).Close)
	return socket.Addr().String()
}

// dial connects from 127.0.0.n. Any but the first counts as a guest's.
func dial(t *testing.T, n byte, address, says string) net.Conn {
	c := must((&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, n)}}).Dial("tcp", address))
	t.Cleanup(func() { _ = c.Close() })
	_ = c.SetDeadline(time.Now().Add(patience))
	fmt.Fprint(c, says)
	return c
}

const get = "GET / HTTP/1.1\r\nHost: hub\r\n\r\n"

func answer(c net.Conn) (int, string) {
	reply := must(http.ReadResponse(bufio.NewReader(c), nil))
	body, _ := io.ReadAll(reply.Body)
	return reply.StatusCode, string(body)
}

func wantClosed(t *testing.T, what string, c net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, c); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("%s was left open", what)
	}
}

func TestOnePortSpeaksBothAndItsCertificateVerifies(t *testing.T) {
	dir := t.TempDir()
	address := serve(t, dir, saysScheme, func(*httpd.Limits) {})
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(must(os.ReadFile(filepath.Join(dir, httpd.OwnFile))))
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	for scheme, want := range map[string]string{"http": "secure: false", "https": "secure: true"} {
		if got := must(io.ReadAll(must(client.Get(scheme + "://" + address)).Body)); string(got) != want {
			t.Errorf("%s: %q", scheme, got)
		}
	}
}

func TestWhatIsTooLargeIsRefusedByName(t *testing.T) {
	address := serve(t, t.TempDir(), saysScheme, func(*httpd.Limits) {})
	post := "POST / HTTP/1.1\r\nHost: hub\r\n"
	for request, want := range map[string]int{
		post + "Content-Length: 65536\r\n\r\n" + strings.Repeat("x", 65536): http.StatusOK,
		post + "Content-Length: 65537\r\n\r\n":                              http.StatusRequestEntityTooLarge,
		post + "Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n":                http.StatusLengthRequired,
		post + "X: " + strings.Repeat("x", 21<<10) + "\r\n\r\n":             http.StatusRequestHeaderFieldsTooLarge,
	} {
		if got, body := answer(dial(t, 2, address, request)); got != want {
			t.Errorf("%.60q: %d %s", request, got, body)
		}
	}
}

func TestOneGuestCannotTakeEveryConnection(t *testing.T) {
	address := serve(t, t.TempDir(), saysScheme, func(l *httpd.Limits) {
		l.PerAddress, l.Connections, l.Idle = 3, 5, time.Hour
	})
	open := func(from byte, want int) net.Conn {
		t.Helper()
		c := dial(t, from, address, get)
		if got, body := answer(c); got != want {
			t.Fatalf("from 127.0.0.%d: %d %s", from, got, body)
		}
		return c
	}
	oldest := open(2, http.StatusOK)
	for _, from := range []byte{2, 2, 3, 3} {
		open(from, http.StatusOK)
	}
	open(2, http.StatusTooManyRequests)
	open(3, http.StatusTooManyRequests)
	for range 5 {
		open(1, http.StatusOK)
	}
	open(4, http.StatusOK)
	wantClosed(t, "the oldest connection of the greediest guest", oldest)
}

func TestSlowClientsAreCutOff(t *testing.T) {
	stalled := make(chan error, 1)
	pages := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/flood" {
			saysScheme(w, r)
			return
		}
		_, err := io.Copy(w, io.LimitReader(zeros{}, 1<<30))
		stalled <- err
	}
	brief := 200 * time.Millisecond
	address := serve(t, t.TempDir(), pages, func(l *httpd.Limits) { l.Header, l.Request, l.Idle = brief, brief, brief })
	bodiless := "POST / HTTP/1.1\r\nHost: hub\r\nContent-Length: 9\r\n\r\n"
	for _, says := range []string{"", "\x16", "GET / HT", bodiless, get} {
		wantClosed(t, fmt.Sprintf("%q", says), dial(t, 2, address, says))
	}
	address = serve(t, t.TempDir(), pages, func(l *httpd.Limits) { l.Stall = brief })
	dial(t, 2, address, "GET /flood HTTP/1.0\r\n\r\n")
	select {
	case err := <-stalled:
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("writing to a client that reads nothing: %v", err)
		}
	case <-time.After(patience):
		t.Error("a client that reads nothing holds its handler")
	}
}

type zeros struct{}

func (zeros) Read(into []byte) (int, error) { return len(into), nil }

func TestAStreamOutlastsEveryTimeLimit(t *testing.T) {
	limit := time.Second
	address := serve(t, t.TempDir(), func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		time.Sleep(limit * 3 / 2)
		fmt.Fprint(w, r.Context().Err())
	}, func(l *httpd.Limits) { l.Header, l.Request, l.Stall, l.Idle = limit, limit, limit, limit })
	if _, body := answer(dial(t, 2, address, get)); body != "<nil>" {
		t.Errorf("got %q", body)
	}
}

func TestTheOwnCertificateIsMadeOnceAndRenewsItself(t *testing.T) {
	dir, now := t.TempDir(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	open := func() *httpd.Certificate { return must(httpd.Own(dir, func() time.Time { return now }, quiet())) }
	running := open()
	first := running.Fingerprint()
	for _, now = range []time.Time{now.AddDate(2, 0, 0), time.Unix(0, 0)} {
		if open().Fingerprint() != first {
			t.Errorf("it changed at a start in %d", now.Year())
		}
	}
	now = running.Expires().AddDate(0, 0, -7)
	if running.Fingerprint() == first || !running.Expires().After(now.AddDate(2, 0, 0)) {
		t.Error("it was not renewed a week before its end")
	}
	if open().Fingerprint() != running.Fingerprint() {
		t.Error("the renewal was not kept")
	}
	path := filepath.Join(dir, httpd.OwnFile)
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 {
		t.Errorf("the key's mode is %v", mode)
	}
	write(t, path, []byte("-----BEGIN"))
	if open().Fingerprint() == running.Fingerprint() {
		t.Error("a damaged file gave the old certificate")
	}
}

func write(t *testing.T, path string, content []byte) {
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func newPair(t *testing.T) (cert, key []byte, fingerprint string) {
	dir := t.TempDir()
	fingerprint = must(httpd.Own(dir, time.Now, quiet())).Fingerprint()
	both := must(os.ReadFile(filepath.Join(dir, httpd.OwnFile)))
	cut := bytes.Index(both, []byte("-----BEGIN PRIVATE"))
	return both[:cut:cut], both[cut:], fingerprint
}

func TestTheOperatorsCertificateIsFollowedThroughARenewal(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	cert, key, first := newPair(t)
	write(t, certFile, append([]byte("\ufeff"), bytes.ReplaceAll(cert, []byte("\n"), []byte("\r\n"))...))
	write(t, keyFile, key)
	c := must(httpd.FromFiles(certFile, keyFile, time.Now, quiet()))
	cert, key, second := newPair(t)
	if write(t, certFile, cert); c.Fingerprint() != first {
		t.Error("half a renewal replaced the certificate")
	}
	if write(t, keyFile, key); c.Fingerprint() != second {
		t.Error("the renewal was missed")
	}
	write(t, certFile, append(bytes.TrimSpace(cert), key...))
	if must(httpd.FromFiles(certFile, "", time.Now, quiet())).Fingerprint() != second {
		t.Error("one file with both was misread")
	}
}

func TestAnUnusableCertificateSaysWhy(t *testing.T) {
	t.Chdir(t.TempDir())
	cert, key, _ := newPair(t)
	_, other, _ := newPair(t)
	for name, content := range map[string][]byte{
		"cert": cert, "key": key, "other": other, "der": {0x30, 0x82},
		"locked": []byte("-----BEGIN ENCRYPTED PRIVATE KEY-----\nAAAA\n-----END ENCRYPTED PRIVATE KEY-----\n"),
	} {
		write(t, name, content)
	}
	for _, c := range [][3]string{
		{"", "key", "needs --tls-cert"}, {"gone", "key", "gone: no such file"}, {"der", "key", "der is not in PEM form"},
		{"key", "cert", "switched"}, {"cert", "other", "does not match"}, {"cert", "locked", "locked has a passphrase"},
		{"cert", "", "rather than a key"},
	} {
		if _, err := httpd.FromFiles(c[0], c[1], time.Now, quiet()); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}
