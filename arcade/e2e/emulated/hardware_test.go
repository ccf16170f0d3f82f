package emulated

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"bitfall/arcade"
	"bitfall/arcade/showcase"
	"bitfall/config/configtest"
)

const asCabinet = "runuser -u bitfall -- bitfall --config /etc/bitfall/cabinet.toml --data-dir /var/lib/bitfall "

// driveOutputs has the keyboard's lamps stand for an encoder's.
func (c *cabinet) driveOutputs(t *testing.T) {
	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	const sockets = `tail -qn +2 /proc/net/tcp /proc/net/udp | awk '$4 == "0A" { print $2 }'`
	c.await(t, sockets, "")
	c.shell(t, `cp /etc/bitfall/cabinet.toml /tmp/plain.toml
		printf '%s\n' '[outputs]' 'start1 = "input*::numlock"' 'meter1 = "input*::scrolllock"' \
			'meter_pulse_ms = 250' 'mame = true' >>/etc/bitfall/cabinet.toml`)
	defer c.shell(t, "cp /tmp/plain.toml /etc/bitfall/cabinet.toml; sync")
	c.await(t, sockets, "0100007F:1F40") // 127.0.0.1:8000

	// The meter's LED is looked at five times in each pulse.
	c.shell(t, `systemd-run bash -c 'cat </dev/tcp/127.0.0.1/8000 >/tmp/mame'
		systemd-run sh -c 'set -- /sys/class/leds/input*::scrolllock
			while sleep 0.05; do read -r lit <"$$1/brightness"; echo "$$lit"; done >/tmp/meter'`)
	c.await(t, `tr '\r' '\n' </tmp/mame | head -n 1`, "mame_start = bitfall")
	for range 3 {
		c.tap(t, "5")
	}
	c.await(t, `tr '\r' '\n' </tmp/mame | grep -c 'meter1 = 1'`, "3")
	c.await(t, "uniq /tmp/meter | tr -d '\n'", "0101010")
	for _, lit := range []string{"1", "0", "1"} {
		c.shell(t, `for try in $(seq 300); do
			! grep -qx `+lit+` /sys/class/leds/input*::numlock/brightness || exit 0; sleep 0.1; done; exit 1`)
	}
}

type nobody struct{}

func (nobody) Observe(*arcade.View) {}

// openStickPage starts from attract. A new cabinet has the set-up guide above the usual lines.
func (c *cabinet) openStickPage(t *testing.T, isNew bool) {
	t.Helper()
	view, err := showcase.Stage(showcase.Request{Scene: "operator", Settings: configtest.Settings(t)}, nobody{})
	check(t, err)
	line := slices.Index(view.Menu.Keys, "usb.title")
	if isNew {
		line++
	}
	c.tap(t, "f2")
	c.awaitScreen(t, "operator")
	c.taps(t, slices.Repeat([]string{"down"}, line)...)
	c.tap(t, "right")
}

func (c *cabinet) taps(t *testing.T, keys ...string) {
	t.Helper()
	for _, key := range keys {
		c.tap(t, key)
	}
}

// awaitJobs waits until the stick has been asked for so many times since power-on, and is free again.
func (c *cabinet) awaitJobs(t *testing.T, jobs int) {
	t.Helper()
	c.await(t, "systemctl show -P NAccepted bitfall-usb.socket", fmt.Sprint(jobs))
	c.await(t, "systemctl show -P NConnections bitfall-usb.socket", "0")
	c.await(t, "findmnt -n /run/bitfall-usb/stick; sleep 1", "")
}

func (c *cabinet) plugStick(t *testing.T, image string) {
	t.Helper()
	c.control.call(t, "human-monitor-command",
		object{"command-line": "drive_add 0 if=none,id=stick,format=raw,file=" + image}, nil)
	c.control.call(t, "device_add", object{"driver": "usb-storage", "id": "stick", "drive": "stick"}, nil)
	c.await(t, "lsblk -dno TRAN /dev/sd?; udevadm settle", "usb")
}

func (c *cabinet) pullStick(t *testing.T) {
	t.Helper()
	c.control.call(t, "device_del", object{"id": "stick"}, nil)
	c.await(t, "ls /dev/sd? 2>/dev/null", "")
}

// readStick runs a script at the top of the stick.
func (c *cabinet) readStick(t *testing.T, script string) string {
	t.Helper()
	return c.shell(t, "mount -o ro /dev/sd? /mnt; trap 'cd /; umount /mnt' EXIT; cd /mnt; "+script)
}

// moveByStick goes last, as it leaves the stock config in /etc.
func (c *cabinet) moveByStick(t *testing.T) {
	stick := filepath.Join(c.dir, "stick.img")
	check(t, os.WriteFile(stick, nil, 0o644))
	check(t, os.Truncate(stick, 64<<20))
	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	c.insertCoin(t)
	books, settings := c.books(t), c.shell(t, asCabinet+"check --json")
	c.openStickPage(t, false)
	c.tap(t, "right")
	c.awaitJobs(t, 1)
	c.screenshot(t, 0, "no-stick.png")

	c.plugStick(t, stick)
	c.shell(t, "mkfs.vfat -I /dev/sd?; udevadm trigger --settle /dev/sd?")
	c.taps(t, "left", "right")
	c.awaitJobs(t, 2)
	c.screenshot(t, 0, "saved.png")
	c.shell(t, "fsck.vfat -n /dev/sd?")
	saved := c.readStick(t, "grep -q BITFALL *.csv; sha256sum *.bitfall *.csv")

	// The second save is slowed down, so that the stick is pulled in the middle of it.
	c.control.call(t, "block_set_io_throttle", object{
		"device": "stick", "bps": 0, "bps_rd": 0, "bps_wr": 32, "iops": 0, "iops_rd": 0, "iops_wr": 0,
	}, nil)
	c.taps(t, "left", "right")
	c.await(t, "ls -A /run/bitfall-usb/stick | grep -c unfinished", "1")
	c.pullStick(t)
	c.awaitJobs(t, 3)
	c.screenshot(t, 0, "pulled.png")
	c.plugStick(t, stick)
	c.readStick(t, "echo '"+saved+"' | sha256sum -c")

	c.shell(t, `systemctl stop bitfall; find /var/lib/bitfall -mindepth 1 -delete
		bitfall init /tmp/stock.toml; cp /tmp/stock.toml /etc/bitfall/cabinet.toml; sync`)
	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	c.plugStick(t, stick)
	c.openStickPage(t, true)
	c.taps(t, "down", "right")
	c.awaitJobs(t, 1)
	c.screenshot(t, 0, "backups.png")
	c.taps(t, "right", "up", "right")
	c.await(t, "systemctl show -P NRestarts bitfall", "1")
	c.awaitStatus(t, "Waiting for a player")

	c.powerOn(t, monitors{true, false})
	c.awaitStatus(t, "Waiting for a player")
	if got := c.books(t); got != books {
		t.Errorf("the new card has the books %+v, want %+v", got, books)
	}
	if got := c.shell(t, asCabinet+"check --json"); got != settings {
		t.Errorf("the new card has the settings\n%s\nwant\n%s", got, settings)
	}
	c.await(t, asCabinet+"audit --json | grep '\"warning\"'", "")
	c.await(t, `grep -c '"event":"lockout","on":false' /run/bitfall/events`, "1") // it is on in free play
}
