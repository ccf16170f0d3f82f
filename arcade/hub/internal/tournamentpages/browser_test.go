package tournamentpages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/internal/contest"
)

// illegible finds names that are small, off the screen, or over one another.
const illegible = `[...document.querySelectorAll("#panel :is(.bout, .roll li, .ranks li, bitfall-well)")]
	.filter((e, _, all) => {
		const box = e.getBoundingClientRect(), card = (e.closest(".card") ?? document.body).getBoundingClientRect();
		const overlaps = other => {
			const o = other.getBoundingClientRect();
			return other !== e && o.top + 1 < box.bottom && box.top + 1 < o.bottom &&
				o.left < box.right && box.left < o.right;
		};
		return parseFloat(getComputedStyle(e).fontSize) < 24 || box.bottom > Math.min(card.bottom, innerHeight) ||
			box.right > Math.min(card.right, innerWidth) || all.some(overlaps);
	}).map(e => e.textContent)`

func look(t *testing.T, tab *browsertest.Tab, name string) {
	t.Helper()
	tab.Audit()
	tab.Screenshot("tournament-" + name)
	if found := browsertest.Eval[[]string](tab, illegible); len(found) > 0 {
		t.Errorf("%s: these cannot be read from afar: %q", name, found)
	}
}

func TestSixtyFourPlayersCanBeReadOnTheTVAndOnPhones(t *testing.T) {
	h, browser := newHall(t, "Bar", "Door", "Window"), browsertest.Start(t)
	tv, phone := browser.Open(browsertest.TV()), browser.Open(browsertest.Phone())
	phone.SetCookie(h.URL("/"), h.OperatorCookie())
	h.do("/new", h.format("elimination", "double", "best_of", "3", "tries", "1", "title", "Winter Cup")...)
	h.do("", "do", "names", "names", crowd(64))
	tv.Go(h.URL("/tv"))
	tv.WaitText(".roll", "보라 64")
	look(t, tv, "tv-sign-up")

	h.do("", "do", "start")
	bar := h.stands[0]
	bar.Report(resultOf(bar.called(anyCall), 1, engine.Nobody))
	tv.WaitText(".ranks", "/1")
	look(t, tv, "tv-qualifier")

	h.do("", "do", "draw")
	h.rule(3)
	tv.WaitText(".drawn", "round")
	look(t, tv, "tv-64")
	h.rule(60)
	call := bar.called(func(c *contest.Call) bool {
		now := h.latest().CallAt(bar.id())
		return now != nil && now.ID == c.ID
	})
	bar.Note(contest.Status{Doing: contest.Playing, Seats: 2, Call: call.ID})
	tv.WaitText(".feature", call.Players[0].Name)
	look(t, tv, "tv-64-live")
	tv.Go(h.URL("/tournament/stream"))
	look(t, tv, "stream")
	const isClear = `[document.documentElement, document.body].every(e =>
		getComputedStyle(e).backgroundColor === "rgba(0, 0, 0, 0)" && getComputedStyle(e, "::before").display !== "block")`
	if !browsertest.Eval[bool](tv, isClear) {
		t.Error("the stream's background is not clear")
	}

	for _, tag := range strings.Fields("es fr de pt ja ko zh en") {
		phone.Go(h.URL("/tournament?me=1&lang=" + tag))
		phone.Audit()
	}
	for i, path := range []string{"", "/new", "/matches/64", "/players/1"} {
		phone.Go(h.URL(operatorPath + path + "?lang=de"))
		look(t, phone, fmt.Sprint("operator-de-", i))
	}
}

func TestSigningUpAndCorrectingByKeyboard(t *testing.T) {
	h := newHall(t, "Bar")
	phone := browsertest.Start(t).Open(browsertest.Phone())
	h.do("/new", h.format()...)
	phone.Go(h.URL("/tournament"))
	tabTo := func(selector string) {
		t.Helper()
		for presses := 0; !browsertest.Eval[bool](phone, fmt.Sprintf("document.activeElement.matches(%q)", selector)); {
			if presses++; presses > 60 {
				t.Fatalf("Tab does not reach %s", selector)
			}
			phone.Press(kb.Tab)
		}
	}
	tabTo("#name")
	phone.Press("Bl")
	// What has been typed outlasts the page's refresh.
	h.do("", "do", "names", "names", "Red")
	phone.WaitText("#players", "Red")
	phone.Press("ue" + kb.Enter)
	phone.WaitText("[role=status] .news", "Blue: You are in")
	h.do("", "do", "start")
	phone.WaitText("[role=status] .news", "Go to Bar")
	look(t, phone, "phone-up")

	phone.SetCookie(h.URL("/"), h.OperatorCookie())
	phone.Go(h.URL(operatorPath))
	tabTo("a.bout")
	phone.Press(kb.Enter)
	phone.WaitText("h1", "Match 1")
	tabTo("[name=winner]")
	phone.Press(kb.ArrowDown + kb.Tab + kb.Enter)
	phone.WaitText("#champion", "Blue")
}
