package playerpages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/wire"
)

func TestAPlayersLifeInChromium(t *testing.T) {
	t.Parallel()
	hub, browser := hubtest.Start(t), browsertest.Start(t)
	c, tab := newCabinet(t, hub, "By the window"), browser.Open(browsertest.Phone())
	look := func(name string) {
		t.Helper()
		tab.Audit()
		tab.Screenshot("players-" + name)
	}

	// The first time, by keyboard alone.
	tab.Go(c.sit(0))
	look("first")
	tab.WaitFor(`document.activeElement.id === "name"`)
	tab.Press("Ada <b>\r")
	tab.WaitText("#seated", "You are signed in at By the window, 1P.")
	c.awaitPlayer(0, "Ada <b>")
	if got := tab.Text("h1"); got != "Ada <b>" {
		t.Errorf("the page is %q's", got)
	}
	home := tab.URL()
	id := wire.PlayerID(home[strings.LastIndex(home, "/")+1:])

	// The page follows the cabinet by itself.
	address, _ := c.play(10)
	score := c.station(0).Results.Headline
	tab.WaitText("#bests", score)
	c.leaveResults()
	tab.WaitFor(`document.getElementById("seated").textContent.trim() === ""`)
	tab.Go(address)
	tab.WaitText("main", score)

	// A known phone that another site sends to a code must be asked. One that scans it is not.
	code := c.sit(0)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><link rel=icon href="data:,"><a href="%s">go</a>`, code)
	}))
	defer elsewhere.Close()
	tab.Go(strings.Replace(elsewhere.URL, "127.0.0.1", "localhost", 1))
	tab.Follow("a")
	tab.WaitText("form:not([data-at-once]) button", "Play as Ada <b>")
	if look("known"); len(hub.Seats.Of(id)) > 0 {
		t.Error("another site has signed the player in")
	}
	tab.Go("about:blank")
	tab.Go(code)
	c.awaitPlayer(0, "Ada <b>")
	tab.WaitText("#seated", "You are signed in")

	for i, seconds := range []int{6, 14, 9, 20, 12, 18, 26, 16, 24, 8, 11, 7} {
		mode := "marathon"
		if i >= 10 {
			mode = "ultra"
		}
		at := time.Now().Add(time.Duration(i-13) * 24 * time.Hour)
		hub.Play(c.member, hubtest.Play{Mode: mode, Player: id, Seed: uint64(i + 1), Seconds: seconds, At: at})
	}
	tab.WaitFor(`document.querySelectorAll("#chart circle").length === 11`)
	look("own")
	if top := browsertest.Eval[string](tab, `[...document.querySelectorAll("#chart circle")]
		.sort((a, b) => a.cy.baseVal.value - b.cy.baseVal.value)[0].textContent.trim()`); !strings.HasPrefix(top,
		tab.Text("#bests td a")+" ") {
		t.Errorf("the highest dot is %q, and the best %q", top, tab.Text("#bests td a"))
	}
	tab.Follow(`#chart a:not([aria-current])`)
	tab.WaitFor(`document.querySelectorAll("#chart circle").length === 2`)
	tab.Follow(`#recent [rel=next]`)
	tab.WaitFor(`document.querySelectorAll("#recent tbody tr").length === 3`)

	tab.Click("#rename summary")
	tab.Type("#name", "太郎")
	tab.Follow("#rename button")
	tab.WaitText("h1", "太郎")

	tab.Click("#move summary")
	tab.Follow("#move button")
	look("move")
	link := tab.Text("#link")
	tab = browser.Open(browsertest.Phone())
	tab.Prefer("de")
	tab.Go(link)
	look("moving")
	tab.Follow("main button")
	tab.Click("#delete summary")
	look("moved")
	tab.Follow("#delete button")
	tab.WaitText("main", "Der Spieler ist gelöscht.")
	look("deleted")
	c.awaitPlayer(0, "")
}
