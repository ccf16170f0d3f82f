package tv_test

import (
	"bytes"
	"html/template"
	"image/png"
	"sync/atomic"
	"testing"
	"time"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/text"
)

const second = engine.TicksPerSecond

func plan(tb testing.TB, name string, seed uint64) botgame.Plan {
	mode, err := botgame.Mode(name)
	if err != nil {
		tb.Fatal(err)
	}
	return botgame.Plan{Mode: mode, Seed: seed, Skill: 3, Ticks: 600 * second}
}

// blocksIn is true once a canvas has blocks drawn on it.
func blocksIn(selector string) string {
	return `(canvas => canvas?.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
		.filter((alpha, i) => i % 4 === 3 && alpha === 255).length > 500)(document.querySelector("` + selector + `"))`
}

func TestTheTVRunsUntouchedThroughARestart(t *testing.T) {
	var ahead atomic.Int64
	hub := hubtest.Start(t, func(o *venue.Options) {
		o.Now = func() time.Time { return time.Now().Add(time.Duration(ahead.Load())) }
	})
	tab := browsertest.Start(t).Open(browsertest.TV())
	tab.Go(hub.URL("/tv"))
	browsertest.Eval[bool](tab, "window.untouched = true")
	tab.WaitText("#tables", "No scores yet")
	tab.Audit()
	tab.Screenshot("tv-empty")
	if got, want := scan(t, tab.Picture()), hub.House.URL()+"/"; got != want {
		t.Errorf("the QR code leads to %s, not %s", got, want)
	}

	const hostile = `<img src=x onerror=alert(1)>`
	bar := hub.Admit(hostile)
	record := hub.Play(bar, hubtest.Play{Name: "ANN", Seed: 1, Seconds: 15})
	tab.WaitText("#news .best", "ANN "+text.English().Number(record.Score))
	tab.WaitText("#tables .fresh", "ANN")
	hub.Play(bar, hubtest.Play{Mode: "daily", Name: "DAY", Seconds: 10})
	tab.WaitText("#foot", "1 DAY")
	if err := hub.Games.Hide(t.Context(), record.ID, true); err != nil {
		t.Fatal(err)
	}
	tab.WaitFor(`!document.body.textContent.includes("ANN")`)
	ahead.Store(int64(time.Minute))
	hub.TV.Announce("call", text.Verbatim("A BATTLE AT THE BAR"), time.Hour)
	tab.WaitFor(`document.getElementById("news").textContent === "A BATTLE AT THE BAR"`)
	hub.TV.Announce("call", text.Verbatim("A BATTLE AT THE BAR"), time.Millisecond)
	tab.WaitFor(`document.getElementById("news").textContent === ""`)

	stop := hub.PlayLive(bar, plan(t, "marathon", 1), 10*second, hostile)
	tab.WaitText("#games h2", hostile)
	tab.WaitText("#games .plate", hostile)
	tab.WaitFor(blocksIn("#games .pit canvas"))
	tab.Audit()

	hub.Close()
	tab.WaitFor(`!document.getElementById("offline").hidden`)
	hub.Restart()
	hub.Play(bar, hubtest.Play{Name: "BEN", Seed: 2, Seconds: 15})
	tab.WaitText("#tables", "BEN")
	tab.WaitFor(`document.getElementById("offline").hidden`)
	tab.WaitFor(`(clock => clock && (window.before ??= clock) !== clock)(
		document.querySelector("#games dl > :last-child dd")?.textContent)`)
	stop()
	tab.WaitFor(`!document.querySelector("bitfall-game")`)
	if !browsertest.Eval[bool](tab, "window.untouched === true") {
		t.Error("the page was loaded again")
	}

	// To a page of another release, this hub is an upgrade.
	browsertest.Eval[string](tab, `document.documentElement.dataset.release = "older"`)
	hub.Restart()
	tab.WaitFor(`!window.untouched && document.body?.textContent.includes("BEN")`)
}

func scan(t *testing.T, file []byte) string {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	if err != nil {
		t.Fatal(err)
	}
	result, err := qrcode.NewQRCodeReader().Decode(bitmap, nil)
	if err != nil {
		t.Fatalf("no QR code can be read: %v", err)
	}
	return result.GetText()
}

func TestAPanelShowsAMatchBetweenTwoCabinetsAndTheLead(t *testing.T) {
	hub := hubtest.Start(t)
	left, right := hub.Admit("Left"), hub.Admit("Right")
	var over atomic.Bool
	hub.TV.AddPanel(func(*site.Visit) (template.HTML, error) {
		if over.Load() {
			return "", nil
		}
		well := func(id, name string) string {
			return `<bitfall-well cabinet="` + id + `" seat="1" name="` + name + `"></bitfall-well>`
		}
		return template.HTML("<h1>Final</h1>" + well(string(left.Key.CabinetID()), "ANN") +
			`<bitfall-lead by="score"></bitfall-lead>` + well(string(right.Key.CabinetID()), "BEN")), nil
	})
	ahead, behind := plan(t, "marathon", 1), plan(t, "marathon", 1)
	behind.Ticks = 5 * second
	hub.PlayLive(left, behind, 5*second)
	hub.PlayLive(right, ahead, 30*second)
	tab := browsertest.Start(t).Open(browsertest.TV())
	tab.Go(hub.URL("/tv"))
	tab.WaitText("bitfall-lead[data-side=right]", "BEN leads by")
	tab.Audit()
	over.Store(true)
	hub.TV.Changed()
	tab.WaitFor(`document.querySelectorAll("#games .pit").length === 2 && !document.querySelector("bitfall-lead")`)
	tab.Audit()
}
