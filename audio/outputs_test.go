package audio

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/sys/unix"

	"bitfall/arcade"
	"bitfall/audio/internal/alsa"
)

const (
	analog       = "HDA Intel PCH, ALC892 Analog"
	firstHDMI    = "HDA Intel PCH, HDMI 0"
	secondHDMI   = "HDA Intel PCH, HDMI 1"
	usb          = "USB Audio Device, USB Audio"
	deadDefault  = "pcm.default { type pipewire_is_not_running }\n"
	ownDefault   = "pcm.default { type null }\n"
	usbOutput    = "pcm.usb { type null; hint.description \"" + usb + "\" }\n"
	otherOutputs = `
pcm.null { type null; hint.description "Discard all samples" }
namehint.pcm.a "sysdefault:CARD=PCH|` + analog + `"
namehint.pcm.b "front:CARD=PCH,DEV=0|` + analog + `"
namehint.pcm.c "hdmi:CARD=PCH,DEV=0|` + firstHDMI + `"
namehint.pcm.d "hdmi:CARD=PCH,DEV=1|` + secondHDMI + `"
pcm.sysdefault { @args [ CARD ]; @args.CARD.type string; type null }
pcm.hdmi {
	@args [ CARD DEV ]; @args.CARD.type string; @args.DEV.type string
	type file; slave.pcm null; format raw
	file { @func concat; strings [ "%[1]s/pipe" $DEV ] }
}
ctl_type.sockets.lib "%[1]s/sockets.so"
ctl.hw { @args [ CARD ]; @args.CARD.type string; type sockets }
`
)

// pc is ALSA set up as on a PC with one card, all in a folder. The machine's own configuration is not read.
type pc struct {
	*testing.T
	dir string
}

func newPC(t *testing.T) pc {
	p := pc{t, t.TempDir()}
	compile := exec.Command("cc", "-shared", "-fPIC", "-o", filepath.Join(p.dir, "sockets.so"), "testdata/sockets.c")
	if printed, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	t.Setenv("SDL_AUDIODRIVER", "alsa")
	t.Setenv("AUDIODEV", "")
	t.Setenv("TEST_SOCKETS", p.dir)
	t.Setenv("ALSA_CONFIG_PATH", filepath.Join(p.dir, "alsa.conf"))
	p.configure(deadDefault)
	return p
}

// configure gives the file a new inode, since ALSA would not notice a change within the second.
func (p pc) configure(extra string) {
	files{"next": []byte(extra + fmt.Sprintf(otherOutputs, p.dir))}.writeTo(p, p.dir)
	must(p, os.Rename(filepath.Join(p.dir, "next"), filepath.Join(p.dir, "alsa.conf")))
}

func (p pc) plugOnly(sockets ...string) {
	for _, socket := range []string{"speakers", "hdmi0", "hdmi1"} {
		if slices.Contains(sockets, socket) {
			files{socket: nil}.writeTo(p, p.dir)
		} else {
			must(p, os.RemoveAll(filepath.Join(p.dir, socket)))
		}
	}
}

func TestTheDeviceThatWillBeHeardIsChosen(t *testing.T) {
	p := newPC(t)
	for _, c := range []struct{ what, config, plugged, chosen, audiodev, want string }{
		{"a monitor on the second socket", deadDefault, "hdmi1", "auto", "", secondHDMI},
		{"speakers and a monitor", deadDefault, "speakers hdmi0", "", "", analog},
		{"nothing plugged in", deadDefault, "", "", "", analog},
		{"a card that cannot tell, beside empty sockets", deadDefault + usbOutput, "", "", "", usb},
		{"a card that cannot tell, beside a monitor", deadDefault + usbOutput, "hdmi0", "", "", firstHDMI},
		{"a default that was set up", ownDefault, "hdmi0", "", "", "default"},
		{"AUDIODEV", deadDefault, "hdmi0", "", "null", "default"},
		{"a wrong AUDIODEV", deadDefault, "hdmi0", "", "gone", firstHDMI},
		{"a choice, in any case", ownDefault, "speakers", strings.ToUpper(secondHDMI), "", secondHDMI},
		{"a choice by ALSA's name", ownDefault, "", "hdmi:CARD=PCH,DEV=0", "", firstHDMI},
		{"a choice that is not listed", ownDefault, "", "sysdefault:1", "", "sysdefault:1"},
	} {
		p.configure(c.config)
		p.plugOnly(strings.Fields(c.plugged)...)
		t.Setenv("AUDIODEV", c.audiodev)
		settings := fullVolume("")
		settings.Audio.Device = c.chosen
		if report := Probe(settings); report.Device != c.want || report.Err != nil || report.DeviceWarning != "" {
			t.Errorf("with %s, want %q in %+v", c.what, c.want, report)
		}
	}
}

func TestSoundFollowsTheMonitorAndTheOperator(t *testing.T) {
	r := newRig(t)
	p := newPC(t)
	var pipes [2]*os.File
	for i := range pipes {
		path := filepath.Join(p.dir, fmt.Sprint("pipe", i))
		must(t, unix.Mkfifo(path, 0o600))
		pipe, err := os.OpenFile(path, os.O_RDWR, 0)
		must(t, err)
		pipes[i] = pipe
	}
	// Only a pipe's reader paces the driver, so both are read for as long as the mixer runs.
	var peaks [2]chan float64
	for i, pipe := range pipes {
		peaks[i] = make(chan float64)
		t.Cleanup(func() { _ = pipe.Close() })
		go relayPeaks(pipe, peaks[i])
	}
	expect := func(device string, pipe, warnings int) {
		t.Helper()
		r.until(device, func() bool {
			r.mixer.HandleEvent(&sdl.AudioDeviceEvent{Type: sdl.AUDIODEVICEADDED})
			return r.mixer.Device() == device && len(r.mixer.Warnings()) == warnings
		})
		r.until("music from "+device, func() bool {
			if pipe < 0 {
				return true
			}
			select {
			case peak := <-peaks[pipe]:
				return peak > 1000
			default:
				return false
			}
		})
	}
	p.plugOnly("hdmi1")
	r.open("")
	r.setMusic(arcade.Music{Tune: arcade.TuneTitle})
	expect(secondHDMI, 1, 0)
	if got := r.mixer.Devices(); !slices.Equal(got, []string{analog, firstHDMI, secondHDMI}) {
		t.Errorf("the devices are %q", got)
	}
	p.plugOnly("hdmi0")
	expect(firstHDMI, 0, 0)
	r.change(func(s *arcade.Settings) { s.Audio.Device = secondHDMI })
	expect(secondHDMI, 1, 0)

	r.change(func(s *arcade.Settings) { s.Audio.Device = usb })
	expect(firstHDMI, 0, 1)
	if warning := r.mixer.Warnings()[0]; !strings.Contains(warning, usb) || !strings.Contains(warning, firstHDMI) {
		t.Errorf("the warning is %q", warning)
	}
	p.configure(deadDefault + usbOutput)
	expect(usb, -1, 0)
	if n := r.log.Count("level=WARN"); n != 1 {
		t.Errorf("%d warnings were logged", n)
	}
}

// relayPeaks reads a pipe until it is closed, and offers the peak of each piece to whoever is waiting.
func relayPeaks(pipe *os.File, peaks chan float64) {
	piece := make([]byte, 16384)
	for {
		n, err := pipe.Read(piece)
		if err != nil {
			return
		}
		select {
		case peaks <- decodePCM(piece[:n]).peak():
		case <-time.After(5 * time.Millisecond):
		}
	}
}

func TestACardsManyNamesAreOneOutputEach(t *testing.T) {
	const vc4, twin = "vc4-hdmi-0, MAI PCM i2s-hifi-0", "USB Audio Device, USB Audio"
	var got []string
	for _, o := range groupHints([]alsa.Hint{
		{Name: "null"}, {Name: "pipewire"}, {Name: "default"}, {Name: "sysdefault"},
		{Name: "hw:CARD=vc4,DEV=0", Description: vc4 + "\nDirect"},
		{Name: "plughw:CARD=vc4,DEV=0", Description: vc4 + "\nWith conversions"},
		{Name: "sysdefault:CARD=vc4", Description: vc4 + "\nDefault"},
		{Name: "hdmi:CARD=vc4,DEV=0", Description: vc4 + "\nHDMI"},
		{Name: "dmix:CARD=vc4,DEV=0", Description: vc4 + "\nMixing"},
		{Name: "sysdefault:CARD=Device", Description: twin},
		{Name: "surround51:CARD=Device,DEV=0", Description: twin},
		{Name: "sysdefault:CARD=Device_1", Description: twin},
	}) {
		got = append(got, o.name+": "+strings.Join(o.routes, " "))
	}
	want := []string{
		vc4 + ": hdmi:CARD=vc4,DEV=0 sysdefault:CARD=vc4 plughw:CARD=vc4,DEV=0 hw:CARD=vc4,DEV=0",
		twin + ": sysdefault:CARD=Device",
		twin + " (2): sysdefault:CARD=Device_1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
