package devices

import (
	"math"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/input"
)

func TestTrainsOfEveryWidthCountAcrossTheClocksWrap(t *testing.T) {
	r := newRig(t)
	r.now = math.MaxUint32 - 1000
	r.on()
	j := r.plug(virtual.DragonRise(), "")
	for _, ticks := range []int{1, 2, 6, 30} {
		for range 5 {
			for _, down := range []bool{true, false} {
				j.Button(coinButton, down)
				virtual.Key(sdl.SCANCODE_6, down)
				virtual.Key(sdl.SCANCODE_9, down)
				r.wait(ticks)
			}
		}
	}
	check(r, "coins", r.coins, [input.Seats]int{20, 20})
	check(r, "service credits", r.service, 20)
}

func TestATrainCountsDuringARealStall(t *testing.T) {
	r := newRig(t)
	r.options.Millis = nil
	r.on()
	j := r.plug(virtual.DragonRise(), "")
	for range 5 {
		for _, down := range []bool{true, false} {
			j.Button(coinButton, down)
			time.Sleep(20 * time.Millisecond)
		}
	}
	check(r, "coins in the first tick after the stall", r.tick().Coins, 5)
}

func TestCoinBounceCountsOnceWhereverTheFrameFalls(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	for split := range 5 {
		for _, down := range []bool{true, false} {
			for i, state := range []bool{down, !down, down, !down, down} {
				if i == split {
					r.tick()
				}
				j.Button(coinButton, state)
			}
			r.wait(4)
		}
		check(r, "coins", r.coins[0], split+1)
	}
}

func TestAStuckSwitchGivesOneCoinAndAWarning(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	j.Button(coinButton, true)
	r.wait(engine.TicksPerSecond)
	check(r, "stuck after a second", r.frame.Seats[0].CoinStuck, false)
	r.wait(10 * engine.TicksPerSecond)
	check(r, "stuck", r.frame.Seats[0].CoinStuck, true)
	check(r, "coins", r.coins[0], 1)
	check(r, "wizards asked for", r.asked, 0)
	tapKey(sdl.SCANCODE_5)
	check(r, "coins from the slot's other switch", r.tick().Coins, 1)
	j.Button(coinButton, false)
	check(r, "stuck once freed", r.tick().CoinStuck, false)
}

func TestACoinJustBeforeAnUnplugCounts(t *testing.T) {
	r, j := running(t, virtual.DragonRise())
	j.Button(coinButton, true)
	j.Detach()
	check(r, "frame", r.tick(), input.SeatFrame{Held: input.SetOf(input.Coin), Pressed: input.SetOf(input.Coin), Coins: 1})
}

func TestASwitchBoundTwicePaysOnce(t *testing.T) {
	r := newRig(t)
	r.bind(1, input.Coin, "key 5")
	r.on()
	tapKey(sdl.SCANCODE_5)
	r.tick()
	check(r, "coins", r.coins, [input.Seats]int{1, 0})
}
