package hubtest

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"

	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/camera"
)

// Get fetches a page as a guest.
func (h *Hub) Get(path string) (status int, body string) {
	h.tb.Helper()
	answer, err := (&http.Client{Timeout: Patience}).Get(h.URL(path))
	if err != nil {
		h.tb.Fatal(err)
	}
	defer func() { _ = answer.Body.Close() }()
	content, err := io.ReadAll(answer.Body)
	if err != nil {
		h.tb.Fatal(err)
	}
	return answer.StatusCode, string(content)
}

// PlayLive has a cabinet show the bot's game from so many ticks in, until stop is called or the test ends.
func (h *Hub) PlayLive(at link.Membership, plan botgame.Plan, from int, names ...string) (stop func()) {
	lens, game := camera.New(), botgame.Begin(plan)
	for range from {
		game.Step()
	}
	disconnect := h.Keep(at, lens)
	ctx, cancel := context.WithCancel(h.tb.Context())
	var playing sync.WaitGroup
	playing.Go(func() {
		const ticksAtOnce, interval = 3, 50 * time.Millisecond
		for ; ctx.Err() == nil; time.Sleep(interval) {
			for range ticksAtOnce {
				game.Step()
			}
			lens.ObserveMatch(plan.Mode, game.Match(), names...)
		}
	})
	stop = func() {
		cancel()
		playing.Wait()
		disconnect()
	}
	h.tb.Cleanup(stop)
	return stop
}
