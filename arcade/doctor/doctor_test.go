//go:build linux

package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/moby/sys/mountinfo"
	"golang.org/x/sys/unix"

	"bitfall/arcade/input"
)

const rootMount = "20 1 179:2 / / rw - ext4 /dev/mmcblk0p2 rw\n"

// cabinet is a pretended machine, with what SDL found on it.
type cabinet struct {
	Findings
	tree      fstest.MapFS
	refusals  map[string]error
	links     map[string]string
	owners    map[string]string
	free      uint64
	mountinfo string
	user      account
}

func (c *cabinet) files() fs.FS                       { return c.tree }
func (c *cabinet) access(path string, _ uint32) error { return c.refusals[path] }
func (c *cabinet) groupOf(path string) string         { return c.owners[path] }
func (c *cabinet) freeBytes(string) (uint64, error)   { return c.free, nil }
func (c *cabinet) account() account                   { return c.user }

func (c *cabinet) resolve(path string) (string, error) {
	if target, found := c.links[path]; found {
		return target, nil
	}
	return path, nil
}

func (c *cabinet) mounts() ([]*mountinfo.Info, error) {
	return mountinfo.GetMountsFromReader(strings.NewReader(c.mountinfo), nil)
}

func (c *cabinet) put(path, text string) { c.tree[inRoot(path)] = &fstest.MapFile{Data: []byte(text)} }

func (c *cabinet) deny(path, group string) { c.refusals[path], c.owners[path] = unix.EACCES, group }

func (c *cabinet) mount(line string) { c.mountinfo += "21 20 0:30 / " + line + "\n" }

func TestDamageIsAFault(t *testing.T) {
	for want, damage := range map[string]Damage{
		"acknowledge it in the operator menu": {Losses: []string{"books restarted"}},
		"FAULT  the price is gone":            {Settings: []string{"the price is gone"}},
		"FAULT  neither can be read":          {Err: errors.New("neither can be read")},
	} {
		c := healthyCabinet()
		c.Damage = damage
		var out strings.Builder
		if err := run(&out, c.Findings, c); !errors.Is(err, ErrFaults) || !strings.Contains(out.String(), want) {
			t.Errorf("%v, and no %q in:\n%s", err, want, &out)
		}
	}
}

func healthyCabinet() *cabinet {
	encoder := input.Identity{Name: "DragonRise  Generic", GUID: "03000000790000000600000010010000", Port: "usb-0:1.2"}
	pad := input.Identity{Name: "Pad", GUID: "030000005e0400008e02000010010000"}
	c := &cabinet{
		Findings: Findings{
			Version: "1.0.0",
			Video: Video{
				Driver: "KMSDRM", Renderer: "opengles2", Accelerated: true, Displays: []Display{{"0", 1920, 1080, 60}},
				Monitor: 1,
			},
			Audio: Audio{Driver: "alsa", Devices: []string{"vc4-hdmi-0"}, Buffer: 512 * time.Second / 48000},
			Controllers: Controllers{Joysticks: []input.DeviceStatus{
				{Identity: encoder}, {Identity: pad, Seat: 1, Gamepad: true},
			}},
			Config:  Config{Path: "/etc/bitfall/cabinet.toml"},
			DataDir: "/data/bitfall",
		},
		tree:      fstest.MapFS{},
		refusals:  map[string]error{},
		owners:    map[string]string{},
		free:      900 * megabyte,
		mountinfo: rootMount,
		user:      account{"pi", []string{"pi", "video"}},
	}
	for _, path := range []string{
		"/dev/input/event0", "/dev/input/event1", "/dev/input/by-path/usb-0:1.2-event-joystick",
		"/dev/dri/card0", "/dev/dri/renderD128", "/dev/snd/pcmC0D0p", "/data/bitfall/books.db",
	} {
		c.put(path, "")
	}
	c.put("/sys/class/drm/card0-HDMI-A-1/status", "connected\n")
	c.put("/sys/class/drm/card0-HDMI-A-2/status", "disconnected\n")
	c.put("/sys/class/drm/card0-Writeback-1/status", "unknown\n")
	return c
}

func (c *cabinet) examine() (string, error) {
	var out strings.Builder
	err := run(&out, c.Findings, c)
	return out.String(), err
}

func TestPanelsThatNeedTheOperatorAreNoted(t *testing.T) {
	report := fmt.Sprint(examineControllers(Controllers{
		Joysticks:   []input.DeviceStatus{{Gamepad: true, Encoder: true, NoStart: true}},
		MenuWarning: "only a keyboard opens the menu; set a pin",
	}))
	for _, want := range []string{"Player 1: joystick", "another product's", "lacks the button that Start", "Set a pin"} {
		if !strings.Contains(report, want) {
			t.Errorf("no %q in %s", want, report)
		}
	}
}

func TestAHealthyCabinet(t *testing.T) {
	want, err := os.ReadFile("testdata/healthy.txt")
	if err != nil {
		t.Fatal(err)
	}
	got, err := healthyCabinet().examine()
	if diff := cmp.Diff(string(want), got); diff != "" || err != nil {
		t.Error(err, diff)
	}
}

type faultCase struct {
	name   string
	cause  func(*cabinet)
	faults int
	says   string
}

func diagnose(t *testing.T, cases []faultCase) {
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			c := healthyCabinet()
			test.cause(c)
			text, err := c.examine()
			if !strings.Contains(text, test.says) || strings.Count(text, "FAULT") != test.faults {
				t.Errorf("want %d faults and %q in:\n%s", test.faults, test.says, text)
			}
			advised := strings.Count(text, "  FAULT  ") + strings.Count(text, "  note   ")
			if strings.Count(text, "Fix: ") != advised {
				t.Errorf("a fix is missing from:\n%s", text)
			}
			if errors.Is(err, ErrFaults) != (test.faults > 0) {
				t.Errorf("the error is %v", err)
			}
		})
	}
}

var errSDL = errors.New("SDL said no")

func TestPictureAndSound(t *testing.T) {
	unplug := func(c *cabinet) {
		c.Video.Err = errSDL
		c.put("/sys/class/drm/card0-HDMI-A-1/status", "disconnected\n")
	}
	diagnose(t, []faultCase{
		{"no card", func(c *cabinet) { c.Video.Err = errSDL; delete(c.tree, "dev/dri/card0") }, 1, "vc4-kms-v3d"},
		{"no monitor", unplug, 1, "No monitor is connected"},
		{"the service waits for a monitor", func(c *cabinet) { unplug(c); c.put("/run/bitfall/x", "") }, 1, "No monitor"},
		{"a tube that cannot be detected", func(c *cabinet) {
			unplug(c)
			c.put("/sys/class/drm/card0-Composite-1/status", "unknown\n")
			c.put("/run/bitfall/x", "")
		}, 1, "video=Composite-1:e"},
		{"card shut", func(c *cabinet) { c.Video.Err = errSDL; c.deny("/dev/dri/card0", "video") }, 2, "See Permissions"},
		{"screen taken", func(c *cabinet) { c.Video.Err = errSDL }, 1, "SDL said no"},
		{"the service runs", func(c *cabinet) {
			c.Video.Err, c.Audio.Err = errSDL, errSDL
			c.put("/run/bitfall/x", "")
		}, 0, "systemctl stop bitfall"},
		{"invisible", func(c *cabinet) { c.Video.Driver = "dummy" }, 0, "Unset SDL_VIDEODRIVER"},
		{"second monitor", func(c *cabinet) { c.Video.Monitor = 2 }, 1, "asks for display 2"},
		{"no sound card", func(c *cabinet) { c.Audio.Err = errSDL; delete(c.tree, "dev/snd/pcmC0D0p") }, 1, "no sound card"},
		{"wrong sound card", func(c *cabinet) { c.Audio.Err = errSDL }, 1, "/etc/asound.conf"},
		{"a bad sound file", func(c *cabinet) { c.Audio.Warnings = []string{"coin.wav is not sound"} }, 0, "coin.wav"},
		{"inaudible", func(c *cabinet) { c.Audio.Driver = "disk" }, 0, "Unset SDL_AUDIODRIVER"},
	})
}

func TestControllersAndPermissions(t *testing.T) {
	const joystick = "/dev/input/by-path/usb-0:1.2-event-joystick"
	diagnose(t, []faultCase{
		{"none", func(c *cabinet) { c.Controllers.Joysticks = nil }, 0, "No joystick"},
		{"spare", func(c *cabinet) { c.Controllers.Joysticks[1].Seat = input.NoSeat }, 0, `No seat: gamepad "Pad"`},
		{"no subsystem", func(c *cabinet) { c.Controllers.Err = errSDL }, 1, "SDL said no"},
		{"not in the group", func(c *cabinet) { c.deny("/dev/input/event1", "input") }, 1, "sudo usermod -aG input pi"},
		{"old login", func(c *cabinet) { c.deny("/dev/dri/card0", "video") }, 1, "since logging in"},
		{"no udev", func(c *cabinet) { c.deny("/dev/dri/renderD128", "root") }, 1, "belong to the render group"},
		{"a desktop's keyboard", func(c *cabinet) { c.Video.Driver = "x11"; c.deny("/dev/input/event0", "input") }, 0,
			"1 joystick device"},
		{"a desktop's joystick", func(c *cabinet) { c.Video.Driver = "x11"; c.deny(joystick, "input") }, 1, "-aG input"},
		{"a sound server", func(c *cabinet) { c.deny("/dev/snd/pcmC0D0p", "audio") }, 0, "Need not open 1 sound output"},
		{"sound shut", func(c *cabinet) { c.Audio.Err = errSDL; c.deny("/dev/snd/pcmC0D0p", "audio") }, 2, "-aG audio"},
	})
}

func TestConfigAndDataFolder(t *testing.T) {
	const overlay = "/ rw - overlay overlayroot rw,lowerdir=/ro,upperdir=/media/rw/upper,workdir=/media/rw/work"
	diagnose(t, []faultCase{
		{"default config", func(c *cabinet) { c.Config.Path = "" }, 0, "bitfall init"},
		{"bad config", func(c *cabinet) { c.Config.Err = errors.New("a.toml:3: bad\n  3 | x") }, 1,
			"bad\n           3 | x\n"},
		{"first run", func(c *cabinet) { c.DataDir = "/data/new/deep" }, 0, "can be made"},
		{"cannot be made", func(c *cabinet) { c.DataDir = "/data/it's new"; c.deny("/data", "") }, 1,
			`install -d -o pi '/data/it'\''s new'`},
		{"another's", func(c *cabinet) { c.deny("/data/bitfall", "") }, 1, "chown -R pi: /data/bitfall"},
		{"root's file", func(c *cabinet) { c.deny("/data/bitfall/books.db", "") }, 1, "books.db is not writable"},
		{"a file", func(c *cabinet) { c.DataDir = "/data/bitfall/books.db/x" }, 1, "books.db is a file"},
		{"a dead link", func(c *cabinet) {
			c.tree["data/usb"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("gone")}
			c.DataDir = "/data/usb"
		}, 1, "leads nowhere"},
		{"read-only", func(c *cabinet) { c.refusals["/data/bitfall"] = unix.EROFS }, 1, "read-only"},
		{"full", func(c *cabinet) { c.free = megabyte }, 1, "Only 1 MB"},
		{"tmpfs", func(c *cabinet) { c.mount("/data rw - tmpfs tmpfs rw") }, 1, "lost at every reboot"},
		{"zram", func(c *cabinet) { c.mount("/data rw - ext4 /dev/zram0 rw") }, 1, "lost at every reboot"},
		{"a neighbour's tmpfs", func(c *cabinet) { c.mount("/data/bit rw - tmpfs tmpfs rw") }, 0, "survives a reboot"},
		{"a link into tmpfs", func(c *cabinet) {
			c.mount(`/my\040ram rw - tmpfs tmpfs rw`)
			c.links = map[string]string{"/data/bitfall": "/my ram/bitfall"}
		}, 1, "/my ram (tmpfs)"},
		{"overlay in memory", func(c *cabinet) { c.mount("/media/rw rw - tmpfs t rw"); c.mount(overlay) }, 1,
			"keeps its changes in memory"},
		{"overlay on disk", func(c *cabinet) { c.mount("/media/rw rw - ext4 /dev/sda1 rw"); c.mount(overlay) }, 0,
			"survives a reboot"},
		{"overlay out of sight", func(c *cabinet) { c.mount(overlay) }, 1, "may not survive"},
		{"a partition beside an overlay", func(c *cabinet) { c.mount(overlay); c.mount("/data rw - ext4 /dev/sda1 rw") }, 0,
			"/data (ext4)"},
		{"vfat", func(c *cabinet) { c.mount("/data rw - vfat /dev/sda1 rw") }, 0, "power cut"},
		{"under /tmp", func(c *cabinet) { c.put("/tmp/x", ""); c.DataDir = "/tmp/bitfall" }, 0, "empty /tmp"},
		{"no mounts", func(c *cabinet) { c.mountinfo = "" }, 0, "Cannot tell"},
		{"the service's is elsewhere", func(c *cabinet) { c.put(serviceData+"/x", "") }, 0, "sudo -u bitfall bitfall doctor"},
		{"the service's is not ours", func(c *cabinet) {
			c.put(serviceData+"/x", "")
			c.deny(serviceData, "")
			c.DataDir = serviceData
		}, 1, "put sudo -u bitfall before"},
	})
}

func TestOnThisMachineItFindsMemoryAndMakesNothing(t *testing.T) {
	var disk unix.Statfs_t
	if err := unix.Statfs("/dev/shm", &disk); err != nil || disk.Type != unix.TMPFS_MAGIC {
		t.Skip("/dev/shm is not a tmpfs")
	}
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink("/dev/shm", link); err != nil {
		t.Fatal(err)
	}
	findings := healthyCabinet().Findings
	findings.DataDir = filepath.Join(link, "bitfall-doctor-test")
	var out strings.Builder
	if err := Run(&out, findings); !errors.Is(err, ErrFaults) || !strings.Contains(out.String(), "(tmpfs), in memory") {
		t.Errorf("%v after:\n%s", err, &out)
	}
	if _, err := os.Stat(findings.DataDir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder was made: %v", err)
	}
}
