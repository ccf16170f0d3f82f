package devices

import (
	"fmt"
	"slices"
	"testing"

	"bitfall/arcade/input"
	"bitfall/arcade/internal/evdevtest"
)

func unbranded(name string, product uint16) evdevtest.Spec {
	return evdevtest.Spec{Name: name, Vendor: 0x1209, Product: product, Axes: 2, Buttons: 12}
}

func idleKeyboard() evdevtest.Spec {
	return evdevtest.Spec{Name: "USB Keyboard", Vendor: 0x1209, Product: 0x0009, Axes: 8, Buttons: 40}
}

func TestAnIdleDeviceTakesNobodysSeat(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	twins := [2]evdevtest.Spec{unbranded("USB Board", 5), unbranded("USB Board", 5)}
	unlike := [2]evdevtest.Spec{unbranded("USB Board", 5), unbranded("Other Board", 6)}
	for _, c := range []struct {
		name   string
		idle   evdevtest.Spec
		sticks [2]evdevtest.Spec
		orders [][2]int // in which the players first press
	}{
		{"keyboard", idleKeyboard(), unlike, [][2]int{{0, 1}, {1, 0}}},
		{"stranger and twins", unbranded("2.4G Receiver", 7), twins, [][2]int{{0, 1}, {1, 0}}},
		{"three strangers", unbranded("2.4G Receiver", 7), unlike, [][2]int{{0, 1}}},
	} {
		for position := range 3 {
			for _, order := range c.orders {
				eachBackend(t, fmt.Sprint(c.name, position, order), func(b backend) {
					b.on()
					var boards []board
					for _, spec := range slices.Insert(c.sticks[:2:2], position, c.idle) {
						boards = append(boards, b.connect(spec))
					}
					check(b.rig, "devices that SDL lists", len(b.panel.Snapshot())-1, 3)
					boards[position].Axis(0, low) // such devices do report axes that nobody moves
					boards[position].Axis(0, 0)
					b.wait(3)
					boards = slices.Delete(boards, position, position+1)
					for boot := range 2 {
						if boot > 0 {
							b.on()
						}
						b.coins = [input.Seats]int{}
						for _, seat := range order {
							tap(boards[seat], coinButton)
							b.tick()
							check(b.rig, "coins in its own slot", b.coins[seat], 1)
							check(b.rig, "seat", b.seatOf(boards[seat]), seat)
						}
					}
				})
			}
		}
	}
}

func TestAnIdleDeviceLosesASeatThatWasRememberedForIt(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	b := onEvdev(t)
	b.write(b.seatFile(), `{"version": 1, "seats": [
		{"guid": "03000000091200000900000000000000"}, {"guid": "03000000790000000600000007010000"}]}`)
	b.connect(idleKeyboard())
	first, second := b.connect(evdevtest.DragonRise()), b.connect(evdevtest.DragonRise())
	b.on()
	check(b.rig, "seats", [2]int{b.seatOf(first), b.seatOf(second)}, [2]int{0, 1})
}

func TestTheOnlySeatGoesToTheJoystickThatIsPlayed(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	for _, idle := range []evdevtest.Spec{idleKeyboard(), unbranded("2.4G Receiver", 7)} {
		eachBackend(t, idle.Name, func(b backend) {
			b.on()
			b.panel.SetPlayers(1)
			b.connect(idle)
			check(b.rig, "seat", b.seatOf(b.connect(unbranded("USB Board", 5))), 0)
		})
	}
}

func TestAPanelWithAMisleadingNameIsSeatedWhenItIsPlayed(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	eachBackend(t, "alone", func(b backend) {
		b.on()
		check(b.rig, "seat", b.seatOf(b.connect(unbranded("Keyboard and Panel Interface", 8))), 0)
	})
}

func TestAThirdJoystickCannotTakeAPlayedSeat(t *testing.T) {
	if evdevtest.Delegate(t) {
		return
	}
	eachBackend(t, "after a restart", func(b backend) {
		b.on()
		b.seatOf(b.connect(unbranded("USB Board", 5)))
		b.seatOf(b.connect(unbranded("Other Board", 6)))
		visitor := b.connect(evdevtest.DragonRise())
		b.on()
		check(b.rig, "seat", b.seatOf(visitor), input.NoSeat)
	})
}
