package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	mathrand "math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// scaled is a benchmark's size: a tenth of it with -short.
func scaled(full int) int {
	if testing.Short() {
		return full / 10
	}
	return full
}

// reportMemory reports a process's peak resident memory.
func reportMemory(b *testing.B, p *cabinettest.Process, unit string) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Cmd.Process.Pid))
	check(b, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	check(b, err)
	b.ReportMetric(kibibytes*1024/1e6, unit)
}

// awaitLong is eventually for work that takes minutes.
func awaitLong(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(20 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// ranked is how many games the marathon table has.
func (h *hub) ranked() int {
	var answer struct{ Total int }
	if status, body := h.get("/api/v1/scores?mode=marathon&limit=1"); status == http.StatusOK {
		check(h, json.Unmarshal([]byte(body), &answer))
	}
	return answer.Total
}

// outboxes joins cabinets that send whatever is put in their boxes, until stop is called.
func (h *hub) outboxes(count int) (boxes []*outbox.Memory, stop func()) {
	note, err := local.Read(h.dir)
	check(h, err)
	ctx, cancel := context.WithCancel(h.Context())
	var running sync.WaitGroup
	for range count {
		key, box := bus.NewKey(), outbox.NewMemory()
		name := fmt.Sprintf("CABINET %.8s", key.CabinetID())
		_, err := local.Ask[wire.Done](ctx, h.dir, roster.Enroll{Cabinet: key.CabinetID(), Name: name})
		check(h, err)
		feature := outbox.New(box, outbox.Options{Status: func() *wire.Status { return nil }, Now: time.Now})
		running.Go(func() { link.Keep(ctx, note.Membership(key), slog.New(slog.DiscardHandler), feature) })
		boxes = append(boxes, box)
	}
	return boxes, func() {
		cancel()
		running.Wait()
	}
}

// BenchmarkHubCabinets connects simulated cabinets, and counts those that are online after a minute of play.
func BenchmarkHubCabinets(b *testing.B) {
	h, cabinets := startHub(b), scaled(1000)
	began := time.Now()
	simulation := cabinettest.Start(b, h.command("simulate", "--cabinets", strconv.Itoa(cabinets)))
	awaitLong(b, "the cabinets", func() bool {
		return simulation.Ended() || strings.Contains(simulation.Printed.String(), "playing")
	})
	b.ReportMetric(time.Since(began).Seconds(), "connect-s")
	time.Sleep(time.Duration(scaled(60)) * time.Second)

	var audit struct{ Cabinets []struct{ Online bool } }
	check(b, json.Unmarshal([]byte(output(b, h.command("audit", "--json"))), &audit))
	online := len(slices.DeleteFunc(audit.Cabinets, func(c struct{ Online bool }) bool { return !c.Online }))
	if online != cabinets {
		b.Errorf("%d of %d cabinets are online", online, cabinets)
	}
	b.ReportMetric(float64(online), "online")
	reportMemory(b, h.Process, "hub-peak-MB")
	reportMemory(b, simulation, "simulate-peak-MB")
}

// BenchmarkHubVerify times three-minute games from their cabinets' outboxes to the table.
func BenchmarkHubVerify(b *testing.B) {
	const length = 3 * 60 * engine.TicksPerSecond
	mode, err := botgame.Mode("marathon")
	check(b, err)
	played := make([]botgame.Played, scaled(2000))
	var playing sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		playing.Go(func() {
			for i := worker; i < len(played); i += runtime.GOMAXPROCS(0) {
				// A game that is lost early is played again with other pieces.
				for seed := i; played[i].Game.Ticks < length-engine.ReadyTicks; seed += len(played) {
					plan := botgame.Plan{Mode: mode, Seed: uint64(seed), Skill: 2, Ticks: length + engine.ReadyTicks}
					played[i] = botgame.Begin(plan).Finish(time.Now())
				}
			}
		})
	}
	playing.Wait()

	h := startHub(b)
	boxes, stop := h.outboxes(8)
	defer stop()
	began := time.Now()
	for i, game := range played {
		boxes[i%len(boxes)].Finish(game.Game, game.Replay)
	}
	awaitLong(b, "the verdicts", func() bool { return h.ranked() == len(played) })
	b.ReportMetric(float64(len(played))/time.Since(began).Seconds(), "games/s")
	reportMemory(b, h.Process, "hub-peak-MB")
}

// BenchmarkHubMillion uploads a year of games, all to one table, and times its pages after a restart.
// The games have no replays, which lie in the stream's files and are no part of a table.
func BenchmarkHubMillion(b *testing.B) {
	h, total := startHub(b), scaled(1_000_000)
	began := time.Now()
	ids := h.uploadYear(total)
	b.ReportMetric(time.Since(began).Seconds(), "upload-s")
	reportMemory(b, h.Process, "upload-peak-MB")
	h.Stop(syscall.SIGTERM)
	began = time.Now()
	h.start()
	b.ReportMetric(time.Since(began).Seconds(), "start-s")

	random := mathrand.New(mathrand.NewPCG(1, 2))
	report := func(name string, path func() string) {
		times := make([]time.Duration, 500)
		for i := range times {
			address, began := path(), time.Now()
			if status, body := h.get(address); status != http.StatusOK {
				b.Fatalf("%s: %d %s", address, status, body)
			}
			times[i] = time.Since(began)
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, name+"-p99-ms")
	}
	for _, period := range []string{"all", "month", "week", "today"} {
		var first struct{ Total int }
		api := "/api/v1/scores?mode=marathon&period=" + period
		_, body := h.get(api)
		check(b, json.Unmarshal([]byte(body), &first))
		report(period, func() string { return fmt.Sprint(api, "&page=", 1+random.IntN(1+first.Total/100)) })
	}
	report("html", func() string { return fmt.Sprint("/?mode=marathon&page=", 1+random.IntN(total/20)) })
	report("rank", func() string { return "/games/" + string(ids[random.IntN(len(ids))]) })
	reportMemory(b, h.Process, "serving-peak-MB")
}

// uploadYear returns the ids of some of the games, once all are ranked.
func (h *hub) uploadYear(total int) (ids []wire.GameID) {
	const year = 365 * 24 * time.Hour
	mode, err := botgame.Mode("marathon")
	check(h, err)
	boxes, stop := h.outboxes(8)
	defer stop()
	random, table, now := mathrand.New(mathrand.NewPCG(3, 4)), scores.KeyOf(mode), time.Now()
	for i := range total {
		box, at := boxes[i%len(boxes)], now.Add(-year/time.Duration(total)*time.Duration(total-1-i))
		awaitLong(h, "room in an outbox", func() bool { return box.Waiting() < 10*wire.MaxChanges })
		game := ledger.Game{Table: table, Players: 1, Points: random.IntN(900_000), Lines: 150, Level: 15, Ticks: 10_800}
		score := ledger.Score{Game: game, Name: rand.Text()[:3], At: at, Day: ledger.DayOf(at)}
		if id := box.Finish(wire.GameOf("", score), nil); i%100 == 0 {
			ids = append(ids, id)
		}
	}
	awaitLong(h, "the games", func() bool { return h.ranked() == total })
	return ids
}

func TestAHubWithSimulatedCabinetsHasScoresAndStopsOnCtrlC(t *testing.T) {
	h := startHub(t, "--simulate", "3")
	eventually(t, "a game from each cabinet", func() bool { return h.ranked() >= 3 })
	if _, body := h.get("/api/v1/scores?mode=marathon"); strings.Contains(body, `"simulated":false`) ||
		!strings.Contains(body, `"verified":true`) {
		t.Errorf("got %s", body)
	}
	if status := h.Stop(syscall.SIGINT); status != 0 || strings.Contains(h.Printed.String(), "level=") {
		t.Errorf("it ended with status %d", status)
	}
	for flag, says := range map[string]string{"0": "use 1 to 4000", "1": "no hub is running"} {
		if said, err := h.command("simulate", "--cabinets", flag).CombinedOutput(); err == nil ||
			!strings.Contains(string(said), says) {
			t.Errorf("--cabinets %s: %v, %s", flag, err, said)
		}
	}
}
