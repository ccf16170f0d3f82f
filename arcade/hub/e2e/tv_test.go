package e2e

import (
	"testing"

	"bitfall/arcade/hub/internal/browsertest"
)

func TestTheTVShowsARealCabinetsGameAndOutlastsAKilledHub(t *testing.T) {
	h := startHub(t)
	site := h.joinedCabinet("By the door")
	awaitLog(t, site.Launch(), connected, 1)
	tab := browsertest.Start(t).Open(browsertest.TV())
	tab.Go(h.url("/tv"))
	h.kill()
	h.start()

	eventually(t, "the show", func() bool { return len(site.Events("screen")) > 0 })
	site.Keys("1")
	site.AwaitScreen("select")
	site.Keys("1")
	site.AwaitScreen("play")
	tab.WaitText("#games h2", "Marathon By the door")
	tab.WaitText("#games .plate", "1P")
	tab.Screenshot("tv-real")
	eventually(t, "the game to end", func() bool {
		site.Keys("space", "space", "space")
		return len(site.GamesEnded()) > 0
	})
	tab.WaitText("#tables", "Marathon")
	tab.Go(browsertest.Eval[string](tab, `document.querySelector("#tables a").href`))
	tab.WaitText("#replay dl", "SCORE")
	tab.WaitText("#review", "Height and pace")
}
