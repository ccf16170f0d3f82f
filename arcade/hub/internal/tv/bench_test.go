package tv_test

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/memory"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

// From a cabinet's sending a game, through its verification, until the page in Chromium holds its record.
func BenchmarkARecordReachesTheTV(b *testing.B) {
	hub, tab := hubtest.Start(b), browsertest.Start(b).Open(browsertest.TV())
	bar := hub.Admit("Bar")
	tab.Go(hub.URL("/tv"))
	var slowest time.Duration
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		played := hubtest.BotGame(b, hubtest.Play{Name: fmt.Sprintf("N%02d", i%100), Seed: 1, Seconds: 60 + 5*i})
		b.StartTimer()
		began := time.Now()
		hub.Send(bar, played)
		tab.WaitText("#news", played.Game.Name)
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
}

// Each round replaces every live game with new elements and a new stream, as the turns of a busy night do.
func BenchmarkTheTVsMemory(b *testing.B) {
	hub, tab := hubtest.Start(b), browsertest.Start(b).Open(browsertest.TV())
	var panel atomic.Bool
	hub.TV.AddPanel(func(*site.Visit) (template.HTML, error) {
		if panel.Load() {
			return "<h1>Interval</h1>", nil
		}
		return "", nil
	})
	bar := hub.Admit("Bar")
	hub.Play(bar, hubtest.Play{Name: "ANN", At: time.Now().Add(-time.Hour)})
	hub.PlayLive(bar, plan(b, "battle", 4), 10*second, "GEM")
	tab.Go(hub.URL("/tv"))
	round := func(n int) {
		for _, shown := range []string{"#panel h1", "#games .rivals canvas"} {
			panel.Store(shown == "#panel h1")
			hub.TV.Announce("round", text.Verbatim(fmt.Sprint(n)), time.Hour)
			tab.WaitFor(`document.querySelector("` + shown + `")`)
		}
	}
	for n := range 10 {
		round(n)
	}
	before := measure(tab)
	for n := 0; b.Loop(); n++ {
		round(n)
	}
	after := measure(tab)
	b.ReportMetric(after.nodes-before.nodes, "more-nodes")
	b.ReportMetric(after.listeners-before.listeners, "more-listeners")
	b.ReportMetric(before.heap/1e3, "heap-kB-before")
	b.ReportMetric(after.heap/1e3, "heap-kB-after")
}

type held struct{ nodes, listeners, heap float64 }

func measure(tab *browsertest.Tab) held {
	return browsertest.Run(tab, "measuring", func(ctx context.Context, _ *chromedp.Target) (held, error) {
		_, collecting := chromedp.Call(ctx, heapprofiler.CollectGarbage, cdp.Empty{})
		counters, counting := chromedp.Call(ctx, memory.GetDOMCounters, cdp.Empty{})
		heap, weighing := chromedp.Call(ctx, runtime.GetHeapUsage, cdp.Empty{})
		found := held{float64(counters.Nodes), float64(counters.JsEventListeners), heap.UsedSize}
		return found, errors.Join(collecting, counting, weighing)
	})
}
