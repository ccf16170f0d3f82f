package tournamentpages_test

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/internal/contest"
)

func guest() *http.Client {
	jar, _ := cookiejar.New(nil)
	return &http.Client{Jar: jar, Timeout: hubtest.Patience}
}

func (h *hall) refused(client *http.Client, words, path string, fields ...string) {
	h.t.Helper()
	if status, page := h.send(client, path, fields...); status < 400 || !strings.Contains(page, words) {
		h.t.Errorf("%s %q: %d, want %q in\n%s", path, fields, status, words, page)
	}
}

func TestAFormatThatCannotBePlayedIsRefusedWithItsCause(t *testing.T) {
	h, path := newHall(t, "Bar"), operatorPath+"/new"
	h.refused(h.operator, "Choose 1 to 32 cabinets", path, "mode", "classic")
	h.refused(h.operator, "a level from 0 to 19", path, h.format("level", "20")...)
	h.refused(h.operator, "Bar lacks battle", path, h.format("mode", "battle")...)
	h.refused(h.operator, "1 to 48 characters", path, h.format("title", strings.Repeat("é", 49))...)
	h.refused(h.operator, "notice danger", path, h.format("best_of", "2")...)
	h.refused(h.operator, "notice danger", path, h.format("tries", "1", "qualifier", "versus")...)
	h.do("/new", h.format("level", " １８ ")...)
	h.refused(h.operator, "Another tournament is running", path, h.format()...)
	h.refused(h.operator, "too few players", operatorPath, "do", "start")
	old := h.latest()
	h.do("", "do", "close")
	h.addStand("Door", "harder")
	h.refused(h.operator, "Door lacks Classic, or has other rules", path, h.format()...)
	h.do("/new", h.format("mode", "versus")...)
	h.refused(h.operator, "has moved on", operatorPath, "do", "close", "tournament", string(old.ID))
	if _, page := h.read(guest().Get(h.URL("/tournament/" + string(old.ID)))); !strings.Contains(page, "was canceled") {
		t.Errorf("the earlier tournament's page is\n%s", page)
	}
	if h.send(guest(), operatorPath, "do", "close"); old.Mode.Level != 18 || !h.latest().Running() {
		t.Errorf("level %d; after a guest's cancel the phase is %s", old.Mode.Level, h.latest().Phase)
	}
}

func TestEveryPastedNameIsAddedOrHandedBack(t *testing.T) {
	h := newHall(t, "Bar")
	h.do("/new", h.format()...)
	long := strings.Repeat("x", 33)
	page := h.do("", "do", "names", "names",
		"\ufeff#;Name;Team\r\n1;\"One, Red\";A-team\r\n\r\n2;<b>Blue;\r\n3;\"one, red\";\r\n4;"+long+";\r\n")
	for _, want := range []string{
		"Players added: 2.", "# · Name · Team", "A-team", "on the list already", "1 to 32 characters", "&lt;b&gt;Blue",
		">&#34;one, red&#34;\n" + long + "\n</textarea>",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %q in\n%s", want, page)
		}
	}
	page = h.do("", "do", "names", "names", crowd(64))
	if strings.Count(page, "is full") != 2 || len(h.latest().Entrants) != contest.MaxPlayers {
		t.Errorf("%d entrants:\n%s", len(h.latest().Entrants), page)
	}
}

func TestAPhoneSignsUpOnceAndItsNameGoesWithItsPlayer(t *testing.T) {
	h, phone := newHall(t, "Bar"), guest()
	h.do("/new", h.format()...)
	h.do("", "do", "names", "names", "Red")
	h.refused(phone, "on the list already", "/tournament", "name", "RED")
	h.refused(phone, "1 to 12 letters", "/tournament", "name", " ")
	h.refused(phone, "has moved on", "/tournament", "do", "leave")
	for _, do := range []string{"join", "leave", "join", "join"} {
		status, page := h.send(phone, "/tournament", "do", do, "name", "Blue")
		if status != http.StatusOK || strings.Contains(page, "You are in") != (do == "join") {
			t.Fatalf("%s: %d\n%s", do, status, page)
		}
	}
	h.do("", "do", "start")
	h.refused(guest(), "Sign-up has closed", "/tournament", "name", "Green")
	h.refused(phone, "has moved on", "/tournament", "do", "leave")
	blue := h.stands[0].called(anyCall).Players[1]
	if _, page := h.read(phone.Get(h.URL("/tournament"))); blue.Name != "Blue" || !strings.Contains(page, "Go to Bar") {
		t.Errorf("%+v is called, and the phone has\n%s", blue, page)
	}
	must(t, h.Players.Delete(t.Context(), h.latest().Entrants[1].Player))
	if got := h.latest().Entrants; len(got) != 2 || got[1].Name != "#3" {
		t.Errorf("got %+v", got)
	}
}

func TestACorrectionAsksBeforeItUndoesLaterMatches(t *testing.T) {
	h := newHall(t, "Bar")
	h.begin("Red\nBlue\nGreen")
	h.rule(2)
	correction := []string{"do", "rule", "winner", "3", "nonce", "ONCE"}
	if page := h.do("/matches/1", correction...); !strings.Contains(page, "would be struck out") || h.latest().Running() {
		t.Fatalf("got\n%s", page)
	}
	h.do("/matches/1", append(correction, "sure", "yes")...)
	h.stands[0].called(func(c *contest.Call) bool { return c.Players[0].Name == "Red" && c.Players[1].Name == "Green" })
	h.refused(h.operator, "has moved on", operatorPath+"/matches/2", "do", "rule", "winner", "2")
	h.refused(h.operator, "on the list already", operatorPath+"/players/1", "do", "rename", "name", "blue")
	h.do("/players/1", "do", "drop")
	if h.latest().Champion() != 3 {
		t.Errorf("champion %d", h.latest().Champion())
	}
	h.do("/players/1", "do", "restore")
	if !h.latest().Match(2).Open() {
		t.Errorf("the final is %+v", h.latest().Match(2))
	}
}

func TestATryIsGivenBackOnceThoughItsFormComesTwice(t *testing.T) {
	h := newHall(t, "Bar")
	h.begin("Red\nBlue", "tries", "2")
	s := h.stands[0]
	call := s.called(anyCall)
	s.Report(resultOf(call, 1, engine.Nobody))
	s.Report(resultOf(call, 2, engine.Nobody))
	hubtest.Eventually(t, "the draw", func() bool { return h.latest().Phase == bracket.Playing })
	for range 2 {
		h.do("/players/1", "do", "retry", "try", "1", "nonce", "ONCE", "sure", "yes")
	}
	again := s.called(func(c *contest.Call) bool { return len(c.Players) == 1 })
	if again.Games != 1 || again.Players[0].Tried != 1 || again.Seed != call.Seed {
		t.Errorf("got %+v", again)
	}
}

func TestExportsKeepNamesAsTextAndSayWhichReplaysAreMissing(t *testing.T) {
	h := newHall(t, "Bar")
	h.begin("=1+1\n\"a;@b, \"\"c\"\"\"\n")
	s := h.stands[0]
	s.Report(resultOf(s.called(anyCall), 1, 1))
	hubtest.Eventually(t, "a champion", func() bool { return !h.latest().Running() })
	at := h.URL(operatorPath + "/export/" + string(h.latest().ID) + "/")
	_, standings := h.read(h.operator.Get(at + "standings.csv"))
	rows, err := csv.NewReader(strings.NewReader(standings)).ReadAll()
	must(t, err)
	want := []string{"1", `a;'@b, "c"`, "2", "1", "0", "false"}
	if !slices.Equal(rows[1], want) || rows[2][1] != "'=1+1" {
		t.Errorf("got %q", rows)
	}
	_, zipped := h.read(h.operator.Get(at + "results.zip"))
	archive, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))
	must(t, err)
	var results tournaments.Export
	data, _ := fs.ReadFile(archive, "results.json")
	must(t, json.Unmarshal(data, &results))
	missing, _ := fs.ReadFile(archive, "missing.txt")
	if results.Standings[1].Name != "=1+1" || results.Games[1].Result != "won" ||
		len(strings.Fields(string(missing))) != 2 {
		t.Errorf("got %+v, and missing %q", results, missing)
	}
	if _, page := h.read(guest().Get(at + "results.json")); strings.Contains(page, "standings") {
		t.Error("a guest can export")
	}
	if status, _ := h.read(h.operator.Get(at + "other")); status != http.StatusNotFound {
		t.Errorf("got %d", status)
	}
}
