package emulated

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// cabinet is a machine with the package installed, and its service on.
type cabinet struct {
	*machine
	// program is the package's, unpacked on the host to draw what the guest should show.
	program string
}

// Each scenario powers the cabinet on, and judges the books by how they change. To add one, list it here.
// Hardware of its own, such as a USB stick, goes to powerOn, or to QEMU's device_add through c.control.
func TestThePackagedCabinet(t *testing.T) {
	c := install(t)
	for _, scenario := range []struct {
		name string
		run  func(*cabinet, *testing.T)
	}{
		{"a game and a power cut", (*cabinet).playAndCutPower},
		{"monitors come and go", (*cabinet).changeMonitors},
		{"signals and exits", (*cabinet).killAndExit},
		{"lamps and meters", (*cabinet).driveOutputs},
		{"a move to a new card", (*cabinet).moveByStick},
		{"a hub beside the game", (*cabinet).joinOwnHub},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			defer func() {
				if t.Failed() {
					t.Log(c.shell(t, "journalctl -b -u 'bitfall*'"))
				}
			}()
			scenario.run(c, t)
		})
	}
}

func install(t *testing.T) *cabinet {
	deb, unpacked := fromMake(t, "BITFALL_PACKAGE", "test-vm"), t.TempDir()
	execute(t, "dpkg-deb", "--extract", deb, unpacked)
	c := &cabinet{newMachine(t), filepath.Join(unpacked, "usr/bin/bitfall")}
	c.powerOnAndInstall(t, deb)
	c.shell(t, `printf 'coins.free_play = false\nattract.pages = ["title"]\n' >/etc/bitfall/cabinet.toml
		mkdir /etc/systemd/system/bitfall.service.d
		printf '[Service]\nEnvironment="BITFALL_FLAGS=--seed 1 --events /run/bitfall/events"\n' \
			>/etc/systemd/system/bitfall.service.d/test.conf
		systemctl enable bitfall
		sync`)
	return c
}

func (c *cabinet) powerOnAndInstall(t *testing.T, deb string) {
	info, err := os.Stat(deb)
	check(t, err)
	c.powerOn(t, monitors{true, false},
		"-drive", "if=none,id=package,format=raw,readonly=on,file="+deb, "-device", "virtio-blk-pci,drive=package")
	c.shell(t, fmt.Sprintf("head -c %d /dev/vdb >/tmp/package.deb && dpkg --install /tmp/package.deb", info.Size()))
}

// await waits until a script in the guest prints some text.
func (c *cabinet) await(t *testing.T, script, want string) {
	t.Helper()
	// A minute of the guest's time is ample for anything.
	c.shell(t, fmt.Sprintf(`for try in $(seq 120); do got=$(%s) || true; [ "$got" != '%s' ] || exit 0; sleep 0.5; done
		echo "got $got"; exit 1`, script, want))
}

func (c *cabinet) awaitStatus(t *testing.T, status string) {
	t.Helper()
	c.await(t, "systemctl show -P StatusText bitfall", status)
}

func (c *cabinet) awaitScreen(t *testing.T, screen string) {
	t.Helper()
	c.await(t, `sed -n '/"event":"screen"/s/.*"screen":"\([a-z]*\)".*/\1/p' /run/bitfall/events | tail -n 1`, screen)
}

type books struct{ Coins, Credits, Games int }

func (c *cabinet) books(t *testing.T) (b books) {
	t.Helper()
	audit := c.shell(t, "runuser -u bitfall -- bitfall audit --json --data-dir /var/lib/bitfall")
	check(t, json.Unmarshal([]byte(audit), &b))
	return b
}

// wantBooks compares the books with how they were, and some change.
func (c *cabinet) wantBooks(t *testing.T, before, change books) {
	t.Helper()
	want := books{before.Coins + change.Coins, before.Credits + change.Credits, before.Games + change.Games}
	if got := c.books(t); got != want {
		t.Fatalf("the books are %+v, want %+v", got, want)
	}
}

func (c *cabinet) insertCoin(t *testing.T) {
	t.Helper()
	c.tap(t, "5")
	c.shell(t, "sleep 1")
}

// wantPicture waits until a card shows much of what the screenshot command draws for a screen.
func (c *cabinet) wantPicture(t *testing.T, card int, screen, name string) *image.RGBA {
	t.Helper()
	want := drawScreen(t, screen+"-wanted.png", screen, fmt.Sprintf("%dx%d", screenWidth, screenHeight), c.program)
	var share float64
	for range 10 {
		got := c.screenshot(t, card, name)
		// The frames, the labels and the logo are the same. The stack, the figures and the scenery are not.
		// A screen with another layout has under a tenth of them.
		if share = highlightsFound(got, want); share > 0.3 {
			t.Logf("%s has %.0f%% of the %s screen's highlights", name, 100*share, screen)
			return got
		}
		c.shell(t, "sleep 0.5")
	}
	t.Fatalf("%s has only %.0f%% of the %s screen's highlights", name, 100*share, screen)
	return nil
}

func (c *cabinet) playAndCutPower(t *testing.T) {
	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	before := c.books(t)
	c.insertCoin(t)
	c.tap(t, "ret")
	c.awaitScreen(t, "select")
	c.tap(t, "ret")
	c.awaitScreen(t, "play")
	empty := c.wantPicture(t, 0, "play", "first-piece.png")
	// The first presses fall in the countdown. Gravity alone would take a minute over three pieces.
	for presses := 0; c.shell(t, `sed -n '/"event":"lock"/p' /run/bitfall/events | sed -n 3p`) == ""; presses++ {
		if presses == 30 {
			t.Fatal("the button drops no pieces")
		}
		c.tap(t, "spc")
	}
	if share := unlike(empty, c.wantPicture(t, 0, "play", "three-dropped.png"), 24); share < 0.005 {
		t.Errorf("three pieces changed %.2f%% of the picture", 100*share)
	}
	c.insertCoin(t)

	// SDL overlooks whichever card it happens to look at first, so the other has the monitor this time.
	c.powerOn(t, monitors{false, true})
	c.awaitStatus(t, "Waiting for a player")
	c.wantBooks(t, before, books{Coins: 2, Credits: 1, Games: 1})
	c.wantPicture(t, 1, "title", "after-the-power-cut.png")
}

func (c *cabinet) changeMonitors(t *testing.T) {
	c.powerOn(t, monitors{false, false})
	c.awaitStatus(t, "Waiting for a monitor")
	process, before := c.shell(t, "systemctl show -P MainPID bitfall"), c.books(t)
	c.insertCoin(t)
	c.wantBooks(t, before, books{Coins: 1, Credits: 1})
	// This is an I-PAC's second button, with the stick held left.
	c.tap(t, "alt", "left")
	c.await(t, "fgconsole </dev/tty0", "7")

	c.plug(t, 0, true)
	c.awaitStatus(t, "Waiting for a player")
	c.insertCoin(t)
	c.wantPicture(t, 0, "title", "plugged-in.png")

	c.plug(t, 0, false)
	c.awaitStatus(t, "Waiting for a monitor")
	c.insertCoin(t)
	c.plug(t, 1, true)
	c.awaitStatus(t, "Waiting for a player")
	c.wantPicture(t, 1, "title", "moved.png")
	c.wantBooks(t, before, books{Coins: 3, Credits: 3})
	c.await(t, "systemctl show -P MainPID bitfall", process)
}

func (c *cabinet) killAndExit(t *testing.T) {
	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	for restarts, signal := range []string{"TERM", "KILL"} {
		// The console must not be a login prompt even between the two runs.
		console := c.shell(t, "kill -"+signal+" $(systemctl show -P MainPID bitfall)\n"+
			`for try in $(seq 30); do sleep 0.1; fgconsole </dev/tty0; done | sort -u`)
		if console != "7" {
			t.Errorf("after SIG%s the consoles in front were %q", signal, console)
		}
		c.await(t, "systemctl show -P NRestarts bitfall", fmt.Sprint(restarts+1))
		c.awaitStatus(t, "Waiting for a player")
	}
	for _, stop := range []func(){
		func() { c.shell(t, "systemctl stop bitfall") },
		func() {
			c.shell(t, "systemctl start bitfall")
			// A key that is already down at the first frames is ignored.
			c.wantPicture(t, 0, "title", "started-again.png")
			c.shell(t, "sleep 1")
			c.hold(t, 10*time.Second, "esc")
		},
	} {
		stop()
		c.await(t, "systemctl is-active bitfall", "inactive")
		c.await(t, "fgconsole </dev/tty0", "1")
	}
}
