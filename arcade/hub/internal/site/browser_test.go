package site_test

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bitfall/arcade/hub/internal/browsertest"
)

func TestAPageFollowsChangesAndWorksByKeyboard(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(newSite())
	t.Cleanup(server.Close)
	browser := browsertest.Start(t)
	reader, writer := browser.Open(browsertest.Phone()), browser.Open(browsertest.Phone())
	reader.Go(server.URL)
	browsertest.Eval[bool](reader, `document.querySelector("#last a").focus(), true`)

	const hostile = `<img src=x onerror=alert(1)>`
	writer.Go(server.URL)
	writer.Type("input", hostile)
	writer.Follow("button")
	writer.WaitText(".notice.good", "See the scores")
	writer.Audit()
	writer.Screenshot("site")
	reader.WaitText("#last", hostile)
	if focus := browsertest.Eval[string](reader, "document.activeElement.textContent"); focus != "home" {
		t.Errorf("the refresh moved the focus to %q", focus)
	}
	if !slices.Contains(reader.Tree(), browsertest.Node{Role: "image", Name: "the hub"}) {
		t.Error("a screen reader does not find the QR code")
	}

	// Past the link that skips and the logo, open the languages and take the fourth.
	writer.Go(server.URL)
	writer.Press(strings.Repeat(kb.Tab, 3) + kb.Enter + strings.Repeat(kb.Tab, 4) + kb.Enter)
	writer.WaitFor(`document.documentElement.lang === "de"`)
	writer.Go(server.URL)
	writer.WaitText("main", "5.678 1:01,50")
	if writer.Text(".notice.good") != "" {
		t.Error("the notice was shown twice")
	}
}
