package gamepage_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/wells"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/replay"
	"bitfall/arcade/text"
)

const reelTicks = 600

type reel struct {
	Length int
	Frames []struct {
		Tick int
		Side engine.Side
		Well wire.Well
	}
}

func TestTheReelsShowWhatTheEngineDoesAtEveryTick(t *testing.T) {
	hub := hubtest.Start(t)
	bar := hub.Admit("Bar")
	for _, mode := range []string{"marathon", "classic", "master2", "dig", "versus", "battle"} {
		played := hubtest.BotGame(t, hubtest.Play{Mode: mode, Name: "ANN", Seed: 5, Seconds: 20})
		page := "/games/" + string(hub.Send(bar, played).ID)
		recorded, err := replay.Decode(bytes.NewReader(played.Replay))
		if err != nil {
			t.Fatal(err)
		}
		// Last to first, as one who seeks would ask.
		reels := make([]reel, recorded.Length()/reelTicks+1)
		for i := len(reels) - 1; i >= 0; i-- {
			_, body := hub.Get(fmt.Sprintf("%s/frames?reel=%d", page, i))
			if err := json.Unmarshal([]byte(body), &reels[i]); err != nil || reels[i].Length != recorded.Length() {
				t.Fatalf("%s: reel %d: %v: %.200s", mode, i, err, body)
			}
		}
		for playback, more := recorded.Play(), true; more; more = playback.Step() {
			tick := playback.Position()
			for side := range playback.Match().Sides() {
				var got, want wire.Well
				for _, frame := range reels[tick/reelTicks].Frames {
					if frame.Side == side && frame.Tick <= tick {
						got = frame.Well
					}
				}
				wells.Take(&want, playback.Match(), side)
				want.Name, want.Seat = got.Name, got.Seat
				if !got.LooksLike(&want) || (got.Name == "ANN") != (side == 0) || got.Name == "" {
					t.Fatalf("%s: tick %d, side %d:\ngot  %+v\nwant %+v", mode, tick, side, got, want)
				}
			}
		}
		if status, _ := hub.Get(fmt.Sprintf("%s/frames?reel=%d", page, len(reels))); status != http.StatusNotFound {
			t.Errorf("%s: a reel past the end gets %d", mode, status)
		}
		if _, file := hub.Get(page + "/replay"); file != string(played.Replay) {
			t.Errorf("%s: the file to save is not the replay", mode)
		}
	}
}

func TestAGameThatCannotBePlayedSaysWhy(t *testing.T) {
	hub := hubtest.Start(t)
	bar := hub.Admit("Bar")
	forged, old := hubtest.BotGame(t, hubtest.Play{Seconds: 8}), hubtest.BotGame(t, hubtest.Play{Seconds: 8})
	forged.Game.Score, old.Replay = 999999, nil
	hub.Send(bar, forged)
	hub.Send(bar, old)
	hidden := hub.Play(bar, hubtest.Play{Name: "BAD", Seconds: 8})
	if err := hub.Games.Hide(t.Context(), hidden.ID, true); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		id     string
		status int
		says   string
	}{
		{string(forged.Game.ID), http.StatusOK, "could not confirm"},
		{strings.ToLower(string(old.Game.ID)), http.StatusOK, "No replay"},
		{string(hidden.ID), http.StatusNotFound, "no such page"},
		{"NOTYET", http.StatusNotFound, "not arrived yet"},
		{"%3Cb%3E", http.StatusNotFound, "no such page"},
	} {
		status, body := hub.Get("/games/" + c.id)
		if status != c.status || !strings.Contains(body, c.says) || strings.Contains(body, "data-frames") {
			t.Errorf("%s: %d, want %d and %q in %s", c.id, status, c.status, c.says, body)
		}
		for _, part := range []string{"/frames?reel=0", "/replay"} {
			if status, _ := hub.Get("/games/" + c.id + part); status != http.StatusNotFound {
				t.Errorf("%s%s: %d", c.id, part, status)
			}
		}
	}
}

// inked counts the pixels of the first well that a block covers.
const inked = `(canvas => canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
	.filter((alpha, i) => i % 4 === 3 && alpha === 255).length)(document.querySelector("#replay .pit canvas"))`

func TestAPhoneThatScansEarlyGetsTheReplayAndTheReview(t *testing.T) {
	hub, browser := hubtest.Start(t), browsertest.Start(t)
	bar, tab := hub.Admit("By the door"), browser.Open(browsertest.Phone())
	played := clumsyGame(t)
	page := hub.URL("/games/" + string(played.Game.ID))
	tab.Go(page)
	tab.WaitText("h1", "not arrived yet")
	tab.Audit()
	tab.Screenshot("game-awaited")

	game := hub.Send(bar, played)
	tab.WaitText("#summary", "1ST OF ALL TIME")
	tab.WaitFor(inked + " > 500")
	tab.WaitText(".coach", "Piece ")
	tab.WaitFor(`document.querySelectorAll(".graph rect").length > 10`)

	// By keyboard: pause, go to the end, and come back by ten seconds.
	browsertest.Eval[bool](tab, `document.getElementById("play").focus(), true`)
	tab.Press(" ")
	tab.WaitFor(`document.getElementById("play").ariaLabel === "Play"`)
	tab.Press(kb.Tab + kb.End)
	tab.WaitText("#replay dd", text.English().Number(game.Score))
	tab.WaitText("#elapsed", "1:00 / 1:00")
	tab.Press(strings.Repeat(kb.ArrowLeft, 10))
	tab.WaitText("#elapsed", "0:50 / 1:00")
	tab.Audit()
	tab.Screenshot("game-phone")
	tab.Type("#speed", "8")
	tab.Click(".coach button")
	tab.WaitFor(`document.getElementById("play").ariaLabel === "Pause"`)
	tab.Type("#position", "55")
	tab.WaitFor(`document.getElementById("play").ariaLabel === "Play"`)
	tab.WaitText("#elapsed", "1:00 / 1:00")

	tab.ReduceMotion()
	for _, language := range []string{"de", "ja"} {
		tab.Go(page + "?lang=" + language)
		tab.WaitText("#elapsed", "0:00 / 1:00")
		tab.WaitFor(`!document.getElementById("play").classList.contains("playing")`)
		tab.Audit()
		tab.Screenshot("game-" + language)
	}

	battle := hub.Play(bar, hubtest.Play{Mode: "battle", Name: "ANN", Seed: 3, Seconds: 30})
	tab.Go(hub.URL("/games/" + string(battle.ID) + "?lang=en"))
	tab.WaitFor(`document.querySelectorAll("#replay bitfall-well").length > 2`)
	tab.Type("#position", "28")
	tab.WaitText("#elapsed", "0:28")
	tab.WaitText("#review", "KNOCK")
	tab.Audit()
	tab.Screenshot("battle-phone")
	tab.Resize(browsertest.TV())
	tab.Screenshot("battle-wide")
}

// clumsyGame is a minute of marathon in which the coach finds fault.
func clumsyGame(t *testing.T) botgame.Played {
	mode, err := botgame.Mode("marathon")
	if err != nil {
		t.Fatal(err)
	}
	plan := botgame.Plan{Mode: mode, Seed: 2, Skill: bot.Beginner, Ticks: 60 * engine.TicksPerSecond}
	played := botgame.Begin(plan).Finish(time.Now())
	played.Game.ID, played.Game.Name = "CLUMSY1", "ANN"
	return played
}
