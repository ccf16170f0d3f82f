package e2e

import (
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestAnOperatorSetsThePasswordAndSendsSettings(t *testing.T) {
	h := startHub(t)
	links := regexp.MustCompile(`http://\S+/operator/setup\S+`)
	h.kill()
	h.start()
	link := links.FindString(h.Printed.String())
	jar, _ := cookiejar.New(nil)
	// The operator knows the hub by the fingerprint that it printed.
	pinned := &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(state tls.ConnectionState) error {
		shown := strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(state.PeerCertificates[0].Raw)), " ", ":")
		if !strings.Contains(h.Printed.String(), shown) {
			return fmt.Errorf("the hub did not print %s", shown)
		}
		return nil
	}}
	client := http.Client{Jar: jar, Transport: &http.Transport{TLSClientConfig: pinned, DisableKeepAlives: true}}
	read := func(reply *http.Response, err error) string {
		t.Helper()
		check(t, err)
		defer func() { _ = reply.Body.Close() }()
		page, err := io.ReadAll(reply.Body)
		check(t, err)
		return string(page)
	}
	secure := func(address string) string { return strings.Replace(address, "http:", "https:", 1) }
	setPassword := func(link string) string {
		const password = "a long password"
		return read(client.PostForm(secure(link), url.Values{"password": {password}, "again": {password}}))
	}
	if page := setPassword(link); !strings.Contains(page, "The password is set.") {
		t.Fatal(page)
	}

	site := h.joinedCabinet("Old name")
	settings := secure(h.url("/operator/settings"))
	read(client.PostForm(settings, url.Values{"all": {"on"}, "cabinet.name": {"New name"}, "coins.free_play": {"false"}}))
	h.kill()
	if h.start(); links.MatchString(h.Printed.String()) {
		t.Error("a link was printed although there is a password")
	}
	cabinet := site.Launch()
	eventually(t, "the cabinet's report, under its new name", func() bool {
		page := read(client.Get(settings))
		return strings.Contains(page, "Accepted") && strings.Contains(page, "<bdi>New name</bdi>")
	})
	cabinet.Stop(syscall.SIGKILL)
	if report := output(t, site.Command("check")); !regexp.MustCompile(`free_play +=? *false`).MatchString(report) {
		t.Errorf("after a power cut:\n%s", report)
	}

	if page := setPassword(link); !strings.Contains(page, "has been used") {
		t.Errorf("the first link, again:\n%s", page)
	}
	if page := setPassword(links.FindString(output(t, h.command("password")))); !strings.Contains(page, "is set.") {
		t.Errorf("the command's link:\n%s", page)
	}
}
