package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/discovery"
	"bitfall/arcade/internal/link/status"
)

const insideVariable = "BITFALL_TEST_NAMESPACE"

// isolated runs the test again in a network namespace of its own, where multicast reaches nobody else.
// It reports whether this is that run. The namespace ends with its processes.
func isolated(t *testing.T) bool {
	if os.Getenv(insideVariable) == t.Name() {
		output(t, ip("link set lo up"))
		return true
	}
	probe := ip("link add near type veth peer name far")
	probe.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if err := probe.Run(); err != nil {
		t.Skipf("making a network namespace needs root and ip: %v", err)
	}
	// They are built while any module can still be fetched.
	_, err := cabinetProgram()
	check(t, err)
	_, err = hubProgram()
	check(t, err)
	again := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$", "-test.v")
	again.Env, again.SysProcAttr = append(os.Environ(), insideVariable+"="+t.Name()), probe.SysProcAttr
	if said, err := again.CombinedOutput(); err != nil || !strings.Contains(string(said), "--- PASS: "+t.Name()) {
		t.Errorf("%v\n%s", err, said)
	}
	return false
}

// neighbor is another machine, at the far end of a cable from this namespace's "near".
type neighbor struct{ pid string }

func newNeighbor(t *testing.T, address string) neighbor {
	holder := exec.Command("sleep", "600")
	holder.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	cabinettest.Start(t, holder)
	n := neighbor{strconv.Itoa(holder.Process.Pid)}
	output(t, ip("link add near up type veth peer name far netns "+n.pid))
	output(t, n.run(ip("address add "+address+"/24 dev far")))
	output(t, n.run(ip("link set far up")))
	return n
}

func ip(words string) *exec.Cmd { return exec.Command("ip", strings.Fields(words)...) }

// run moves a command that has not been started to the neighbor.
func (n neighbor) run(cmd *exec.Cmd) *exec.Cmd {
	moved := exec.Command("nsenter", append([]string{"--target", n.pid, "--net"}, cmd.Args...)...)
	moved.Dir, moved.Env = cmd.Dir, cmd.Env
	return moved
}

// sockets counts those of a process's namespace.
func sockets(t *testing.T, protocol, pid string) int {
	table, err := os.ReadFile(fmt.Sprintf("/proc/%s/net/%s", pid, protocol))
	check(t, err)
	return strings.Count(string(table), "\n") - 1
}

func everywhere(o *venue.Options) { o.Listen, o.Bus = ":0", ":0" }

func TestACabinetFindsItsHubFromThePanelAndAgainWhenItMoves(t *testing.T) {
	if !isolated(t) {
		return
	}
	far := newNeighbor(t, "10.9.0.57")
	output(t, ip("address add 10.9.0.20/24 dev near"))
	hub := hubtest.Start(t, everywhere)
	eventually(t, "a cabinet on the hub's own machine to find it", func() bool {
		found := discovery.Search(t.Context())
		return len(found) == 1 && found[0].Venue == hub.Key.Fingerprint() && found[0].Address.Addr().String() == "10.9.0.20"
	})

	site := newCabinet(t, "By the door")
	cabinet := cabinettest.Start(t, far.run(site.Command("--events", "events")))
	eventually(t, "the show", func() bool { return len(site.Events("screen")) > 0 })
	site.Keys("F2")
	site.AwaitScreen("operator")
	// VENUE follows the guide, nine subjects, the outputs and the stick.
	site.Keys(append(slices.Repeat([]string{"Down"}, 12), "Right")...)
	if sockets(t, "udp", far.pid)+sockets(t, "tcp", far.pid) > 0 {
		t.Error("a lone cabinet has opened a socket")
	}
	site.Keys("Right")
	eventually(t, "the search", func() bool { return sockets(t, "udp", far.pid) > 0 })
	eventually(t, "the end of the search", func() bool { return sockets(t, "udp", far.pid) == 0 })
	// If this comes too soon it goes back, and the next searches again.
	eventually(t, "the request", func() bool {
		if len(hub.Joining.Requests()) == 0 && sockets(t, "udp", far.pid) == 0 {
			// The page lists the hub some frames after the socket closes. On a quick machine every try would be too soon.
			time.Sleep(500 * time.Millisecond)
			site.Keys("Right", "Shift_R")
		}
		return len(hub.Joining.Requests()) > 0
	})
	request, err := hub.Joining.Approve(t.Context(), string(hub.Joining.Requests()[0].Code))
	if err != nil || request.Name != "By the door" {
		t.Fatal(request, err)
	}
	awaitLog(t, cabinet, connected, 1)

	hub.Close()
	output(t, ip("address del 10.9.0.20/24 dev near"))
	hub.Restart()
	output(t, ip("address add 10.9.0.99/24 dev near"))
	eventually(t, "the new address", func() bool {
		saved, _ := link.Load(site.DataDir())
		return strings.HasPrefix(saved.Pages, "http://10.9.0.99:") && strings.HasPrefix(saved.Addresses[0], "10.9.0.99:")
	})
}

func TestAVenueOnLoopbackSendsNoMulticast(t *testing.T) {
	if !isolated(t) {
		return
	}
	newNeighbor(t, "10.9.0.57")
	output(t, ip("address add 10.9.0.20/24 dev near"))
	hub, c := hubtest.Start(t), hubtest.NewCabinet(t)
	check(t, c.Redeem(hub.Joining.Invite()))
	c.Await(status.Connected)
	if sockets(t, "udp", "self") > 0 {
		t.Error("the hub listens for searches")
	}
	hub.Close()
	saved, err := link.Load(c.Dir)
	check(t, err)
	if _, err := link.Reach(t.Context(), saved.Membership()); err == nil {
		t.Error("a hub that has stopped was reached")
	}
	counters, err := os.ReadFile("/proc/self/net/snmp")
	check(t, err)
	if !strings.Contains(string(counters), "\nUdp: 0 0 0 0 ") {
		t.Errorf("a datagram was sent:\n%s", counters)
	}
}
