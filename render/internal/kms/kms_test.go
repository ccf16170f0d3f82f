package kms

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

// sysfs takes lines of "bus socket status".
func sysfs(lines ...string) fstest.MapFS {
	tree := fstest.MapFS{"version": {Data: []byte("drm 1.1.0\n")}}
	for _, line := range lines {
		field := strings.Fields(line)
		target := "devices/" + field[0] + "/" + field[1]
		tree[field[1]] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
		tree[target+"/status"] = &fstest.MapFile{Data: []byte(field[2] + "\n")}
	}
	return tree
}

func TestOnlyCardsWithAMonitorAreChosen(t *testing.T) {
	for name, c := range map[string]struct {
		tree fstest.MapFS
		want []int
	}{
		"the first of two":  {sysfs("a card0-DP-1 connected", "b card1-DP-2 disconnected"), []int{0}},
		"the second of two": {sysfs("a card0-DP-1 disconnected", "b card1-DP-2 connected"), []int{1}},
		"two on one card":   {sysfs("a card12-DP-1 connected", "a card12-HDMI-A-1 connected"), []int{12}},
		"numbered backward": {sysfs("b card0-DP-1 connected", "a card1-DP-2 connected"), []int{1, 0}},
		"no real monitor":   {sysfs("a card0-Writeback-1 connected", "b card1-Composite-1 unknown"), nil},
		"no card":           {sysfs(), nil},
	} {
		if got := Cards(Connected(c.tree)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got cards %v, want %v", name, got, c.want)
		}
	}
}

func TestAWatchSeesAMonitorArrive(t *testing.T) {
	folder := t.TempDir()
	watch := NewWatch(os.DirFS(folder), time.Millisecond)
	defer watch.Close()
	if got := watch.Connected(); len(got) > 0 {
		t.Fatalf("got %v", got)
	}
	tree := fstest.MapFS{"status": {Data: []byte("connected\n")}}
	if err := os.CopyFS(filepath.Join(folder, "card1-HDMI-A-1"), tree); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); len(watch.Connected()) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the monitor was never seen")
		}
	}
}

func TestTheNewsOfAFlipIsAwaitedAndLeftUnread(t *testing.T) {
	card, kernel, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = card.Close(), kernel.Close() }()
	fd, began := int(card.Fd()), time.Now()
	if AwaitFlip(fd) || time.Since(began) < flipPatience {
		t.Error("the wait ended early, with no flip")
	}
	fmt.Fprint(kernel, "flip")
	allocations := testing.AllocsPerRun(10, func() {
		if !AwaitFlip(fd) {
			t.Fatal("the news was missed, or taken")
		}
	})
	if allocations > 0 {
		t.Errorf("a wait makes %v allocations", allocations)
	}
}

func TestWhichVersionsOfSDLWaitForTheirFlip(t *testing.T) {
	waits := map[[2]int]bool{{0, 20}: false, {26, 5}: false, {30, 6}: false, {30, 7}: true, {32, 4}: true}
	for version, want := range waits {
		if got := SwapWaitsForFlip(version[0], version[1]); got != want {
			t.Errorf("2.%d.%d: got %v", version[0], version[1], got)
		}
	}
}

// display does as a Supervisor says, and notes the second of each action.
type display struct {
	Supervisor
	connected    []Socket
	opens, flips bool
}

func newDisplay(connected ...Socket) *display {
	d := &display{NewSupervisor(connected), connected, true, true}
	d.Opened(len(connected) > 0)
	return d
}

func (d *display) expect(t *testing.T, seconds int, want string) {
	t.Helper()
	var got []string
	for frame := 1; frame <= seconds*second; frame++ {
		action := d.Next(d.connected)
		if action != CarryOn {
			name := [...]string{Restart: "restart", Suspend: "suspend", GiveUp: "give up"}[action]
			got = append(got, fmt.Sprintf("%s at %d", name, frame/second))
		}
		if action == GiveUp {
			break
		}
		if action == Restart {
			d.Opened(d.opens)
		}
		if !d.Waiting() {
			d.Flipped(d.flips)
		}
	}
	if got := strings.Join(got, ", "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func hdmi(card int) Socket { return Socket{Card: card, Name: "HDMI-A-1"} }

func TestNothingIsTriedUntilAMonitorComes(t *testing.T) {
	d := newDisplay()
	d.expect(t, 3600, "")
	d.connected = []Socket{hdmi(1)}
	d.expect(t, 3600, "restart at 0")
}

func TestAMonitorThatReturnsOrMovesIsSetUpAgain(t *testing.T) {
	d := newDisplay(hdmi(0))
	d.connected = nil
	d.expect(t, 60, "")
	d.connected = []Socket{hdmi(0)}
	d.expect(t, 60, "restart at 0")
	d.connected = []Socket{hdmi(1)}
	d.expect(t, 60, "restart at 0")
}

func TestACardThatWillNotOpenIsTriedLessAndLess(t *testing.T) {
	d := newDisplay()
	d.connected, d.opens = []Socket{hdmi(0)}, false
	d.expect(t, 90, "restart at 0, restart at 2, restart at 6, restart at 14, restart at 30, restart at 62")
	d.opens = true
	d.expect(t, 100, "restart at 4")
}

func TestFailingFlipsAreMendedOrOwnedUpTo(t *testing.T) {
	d := newDisplay(hdmi(0))
	for range 2 * maxLosses {
		d.flips = false
		d.expect(t, 1, "")
		d.flips = true
		d.expect(t, 60, "restart at 0")
	}
	d.flips = false
	d.expect(t, 60, "restart at 1, restart at 2, restart at 3, give up at 4")
	d.connected = nil
	d.expect(t, 3600, "suspend at 0")
}
