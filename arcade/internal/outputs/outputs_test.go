package outputs

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/internal/model"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bench is a board on a clock of its own, with folders for LEDs.
type bench struct {
	*testing.T
	*board
	dataDir string
	clock   time.Time
	wishes  wishes
}

func newBench(t *testing.T, leds ...string) *bench {
	b := &bench{T: t, dataDir: t.TempDir(), wishes: wishes{started: true}}
	b.wishes.settings.MeterPulseMS = 50
	copy(b.wishes.settings.LEDs[:], leds)
	b.powerOn(t.TempDir())
	return b
}

func (b *bench) powerOn(ledDir string) {
	b.board = newBoard(ledDir, b.dataDir, slog.New(slog.DiscardHandler))
	b.clock, b.now = b.began, func() time.Time { return b.clock }
}

func (b *bench) plug(names ...string) {
	for _, name := range names {
		must(b.T, os.Mkdir(filepath.Join(b.dir, name), 0o755))
		must(b.T, os.WriteFile(filepath.Join(b.dir, name, "max_brightness"), []byte("255\n"), 0o644))
		must(b.T, os.WriteFile(filepath.Join(b.dir, name, "brightness"), []byte("7\n"), 0o644))
	}
}

func (b *bench) brightness(name string) string {
	data, _ := os.ReadFile(filepath.Join(b.dir, name, "brightness"))
	return strings.TrimSpace(string(data))
}

// watch wakes the board when it asks, and returns each change of an LED as "milliseconds:brightness".
func (b *bench) watch(name string, length time.Duration) string {
	var changes []string
	start, last := b.clock, b.brightness(name)
	for b.clock.Sub(start) < length {
		wait, _ := b.update(b.wishes)
		b.wishes.steps, b.wishes.flashes = [model.Outputs]int{}, [model.Outputs]bool{}
		if now := b.brightness(name); now != last {
			changes, last = append(changes, fmt.Sprint(b.clock.Sub(start).Milliseconds(), ":", now)), now
		}
		b.clock = b.clock.Add(wait)
	}
	return strings.Join(changes, " ")
}

func (b *bench) want(name string, length time.Duration, want string) {
	b.Helper()
	if got := b.watch(name, length); got != want {
		b.Errorf("%s went %q, want %q", name, got, want)
	}
}

func TestLampsBlinkHoldAndFlash(t *testing.T) {
	b := newBench(t, "", "input*::kana")
	b.plug("input3::kana", "other")
	b.wishes.lamps[1] = model.LampBlink
	b.want("input3::kana", 2*time.Second, "0:255 500:0 1000:255 1500:0")
	b.wishes.lamps[1] = model.LampOn
	b.want("input3::kana", 2*time.Second, "0:255")

	must(t, os.RemoveAll(filepath.Join(b.dir, "input3::kana")))
	b.plug("input9::kana")
	b.want("input9::kana", time.Second, "0:255")
	b.wishes.flashes[model.StartLamp2] = true
	b.want("input9::kana", 3*time.Second, "250:0 500:255 750:0 1000:255 1250:0 1500:255 1750:0 2000:255")
	b.wishes.settings.LEDs[model.StartLamp2] = ""
	b.want("input9::kana", time.Second, "0:0")
	if b.brightness("other") != "7" || !slices.Equal(b.names, []string{"input*::kana", "other"}) {
		t.Errorf("an LED that is not wired reads %s, and the list is %q", b.brightness("other"), b.names)
	}
}

func TestTheLockoutEitherWayRound(t *testing.T) {
	for inverted, want := range map[bool][2]string{false: {"0", "255"}, true: {"255", "0"}} {
		b := newBench(t, "", "", "", "", "coil")
		b.plug("coil")
		b.wishes.settings.LockoutInverted = inverted
		b.want("coil", time.Second, "0:"+want[0])
		b.wishes.lockout = true
		b.want("coil", time.Second, "0:"+want[1])
		b.wishes.lockout = false
		b.want("coil", time.Second, "0:"+want[0])
		b.close(b.wishes)
		if b.brightness("coil") != want[1] {
			t.Error("a cabinet that has stopped takes coins")
		}
	}
}

func TestABurstOfCoinsInBothSlotsIsSteppedOutOnOneMeter(t *testing.T) {
	b := newBench(t, "", "", "meter", "meter")
	b.plug("meter")
	b.wishes.steps[model.CoinMeter1], b.wishes.steps[model.CoinMeter2] = 2, 1
	b.want("meter", time.Second, "0:255 50:0 100:255 150:0 200:255 250:0")
}

func TestAMeterThatWasUnpluggedCatchesUpAfterAPowerCut(t *testing.T) {
	b := newBench(t, "", "", "meter")
	b.wishes.steps[model.CoinMeter1], b.wishes.steps[model.CoinMeter2] = 2, 5
	b.want("meter", time.Second, "")
	if len(b.warnings) != 1 || b.warnings[0].String() != "LED device meter is missing" {
		t.Errorf("the warnings are %v", b.warnings)
	}
	b.powerOn(b.dir)
	b.plug("meter")
	b.want("meter", time.Second, "0:255 50:0 100:255 150:0")
	b.powerOn(b.dir)
	b.want("meter", time.Second, "")
}

func TestVersion1OfTheMetersDebtIsRead(t *testing.T) {
	if owed := openMeters("testdata/v1", time.Now, nil).owed.Steps; owed != [2]int{3, 1} {
		t.Errorf("got %v", owed)
	}
}

func dial(t *testing.T, port int) net.Conn {
	t.Helper()
	for range 3000 {
		if conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			t.Cleanup(func() { _ = conn.Close() })
			must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
			return conn
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("nothing listens")
	return nil
}

func serve(t *testing.T) (*mameServer, int) {
	server, err := listenAsMAME(0)
	must(t, err)
	address := server.listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Fatalf("listening on %v", address)
	}
	return server, address.Port
}

func TestALightingProgramHearsTheCabinet(t *testing.T) {
	server, port := serve(t)
	server.close()
	view := &model.View{Settings: &model.Settings{
		Outputs: model.OutputSettings{MAME: true, MAMEPort: port, MeterPulseMS: 20},
	}}
	d := Open(t.TempDir(), t.TempDir(), slog.New(slog.DiscardHandler))
	d.Observe(view)
	conn := dial(t, port)
	reader := bufio.NewReader(conn)
	hear := func(lines ...string) {
		t.Helper()
		for _, want := range lines {
			if got, err := reader.ReadString('\r'); got != want+"\r" {
				t.Fatalf("got %q (%v), want %q", got, err, want)
			}
		}
	}
	hear("mame_start = bitfall", "start1 = 0", "start2 = 0", "meter1 = 0", "meter2 = 0", "lockout = 0")
	_, err := io.WriteString(conn, "mame_message = 0,1\r")
	must(t, err)
	coin := model.Event{Kind: model.EventMeter, Slot: 2}
	view.Events = []model.Event{{Kind: model.EventLamp, Lamp: model.LampOn}, coin, coin}
	d.Observe(view)
	hear("start1 = 1", "meter2 = 1", "meter2 = 0", "meter2 = 1", "meter2 = 0")
	d.Close()
	hear("start1 = 0", "lockout = 1", "mame_stop = 1")
}

func TestAReaderThatStallsIsDropped(t *testing.T) {
	server, _ := serve(t)
	defer server.close()
	stalled, far := net.Pipe()
	defer func() { _ = far.Close() }()
	server.admit(stalled)
	for i := range 2 * maxBacklog {
		server.set(model.StartLamp1, i%2 == 0)
	}
	server.mu.Lock()
	defer server.mu.Unlock()
	if len(server.readers) != 0 {
		t.Error("it is still served")
	}
}

func TestAPortIsOpenedOnlyWhenAskedForAndTriedAgain(t *testing.T) {
	b := newBench(t)
	other, port := serve(t)
	b.wishes.settings.MAMEPort = port
	if _, wired := b.update(b.wishes); wired || b.server != nil || b.warnings != nil {
		t.Error("a cabinet with no outputs is not idle")
	}
	b.wishes.settings.MAME = true
	b.watch("", time.Second)
	if len(b.warnings) != 1 {
		t.Errorf("a port that is taken gives %v", b.warnings)
	}
	other.close()
	b.watch("", 2*time.Second)
	if b.server == nil || b.warnings != nil {
		t.Fatalf("the freed port gives %v", b.warnings)
	}
	b.wishes.settings.MAME = false
	b.watch("", time.Second)
	if b.server != nil {
		t.Error("the port stays open")
	}
}

func TestATickAllocatesNothing(t *testing.T) {
	d := &Driver{wake: make(chan struct{}, 1)}
	view := &model.View{Settings: new(model.Settings), Events: []model.Event{{Kind: model.EventMeter, Slot: 1}}}
	if n := testing.AllocsPerRun(100, func() { d.Observe(view) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
