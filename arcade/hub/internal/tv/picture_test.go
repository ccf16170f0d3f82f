package tv_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/text"
)

// With BITFALL_PICTURE set to a file, this also takes the README's picture.
func TestABusyVenueFitsTheScreen(t *testing.T) {
	hub := hubtest.Start(t, func(o *venue.Options) { o.URL = "http://hub.local:8080" })
	bar, door, stairs := hub.Admit("Bar"), hub.Admit("Door"), hub.Admit("Upstairs")
	seconds := 4
	if os.Getenv("BITFALL_PICTURE") != "" {
		seconds = 25
	}
	earlier := time.Now().Add(-6 * time.Minute)
	for i, name := range []string{"ACE", "BIT", "DOT", "FOX", "GEM", "JET", "KIT", "MAX", "OWL", "ZED"} {
		play := hubtest.Play{Name: name, Seed: uint64(i + 1), Seconds: seconds * (i + 2), At: earlier}
		hub.Play(bar, play)
		if play.Seconds = seconds * (2 + i%3); i < 6 {
			play.Mode = []string{"daily", "ultra"}[i/3]
			hub.Play(door, play)
		}
	}
	tab := browsertest.Start(t).Open(browsertest.TV())
	tab.Go(hub.URL("/tv"))
	tab.WaitText("#foot", "Daily")
	tab.Screenshot("tv-tables")

	hub.PlayLive(bar, plan(t, "marathon", 8), 70*second, "FOX")
	stop := hub.PlayLive(door, plan(t, "versus", 4), 35*second, "GEM")
	const drawn = `document.querySelectorAll("#games dd").length >= %d`
	tab.WaitFor(fmt.Sprintf(drawn, 10))
	hub.Play(stairs, hubtest.Play{Name: "SKY", Seed: 20, Seconds: seconds * 15})
	tab.WaitFor(`document.querySelector("#news .record")?.getAnimations().length === 0`)
	tab.Screenshot("tv-live")
	if file := os.Getenv("BITFALL_PICTURE"); file != "" {
		tab.Resize(browsertest.Size{Width: 1280, Height: 720})
		if err := os.WriteFile(file, tab.Picture(), 0o644); err != nil {
			t.Fatal(err)
		}
		tab.Resize(browsertest.TV())
	}

	stop()
	hub.PlayLive(door, plan(t, "battle", 4), 20*second, "GEM")
	hub.TV.Announce("call", text.New("game.refused"), time.Hour)
	// These have the longest words, and the tallest letters.
	for _, language := range []string{"de", "fr", "ja"} {
		tab.Go(hub.URL("/tv?lang=" + language))
		tab.WaitFor(`document.querySelector("#games .rivals") && ` + fmt.Sprintf(drawn, 7))
		cut := browsertest.Eval[[]string](tab, `document.fonts.ready.then(() =>
			[...document.querySelectorAll("main, .card, #news p, .side, dd")]
			.filter(e => e.scrollHeight > e.clientHeight + 6 || e.scrollWidth > e.clientWidth + 2).map(e => e.textContent))`)
		if len(cut) > 0 {
			t.Errorf("%s: these do not fit: %q", language, cut)
		}
		tab.Audit()
		tab.Screenshot("tv-" + language)
	}
	tab.Resize(browsertest.Phone())
	tab.Audit()
	tab.Screenshot("tv-phone")
}
