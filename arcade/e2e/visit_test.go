package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/devices/virtual"
	"bitfall/arcade/engine"
	"bitfall/arcade/ledger"
	"bitfall/arcade/replay"
)

// brightened is the centre and the number of the pixels that are much brighter in b than in a.
func brightened(a, b *image.RGBA) (centre image.Point, pixels int) {
	light := func(p *image.RGBA, x, y int) int { c := p.RGBAAt(x, y); return int(c.R) + int(c.G) + int(c.B) }
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if light(b, x, y) > light(a, x, y)+150 {
				centre, pixels = centre.Add(image.Pt(x, y)), pixels+1
			}
		}
	}
	return centre.Div(max(pixels, 1)), pixels
}

// peak is the loudest sample so far in a file of 16-bit sound.
func peak(t *testing.T, file string) int {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Logf("no sound yet: %v", err)
	}
	loudest := 0
	for ; len(data) >= 2; data = data[2:] {
		sample := int(int16(binary.LittleEndian.Uint16(data)))
		loudest = max(loudest, sample, -sample)
	}
	return loudest
}

func TestAGamepadPlaysFromTitleToTitle(t *testing.T) {
	mix := headless(t)
	m := newMachine(t, `attract.sound = "off"`, "audio.music_volume = 0", "cabinet.players = 1",
		"modes.marathon.ghost = false")
	m.run(second)
	title := m.picture()
	if _, lit := brightened(image.NewRGBA(title.Rect), title); lit < 10_000 {
		t.Errorf("the title has only %d bright pixels", lit)
	}
	eventually(t, "the mixer to start", func() bool { info, err := os.Stat(mix); return err == nil && info.Size() > 0 })
	if loudest := peak(t, mix); loudest != 0 {
		t.Errorf("a silent attract show reached %d", loudest)
	}

	pad := m.plugIn(virtual.Gamepad())
	m.tap(pad, sdl.CONTROLLER_BUTTON_START, sdl.CONTROLLER_BUTTON_START)
	m.run(engine.ReadyTicks + 3*second + second/3)

	// A tap that is over before the frame begins must show in that frame.
	for _, move := range []struct{ button, way int }{
		{sdl.CONTROLLER_BUTTON_DPAD_LEFT, -1}, {sdl.CONTROLLER_BUTTON_DPAD_RIGHT, 1},
	} {
		before := m.picture()
		pad.Button(move.button, true)
		pad.Button(move.button, false)
		after := m.picture()
		came, lit := brightened(before, after)
		left, _ := brightened(after, before)
		if lit < 200 || (came.X-left.X)*move.way <= 0 {
			t.Errorf("button %d lit %d pixels around %v, and darkened %v", move.button, lit, came, left)
		}
	}

	m.until(arcade.ScreenGameOver, 60*second, func() { m.tap(pad, sdl.CONTROLLER_BUTTON_Y) })
	eventually(t, "the sound of the game", func() bool { m.run(1); return peak(t, mix) > 2000 })
	if _, changed := brightened(title, m.picture()); changed < 2000 {
		t.Errorf("game over differs from the title in only %d pixels", changed)
	}
	m.blind = true
	m.until(arcade.ScreenTitle, 60*second, m.idle)
	wantScreens := []string{"title", "select", "play", "gameover", "name", "scores", "title"}
	if diff := cmp.Diff(wantScreens, m.screens); diff != "" {
		t.Error(diff)
	}
}

func TestAToppedOutPadRumblesUnlessSwitchedOff(t *testing.T) {
	for _, rumble := range []bool{true, false} {
		t.Run(fmt.Sprint(rumble), func(t *testing.T) {
			headless(t)
			m := newMachine(t, fmt.Sprint("controls.rumble = ", rumble))
			m.blind = true
			pad := m.plugIn(virtual.Gamepad())
			m.tap(pad, sdl.CONTROLLER_BUTTON_START, sdl.CONTROLLER_BUTTON_START)
			strongest := 0.0
			for m.view.Screen == arcade.ScreenPlay {
				pad.Button(sdl.CONTROLLER_BUTTON_Y, m.view.Tick%10 < 2)
				m.run(1)
				strongest = max(strongest, pad.Rumble())
			}
			if m.view.Screen != arcade.ScreenGameOver || (strongest > 0) != rumble {
				t.Errorf("rumbled at %v, and ended on the %s screen", strongest, m.view.Screen)
			}
		})
	}
}

func TestTwinSticksPlayAPaidMatch(t *testing.T) {
	headless(t)
	m := newMachine(t, "coins.free_play = false", `cabinet.modes = ["versus"]`)
	left, right := m.plugIn(virtual.DragonRise()), m.plugIn(virtual.DragonRise())
	m.tap(left, buttonCoin, buttonStart)
	m.tap(right, buttonCoin, buttonStart, buttonStart)
	m.tap(left, buttonStart)
	match := m.view.Stations[0].Match
	if match == nil || match != m.view.Stations[1].Match {
		t.Fatalf("no duel began; on the %s screen", m.view.Screen)
	}
	// Each loses a round by dropping pieces on the spot, and the left one loses the decider.
	m.until(arcade.ScreenGameOver, 120*second, func() {
		m.blind = m.view.Tick%5 > 0
		m.tap([]*virtual.Joystick{left, right, left}[match.Round()-1], buttonDrop)
	})
	if match.Winner() != 1 || match.Wins(0) != 1 || match.Wins(1) != 2 {
		t.Errorf("side %d won, %d to %d", match.Winner(), match.Wins(0), match.Wins(1))
	}
	books := m.books.Ledger().Books(ledger.Lifetime)
	if books.CoinsBySlot != [...]int{1, 1} || books.CreditsSpent != 2 || books.Games != 1 {
		t.Errorf("the books are %+v", books)
	}

	var file []byte
	eventually(t, "the replay", func() bool { file, _ = m.books.Ledger().Replay(1); return file != nil })
	recorded, err := replay.Decode(bytes.NewReader(file))
	check(t, err)
	playback := recorded.Play()
	for playback.Position() < playback.Length() {
		playback.Step()
	}
	if playback.Match().Hash() != match.Hash() {
		t.Error("the replay ends differently")
	}
}

func TestUnpluggingPausesASoloGameAndNeverTheOtherPlayer(t *testing.T) {
	headless(t)
	m := newMachine(t)
	m.blind = true
	left := m.plugIn(virtual.DragonRise())
	m.tap(left, buttonStart, buttonStart)
	for range 100 {
		left.Detach()
		m.run(1)
		if m.view.Screen != arcade.ScreenPause || m.view.Notice == "" {
			t.Fatalf("unplugging gave the %s screen, saying %q", m.view.Screen, m.view.Notice)
		}
		left = m.plugIn(virtual.DragonRise())
		m.tap(left, buttonCCW)
		if m.view.Screen != arcade.ScreenPlay {
			t.Fatalf("after plugging back in, the stick does not work the %s screen", m.view.Screen)
		}
	}

	right := m.plugIn(virtual.DragonRise())
	m.tap(right, buttonStart, buttonStart)
	left.Detach()
	m.run(engine.ReadyTicks)
	m.tap(right, buttonDrop)
	if s := &m.view.Stations; m.view.Screen != arcade.ScreenPlay || s[0].Message == "" || s[1].Match.Total(0).Pieces != 1 {
		t.Errorf("on the %s screen, with %q for the first player", m.view.Screen, s[0].Message)
	}
}

func TestHoldingANewSticksButtonOpensTheWizardUnlessLocked(t *testing.T) {
	for toml, want := range map[string]arcade.Screen{
		"":                                arcade.ScreenWizard,
		"controls.wizard_by_hold = false": arcade.ScreenTitle,
		"cabinet.allow_exit = false":      arcade.ScreenTitle,
		"cabinet.pin = '12'":              arcade.ScreenOperator,
	} {
		t.Run(toml, func(t *testing.T) {
			headless(t)
			m := newMachine(t, `attract.pages = ["title"]`, toml)
			m.blind = true
			stick := m.plugIn(virtual.DragonRise())
			stick.Button(5, true)
			m.run(5*second + 10)
			if m.view.Screen != want {
				t.Fatalf("on the %s screen, want %s", m.view.Screen, want)
			}
			stick.Detach()
			m.picture()
			m.until(arcade.ScreenTitle, 300*second, m.idle)
		})
	}
}
