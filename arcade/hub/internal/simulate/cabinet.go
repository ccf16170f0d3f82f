package simulate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"bitfall/arcade/bot"
	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/camera"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const (
	tick = time.Second / engine.TicksPerSecond
	// ticksInFrame gives a live game 30 pictures a second.
	ticksInFrame = 2
	// A player tires between these two times, and no game outlasts longestGame.
	soonest, latest, longestGame = 60 * time.Second, 200 * time.Second, 5 * time.Minute
	// pause is the time between two games.
	pause = 4 * time.Second
	// maxUnsent is how many records a cabinet piles up for a hub that is away, before it stops playing.
	maxUnsent = 100
	coinValue = 25
)

// modes are those that are played, in turn. Only a live cabinet plays the last, whose rivals take much thought.
func modes() (all []*model.Mode, err error) {
	for _, name := range []string{"marathon", "sprint", "daily", "classic", "ultra", "master", "battle"} {
		mode, err := botgame.Mode(name)
		if err != nil {
			return nil, err
		}
		all = append(all, mode)
	}
	return all, nil
}

type cabinet struct {
	*floor
	number int
	status wire.Status
	box    *outbox.Memory
	// camera is nil unless the cabinet is live.
	camera *camera.Camera
	// arrived is closed once the cabinet has been connected.
	arrived chan struct{}
	arrive  sync.Once
}

func (f *floor) newCabinet(number int) *cabinet {
	c := &cabinet{floor: f, number: number, box: outbox.NewMemory(), arrived: make(chan struct{})}
	c.status = wire.Status{Name: fmt.Sprint("SIMULATED ", number), Version: f.Version, Seats: 1}
	for _, mode := range f.modes {
		battle := mode.Rules.Versus != nil
		c.status.Modes = append(c.status.Modes, wire.Mode{
			Name: mode.Name, Title: mode.Title, Rules: scores.KeyOf(mode).Rules, Ranking: mode.Ranking, Daily: mode.Daily,
			Versus: battle, Battle: battle, StartLevel: mode.StartLevel, MinLevel: mode.MinLevel, MaxLevel: mode.MaxLevel,
		})
	}
	if number <= liveCabinets {
		c.camera = camera.New()
	}
	return c
}

func (c *cabinet) features() []link.Feature {
	options := outbox.Options{Status: func() *wire.Status { return &c.status }, Now: time.Now}
	features := []link.Feature{outbox.New(c.box, options), c}
	if c.camera != nil {
		features = append(features, c.camera)
	}
	return features
}

// Serve implements link.Feature. It lets the next cabinet through the door.
func (c *cabinet) Serve(context.Context, *bus.Conn) error {
	c.arrive.Do(func() {
		close(c.arrived)
		<-c.door
		if c.connected.Add(1) == int64(c.Cabinets) {
			c.Connected()
		}
	})
	return nil
}

// play goes on until ctx ends.
func (c *cabinet) play(ctx context.Context) {
	select {
	case <-c.arrived:
	case <-ctx.Done():
		return
	}
	alone := c.modes[:len(c.modes)-1]
	if c.camera == nil {
		// Begun together, they would all end together.
		for sleep(ctx, pause+rand.N(latest)); c.ready(ctx); {
			c.playUnwatched(ctx, alone[rand.N(len(alone))], true)
		}
		return
	}
	// A first look should find something on every table.
	for _, mode := range alone {
		c.playUnwatched(ctx, mode, false)
	}
	for turn := 2 * (c.number - 1); c.ready(ctx); turn++ {
		c.playLive(ctx, c.modes[turn%len(c.modes)])
	}
}

// ready waits until the hub has taken enough of what was played, and reports false if ctx ends first.
func (c *cabinet) ready(ctx context.Context) bool {
	for c.box.Waiting() > maxUnsent && ctx.Err() == nil {
		sleep(ctx, pause)
	}
	return ctx.Err() == nil
}

// begin takes a coin, and makes up a player.
func (c *cabinet) begin(mode *model.Mode) (game *botgame.Game, name string) {
	names := [...]string{"ACE", "BIT", "ZAP", "GEM", "TOP", "JET", "ORB", "ZIG", "POP", "ION", "SKY", "HEX"}
	player, today := rand.N(len(names)), ledger.DayOf(time.Now())
	c.box.Coin(today, ledger.Money{Amount: coinValue, Currency: "USD"})
	c.box.Start(today, mode.Name, 1)
	plan := botgame.Plan{Mode: mode, Seed: rand.Uint64(), Ticks: int(longestGame / tick), Day: today}
	// The better bots take many times the thought.
	if plan.Skill = bot.Skill(1 + player%2); c.camera != nil {
		plan.Skill++
	}
	if mode.Ranking != ledger.ByTime {
		plan.TiresAt = int((soonest + rand.N(latest-soonest)) / tick)
	}
	return botgame.Begin(plan), names[player]
}

func (c *cabinet) finish(played botgame.Played, name string) {
	played.Game.Name, played.Game.At = name, time.Now()
	c.box.Finish(played.Game, played.Replay)
}

// playUnwatched plays a game all at once, and records it at once or when it would have ended.
func (c *cabinet) playUnwatched(ctx context.Context, mode *model.Mode, inTime bool) {
	if !take(ctx, c.thinking) {
		return
	}
	game, name := c.begin(mode)
	played := game.Finish(time.Now())
	<-c.thinking
	if inTime {
		sleep(ctx, time.Duration(played.Game.Ticks)*tick+pause)
	}
	c.finish(played, name)
}

func (c *cabinet) playLive(ctx context.Context, mode *model.Mode) {
	game, name := c.begin(mode)
	frames := time.NewTicker(ticksInFrame * tick)
	defer frames.Stop()
	// The last picture stays up until the next game.
	for ended := time.Duration(0); ended < pause; {
		select {
		case <-frames.C:
		case <-ctx.Done():
			return
		}
		for range ticksInFrame {
			if !game.Step() {
				if ended == 0 {
					c.finish(game.Finish(time.Now()), name)
				}
				ended += tick
			}
		}
		c.camera.ObserveMatch(mode, game.Match(), name)
	}
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
