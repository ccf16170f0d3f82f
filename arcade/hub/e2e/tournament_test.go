package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link/tourney"
	"bitfall/arcade/replay"
)

// A game of blitz goes to whoever drops a piece. There are no credits, so Start begins nothing but a match.
// The show keeps to the title, where a cabinet that has long been idle must also be found at the end.
const blitz = `
[attract]
pages = ["title"]
[coins]
free_play = false
coins_per_credit = 2
[modes.blitz]
base = "ultra"
title = "Blitz"
goal = "2 seconds"`

const (
	spreadsheet = "#\tName\r\n1\tAmber\r\n2\tBleu foncé\r\n3\t翡翠\r\n4\t=Red\r\n\r\n5\tTeal\r\n6\tОхра\r\n7\tAbsent\r\n" +
		"8\t\"Gray, Light\"\r\n9\tteal\r\n"
	absent = "Absent"
)

// night is a tournament with everything real but the players' hands.
type night struct {
	*hub
	operator, tv, phone *browsertest.Tab
	cabinets            []*cabinettest.Site
}

func TestAWholeTournamentNight(t *testing.T) {
	n := &night{hub: startHub(t)}
	for _, name := range []string{"Bar", "Door"} {
		site := n.joinedCabinet(name, blitz)
		site.Launch()
		n.cabinets = append(n.cabinets, site)
	}
	browser := browsertest.Start(t)
	n.operator, n.phone = browser.Open(browsertest.Phone()), browser.Open(browsertest.Phone())
	n.tv = browser.Open(browsertest.TV())
	n.signUp()

	n.operator.Follow("#start")
	n.phone.WaitText("#news", "You are up! Go to Bar.")
	n.tv.WaitText("#panel footer", "Door")
	n.look(n.phone, "phone")
	n.look(n.tv, "tv-called")
	n.look(n.operator, "operator")
	n.playWithTheHubKilled(n.cabinets[0])
	n.playOut()

	// The left seat, where the better seed sits, has won all but the final.
	n.tv.WaitText("#champion", "Bleu foncé")
	n.phone.WaitText("#news", "You finished in place 9.")
	n.look(n.tv, "tv-champion")
	n.look(n.phone, "phone-over")
	for _, site := range n.cabinets {
		site.AwaitScreen("title")
	}
	n.checkExport()
}

func (n *night) look(tab *browsertest.Tab, name string) {
	n.Helper()
	tab.Audit()
	tab.Screenshot("night-" + name)
}

func (n *night) signUp() {
	n.operator.Go(regexp.MustCompile(`http\S+/operator/setup\S+`).FindString(n.Printed.String()))
	n.operator.Type("#password", hubtest.Password)
	n.operator.Type("#again", hubtest.Password)
	n.operator.Follow("main button")
	eventually(n, "both cabinets to be on offer", func() bool {
		n.operator.Go(n.url("/operator/tournament"))
		return browsertest.Eval[bool](n.operator,
			`document.querySelectorAll("[name=cabinet]:checked, #mode [value=blitz]").length === 3`)
	})
	n.operator.Type("#title", "Friday Cup")
	browsertest.Eval[string](n.operator, `mode.value = "blitz", best_of.value = "1"`)
	n.operator.Click("#order")
	n.look(n.operator, "format")
	n.operator.Follow("#open")
	n.operator.Type("#names", spreadsheet)
	n.operator.Follow("#add")
	n.operator.WaitText("#pasted", "Players added: 8.")
	n.operator.WaitText("#pasted", "teal: That name is on the list already.")
	n.look(n.operator, "pasted")

	n.tv.Go(n.url("/tv"))
	n.tv.WaitText(".roll", "Gray, Light")
	picture, err := png.Decode(bytes.NewReader(n.tv.Picture()))
	check(n, err)
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	check(n, err)
	code, err := qrcode.NewQRCodeReader().Decode(bitmap, nil)
	if check(n, err); code.GetText() != n.url("/tournament") {
		n.Fatalf("the TV's code leads to %s", code)
	}
	n.phone.Go(code.GetText())
	n.phone.Type("#name", "Violet")
	n.phone.Follow("[value=join]")
	n.tv.WaitText(".roll", "Violet")
	n.look(n.tv, "tv-sign-up")
	n.operator.WaitText("#players", "Violet")
}

func screenOf(site *cabinettest.Site) string {
	screens := site.Events("screen")
	return screens[len(screens)-1].Screen
}

// playWithTheHubKilled cuts the hub's power in a game, and brings it back once the match has been won.
func (n *night) playWithTheHubKilled(site *cabinettest.Site) {
	site.AwaitScreen("tournament")
	site.Keys("5", "1")
	n.tv.WaitText("#panel footer .badge", "READY")
	site.Keys("2")
	site.AwaitScreen("play")
	n.kill()
	eventually(n, "the match to be won without the hub", func() bool {
		site.Keys("1", "2", "space")
		// A tie, as when the machine is too busy for a key to come in time, is played again.
		saved, _ := os.ReadFile(filepath.Join(site.DataDir(), tourney.FileName))
		return bytes.Contains(saved, []byte(`"winner":0`))
	})
	n.start()
	n.tv.WaitText(".tree .won", "Gray, Light")
}

// playOut stands at both cabinets until there is a champion, and follows the phone to see who is called.
func (n *night) playOut() {
	watched := false
	for range 8 {
		const results = `document.querySelectorAll(".tree .won").length`
		before := browsertest.Eval[int](n.phone, results)
		eventually(n, "another result", func() bool {
			calls := browsertest.Eval[[]string](n.phone, `[...document.querySelectorAll(".station")].map(e => e.textContent)`)
			for i, call := range calls {
				n.attend(n.cabinets[i], call)
			}
			// The wells and the lead are live.
			if !watched && browsertest.Eval[bool](n.tv, `!!document.querySelector("bitfall-lead[data-side=left]")`) {
				n.tv.Screenshot("night-tv-live")
				watched = true
			}
			return len(calls) == 0 || browsertest.Eval[int](n.phone, results) > before
		})
	}
	if !watched {
		n.Error("the TV never showed the left well in the lead")
	}
}

func (n *night) attend(site *cabinettest.Site, call string) {
	switch screen := screenOf(site); {
	case strings.Contains(call, absent):
		n.operator.Go(n.url("/operator/tournament/players/7"))
		n.operator.Follow("#drop")
		n.phone.WaitFor(`!document.querySelector("#stations").textContent.includes("` + absent + `")`)
	case screen == "tournament" && strings.Contains(call, "Waiting for Start"):
		site.Keys("1", "2")
	case screen == "play" && strings.Contains(call, "Final ·"):
		site.Keys("q")
	case screen == "play":
		site.Keys("space")
	}
}

func (n *night) checkExport() {
	n.operator.Go(n.url("/operator/tournament"))
	var archive *zip.Reader
	eventually(n, "every replay to be in the archive", func() bool {
		encoded := browsertest.Eval[string](n.operator, `fetch(document.querySelector("a[href$='.zip']").href)
			.then(answer => answer.arrayBuffer()).then(zip => btoa(String.fromCharCode(...new Uint8Array(zip))))`)
		zipped, err := base64.StdEncoding.DecodeString(encoded)
		check(n, err)
		archive, err = zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
		check(n, err)
		_, err = fs.Stat(archive, "missing.txt")
		return err != nil
	})
	var results tournaments.Export
	data, _ := fs.ReadFile(archive, "results.json")
	check(n, json.Unmarshal(data, &results))
	var names, decided []string
	for _, s := range results.Standings {
		names = append(names, s.Name)
	}
	for _, m := range results.Matches {
		decided = append(decided, m.Decided)
	}
	if want := "Bleu foncé|Amber|翡翠|=Red|Teal|Охра|Absent|Gray, Light|Violet"; strings.Join(names, "|") != want {
		n.Errorf("the standings are %q", names)
	}
	if slices.Sort(decided); !slices.Equal(decided, append(slices.Repeat([]string{"played"}, 7), "walkover")) {
		n.Errorf("the matches were decided thus: %q", decided)
	}
	if ended := len(n.cabinets[0].GamesEnded()) + len(n.cabinets[1].GamesEnded()); ended != len(results.Games) {
		n.Errorf("the cabinets played %d games, and the results have %d", ended, len(results.Games))
	}
	for _, game := range results.Games {
		data, _ := fs.ReadFile(archive, game.Replay)
		recorded, err := replay.Decode(bytes.NewReader(data))
		check(n, err)
		check(n, recorded.Verify())
		playback := recorded.Play()
		for range recorded.Length() {
			playback.Step()
		}
		if score := playback.Match().Total(0).Score; score != game.Score {
			n.Errorf("%+v: its replay scores %d", game, score)
		}
	}
	if coins := n.cabinets[0].Events("coin"); len(coins) != 1 || coins[0].Credits != 0 {
		n.Errorf("the coin that was put in gave %+v", coins)
	}
}
