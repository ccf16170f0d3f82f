package scoreboard_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/text"
)

type answer struct {
	Error, Next string
	Total       int
	Scores      []struct {
		ID, Name, Cabinet string
		Rank, Score       int
		Verified          bool
	}
}

func ask(t *testing.T, hub *hubtest.Hub, address string, want int) (a answer) {
	t.Helper()
	status, body := hub.Get(address)
	if err := json.Unmarshal([]byte(body), &a); err != nil || status != want {
		t.Fatalf("%s: %d, want %d: %s", address, status, want, body)
	}
	return a
}

func TestTheJSONPagesThroughATableAndNamesEachMistake(t *testing.T) {
	hub := hubtest.Start(t)
	for _, query := range []string{"", "?mode=marathon&period=all"} {
		if a := ask(t, hub, "/api/v1/scores"+query, http.StatusOK); a.Scores == nil || len(a.Scores) > 0 {
			t.Errorf("a new hub's scores are %v, and not an empty list", a.Scores)
		}
	}
	bar, played := hub.Admit(`The "Bar"`), map[string]int{}
	for i := range 5 {
		play := hubtest.Play{Name: "ANN", Seed: uint64(i + 1), Seconds: 8 + i}
		if i == 0 {
			play.At = time.Now().AddDate(0, 0, -40)
		}
		game := hub.Play(bar, play)
		played[string(game.ID)] = game.Score
	}
	var scores []int
	for address := "/api/v1/scores?mode=Marathon&limit=2"; address != ""; {
		a := ask(t, hub, address, http.StatusOK)
		for _, s := range a.Scores {
			scores = append(scores, -s.Score)
			named := s.Name == "ANN" && s.Cabinet == `The "Bar"`
			if s.Rank != len(scores) || s.Score != played[s.ID] || !named || !s.Verified {
				t.Errorf("row %d is %+v", len(scores), s)
			}
		}
		address = a.Next
	}
	if len(scores) != len(played) || !slices.IsSorted(scores) {
		t.Errorf("the pages hold %v", scores)
	}
	if a := ask(t, hub, "/api/v1/scores?mode=marathon&period=month", http.StatusOK); a.Total != 4 {
		t.Errorf("this month has %d games", a.Total)
	}
	if a := ask(t, hub, "/api/v1/scores?mode=marathon&page=9999999&limit=200", http.StatusOK); len(a.Scores) > 0 {
		t.Errorf("past the end there are %v", a.Scores)
	}
	for query, says := range map[string]string{
		"period=year": `not "year"`, "page=0": "page must be", "page=1e9": `not "1e9"`, "limit=201": "from 1 to 200",
		"day=31/12": "2030-12-31",
	} {
		if a := ask(t, hub, "/api/v1/scores?"+query, http.StatusBadRequest); !strings.Contains(a.Error, says) {
			t.Errorf("%s: %s", query, a.Error)
		}
	}
	for _, query := range []string{"mode=maraton", "table=maraton"} {
		if a := ask(t, hub, "/api/v1/scores?"+query, http.StatusNotFound); !strings.Contains(a.Error, `"maraton"`) {
			t.Errorf("%s: %s", query, a.Error)
		}
	}
}

func TestTheFrontPageWorksOnAPhoneInEveryLanguage(t *testing.T) {
	const hostile = `<script>alert(1)</script>`
	hub, tab := hubtest.Start(t), browsertest.Start(t).Open(browsertest.Phone())
	tab.Go(hub.URL("/"))
	tab.WaitText("main", "No scores yet")
	tab.Audit()

	bar := hub.Admit(hostile)
	for i := range 21 {
		name := fmt.Sprintf("N%02d", i)
		hub.Play(bar, hubtest.Play{Name: name, Seed: uint64(i + 1), Seconds: 6 + i/2})
	}
	old := hubtest.BotGame(t, hubtest.Play{Name: "OLD", Seed: 99, Seconds: 40})
	old.Replay = nil
	hub.Send(bar, old)
	hub.Play(bar, hubtest.Play{Mode: "daily", Name: "DAY", Seconds: 10})
	// Nobody has touched the page.
	tab.WaitText(".latest", "DAY")
	tab.WaitText(".place-1", "OLD")
	tree := tab.Tree()
	for _, want := range []browsertest.Node{
		{Role: "image", Name: "No replay, so not checked"}, {Role: "columnheader", Name: "Rank"},
		{Role: "table", Name: "Marathon, ALL TIME"}, {Role: "navigation", Name: "Period"},
	} {
		if !slices.ContainsFunc(tree, func(n browsertest.Node) bool {
			return n.Role == want.Role && strings.EqualFold(n.Name, want.Name)
		}) {
			t.Errorf("a screen reader finds no %+v", want)
		}
	}
	tab.Screenshot("scores-phone")

	browsertest.Eval[bool](tab, `document.querySelector("[rel=next]").focus(), true`)
	tab.Press(kb.Enter)
	tab.WaitText("main", "Page 2 of 2")
	tab.WaitText(".sheet tbody", "22")
	tab.Follow(`.tabs a[href*=daily]`)
	tab.WaitText(".sheet", "Daily TODAY")
	tab.WaitText(".sheet", "DAY")
	tab.Follow(`.tabs a[href*="day="]`)
	tab.WaitText(".sheet", "No scores yet")

	for _, language := range (*text.Library)(nil).Choices() {
		tab.Go(hub.URL("/?lang=" + language.Tag))
		tab.WaitText("h1", hub.Site.Language(language.Tag).Say("board.title"))
		tab.Audit()
		tab.Screenshot("scores-" + language.Tag)
	}
	tab.Resize(browsertest.TV())
	tab.Go(hub.URL("/?lang=en"))
	tab.WaitText(".sheet", hostile)
	tab.WaitFor(`[...document.fonts].some(font => font.family === "Bitfall" && font.status === "loaded")`)
	tab.Screenshot("scores-wide")
}
