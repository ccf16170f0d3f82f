package matches_test

import (
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/hubtest"
)

const (
	benchFrames = 30 * engine.TicksPerSecond
	// Each way through the proxy takes delay and up to jitter more, and stands still for stall every 1 to 5 s.
	delay, jitter, stall = 75 * time.Millisecond, 50 * time.Millisecond, 300 * time.Millisecond
)

// BenchmarkLinked sets eight wells, linked through a slow network, beside games on a lone cabinet.
func BenchmarkLinked(b *testing.B) {
	alone := func(mode string, lines ...string) func(*testing.B) {
		return func(b *testing.B) {
			r := &room{TB: b, cabinets: []*cabinet{newCabinet(b, "ALONE", mode, lines...)}}
			r.choose(r.cabinets...)
			measure(b, r)
		}
	}
	// Attacks are light, so that all eight wells last to the end.
	const lasting = "garbage_lines = [0, 0, 1, 1]\ngarbage_spins = [0, 1, 1]\ngarbage_combo = [0]\ngarbage_perfect = 1"
	linked := func(cabinets int) func(*testing.B) {
		return func(b *testing.B) {
			hub, r := hubtest.Start(b), &room{TB: b}
			for i := range cabinets {
				slow := startProxy(b, hub.Gate.Address().String(), uint64(i))
				r.cabinets = append(r.cabinets, newCabinet(b, fmt.Sprint(i), "battle", lasting).join(hub, slow))
			}
			r.settle()
			r.choose(r.cabinets...)
			r.until("the match", func() bool { return r.all((*cabinet).playing) })
			if !r.all(func(c *cabinet) bool { return c.station().Match.Setup().AttackDelay > 0 }) {
				b.Fatal("a cabinet was not linked")
			}
			measure(b, r)
		}
	}
	b.Run("solo", alone("marathon"))
	b.Run("battle-alone", alone("battle", lasting))
	b.Run("2-cabinets", linked(2))
	b.Run("8-cabinets", linked(8))
}

// gauge watches one cabinet's well, which a bot plays.
type gauge struct {
	steps, waited int
	// Unless it is 0, a shift that the well has room for was pressed in frame pressedAt, at column from.
	frame, pressedAt, from int
	lags                   []int
}

func (g *gauge) player(hand *bot.Player) func(*engine.Game) engine.Buttons {
	return func(game *engine.Game) engine.Buttons {
		held := hand.Buttons(game)
		before, falling := game.Piece()
		if falling && g.pressedAt == 0 && (held &^ game.Held()).Has(engine.Left|engine.Right) {
			trial := *game
			trial.Step(held)
			if after, still := trial.Piece(); still && after.X != before.X {
				g.pressedAt, g.from = g.frame, int(before.X)
			}
		}
		return held
	}
}

func (g *gauge) observe(m *engine.Match) {
	if m.Steps() == g.steps {
		g.waited++
	}
	if piece, _ := m.Game(0).Piece(); g.pressedAt > 0 && int(piece.X) != g.from {
		g.lags, g.pressedAt = append(g.lags, g.frame-g.pressedAt), 0
	}
	g.steps, g.frame = m.Steps(), g.frame+1
}

func measure(b *testing.B, r *room) {
	gauges := make([]gauge, len(r.cabinets))
	for i, c := range r.cabinets {
		c.play = gauges[i].player(bot.New(3, uint64(i)))
	}
	var costs []time.Duration
	for range benchFrames {
		r.tick()
		for i, c := range r.cabinets {
			if m := c.station().Match; !c.playing() || m.Standing() != int(m.Sides()) {
				b.Fatalf("a well went out at frame %d", gauges[i].frame)
			}
			gauges[i].observe(c.station().Match)
			costs = append(costs, c.cost)
		}
	}
	waited, lags, total := 0, []int{}, time.Duration(0)
	for _, g := range gauges {
		waited, lags = waited+g.waited, append(lags, g.lags...)
	}
	for _, cost := range costs {
		total += cost
	}
	slices.Sort(costs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(waited), "frames-waited")
	b.ReportMetric(float64(len(lags)), "presses")
	b.ReportMetric(float64(slices.Max(lags)), "worst-frames-to-move")
	b.ReportMetric(float64(total.Microseconds())/float64(len(costs)), "mean-µs/tick")
	b.ReportMetric(float64(costs[len(costs)*99/100].Microseconds()), "p99-µs/tick")
}

// startProxy returns a loopback address that leads to another, slowly.
func startProxy(tb testing.TB, to string, seed uint64) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = listener.Close() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			go carry(near, far, rand.New(rand.NewPCG(seed, 1)))
			go carry(far, near, rand.New(rand.NewPCG(seed, 2)))
		}
	}()
	return listener.Addr().String()
}

func carry(from, to net.Conn, random *rand.Rand) {
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	defer close(packets)
	go func() {
		defer func() { _ = to.Close() }()
		for p := range packets {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the other way's reader notices a closed connection
		}
	}()
	var stalledUntil, nextStall time.Time
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		now := time.Now()
		if now.After(nextStall) {
			stalledUntil = now.Add(stall)
			nextStall = now.Add(time.Second + time.Duration(random.Int64N(int64(4*time.Second))))
		}
		journey := max(stalledUntil.Sub(now), 0) + delay + time.Duration(random.Int64N(int64(jitter)))
		packets <- packet{slices.Clone(buffer[:n]), now.Add(journey)}
	}
}
