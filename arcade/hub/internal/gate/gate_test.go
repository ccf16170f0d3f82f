package gate

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/hub/internal/natsd"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

const patience = time.Minute

type (
	whoAmI   struct{}
	anybody  struct{}
	command  struct{}
	slow     struct{}
	greeting struct{ Text string }
)

func (whoAmI) Verb() wire.Verb   { return "who" }
func (anybody) Verb() wire.Verb  { return "anybody" }
func (command) Verb() wire.Verb  { return "command" }
func (slow) Verb() wire.Verb     { return "slow" }
func (greeting) Verb() wire.Verb { return "greeting" }

type rig struct {
	*testing.T
	*Gate
	key     bus.Key
	members sync.Map
	heard   chan string
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRig(t *testing.T) *rig {
	log := slog.New(slog.DiscardHandler)
	backbone, err := natsd.Start(&server.Options{}, log)
	must(t, err)
	t.Cleanup(backbone.Close)
	r := &rig{T: t, Gate: New(backbone.Conn, log), key: bus.NewKey(), heard: make(chan string, 100)}
	Answer(r.Gate, func(_ context.Context, id wire.CabinetID, _ whoAmI) (wire.CabinetID, error) { return id, nil })
	AnswerAnyone(r.Gate, func(context.Context, wire.CabinetID, anybody) (bool, error) { return true, nil })
	AnswerOwner(r.Gate, func(context.Context, command) (bool, error) { return true, nil })
	Answer(r.Gate, func(ctx context.Context, _ wire.CabinetID, _ slow) (bool, error) {
		<-ctx.Done()
		return true, nil
	})
	Hear(r.Gate, func(id wire.CabinetID, g greeting) { r.heard <- string(id) + " " + g.Text })
	t.Cleanup(r.Close)
	must(t, r.Open("127.0.0.1:0", r.key, func(id wire.CabinetID) bool {
		_, member := r.members.Load(id)
		return member
	}))
	return r
}

func (r *rig) member() (bus.Key, wire.CabinetID) {
	key := bus.NewKey()
	r.members.Store(key.CabinetID(), true)
	return key, key.CabinetID()
}

// raw speaks the protocol by hand, as a cabinet with other software might.
type raw struct {
	*testing.T
	conn net.Conn
	from *bufio.Reader
}

func (r *rig) tryRaw(key bus.Key, address string) (*raw, error) {
	certificate, err := key.Certificate()
	must(r.T, err)
	conn, err := tls.DialWithDialer(&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}, "tcp",
		r.Address().String(), &tls.Config{InsecureSkipVerify: true, Certificates: []tls.Certificate{certificate}})
	if err != nil {
		return nil, err
	}
	r.Cleanup(func() { _ = conn.Close() })
	must(r.T, conn.SetDeadline(time.Now().Add(patience)))
	c := &raw{r.T, conn, bufio.NewReader(conn)}
	if said := c.exchange(`CONNECT {"user":"","auth_token":"x"}`); !strings.HasSuffix(said, "PONG\r\n") {
		return nil, errors.New(said)
	}
	return c, nil
}

func (r *rig) raw(key bus.Key) *raw {
	r.Helper()
	c, err := r.tryRaw(key, "127.0.0.1")
	must(r.T, err)
	return c
}

// exchange sends lines, and returns all that comes until the server has dealt with them or hangs up.
func (c *raw) exchange(lines ...string) string {
	_, _ = io.WriteString(c.conn, strings.Join(append(lines, "PING\r\n"), "\r\n"))
	return c.until("PONG")
}

func (c *raw) until(words string) (said string) {
	for !strings.Contains(said, words) {
		line, err := c.from.ReadString('\n')
		if said += line; errors.Is(err, os.ErrDeadlineExceeded) {
			c.Fatalf("still waiting for %q after %q", words, said)
		} else if err != nil {
			break
		} else if line == "PING\r\n" {
			_, _ = io.WriteString(c.conn, "PONG\r\n")
		}
	}
	return said
}

func pub(subjects, body string) string {
	return fmt.Sprintf("PUB %s %d\r\n%s", subjects, len(body), body)
}

func TestACabinetNeitherSpeaksNorListensForAnother(t *testing.T) {
	r := newRig(t)
	key, own := r.member()
	_, other := r.member()
	c := r.raw(key)
	for _, line := range []string{
		pub(wire.Up(other, "greeting"), `{"Text":"forged"}`), pub(wire.Down(other, "greeting"), "{}"),
		pub(wire.All("greeting"), "{}"), pub(wire.Inbox(other)+".1", "{}"), pub(wire.Up("*", "greeting"), "{}"),
		pub(wire.Up(own, wire.Verb(other)+".greeting"), `{"Text":"forged"}`), pub(relayed+wire.All("greeting"), "{}"),
		"SUB > 1", "SUB down.*.* 2", "SUB up.*.* 3", "SUB " + wire.Down(other, "greeting") + " 4",
		"SUB " + wire.Inbox(other) + ".> 5", "SUB inbox.> q 6",
	} {
		if said := c.exchange(line); !strings.Contains(said, "Permissions Violation") {
			t.Errorf("%q met %q", line, said)
		}
	}
	c.exchange(pub(wire.Up(own, "greeting"), `{"Text":"true"}`))
	if heard := <-r.heard; heard != string(own)+" true" {
		t.Errorf("the hub heard %q", heard)
	}
}

func TestTheHubAnswersOnlyIntoTheAskersOwnInbox(t *testing.T) {
	r := newRig(t)
	key, own := r.member()
	otherKey, other := r.member()
	c, listener := r.raw(key), r.raw(otherKey)
	listener.exchange("SUB "+wire.Inbox(other)+".> 1", "SUB "+wire.Down(other, "*")+" 2", "SUB "+wire.All("*")+" 3")
	c.exchange("SUB " + wire.Inbox(own) + ".> 1")
	// An unknown question is refused in the order asked, so the last refusal comes after any of the others.
	var lines []string
	replies := []string{wire.Inbox(other) + ".1", wire.Down(other, "x"), wire.All("x"), wire.Inbox(own) + ".1"}
	for _, reply := range replies {
		lines = append(lines, pub(wire.Up(own, "novelty")+" "+reply, "{}"))
	}
	if said := c.exchange(lines...); !strings.Contains(said, "HMSG") {
		c.until("HMSG")
	}
	if said := listener.exchange(); strings.Contains(said, "MSG") {
		t.Errorf("another cabinet heard %q", said)
	}
}

func TestWhoMayAskWhat(t *testing.T) {
	r := newRig(t)
	member, _ := r.member()
	for _, c := range []struct {
		who      string
		key      bus.Key
		question wire.Message
		want     wire.Reason
	}{
		{"a stranger", bus.NewKey(), anybody{}, ""}, {"a stranger", bus.NewKey(), whoAmI{}, wire.NotAdmitted},
		{"a stranger", bus.NewKey(), command{}, wire.Denied}, {"a member", member, command{}, wire.Denied},
		{"the owner", r.key, command{}, ""},
	} {
		conn, err := bus.Dial(r.Address().String(), c.key, r.key.Fingerprint())
		must(t, err)
		yes, err := bus.Ask[bool](t.Context(), conn, c.question)
		if conn.Close(); yes != (c.want == "") || !yes && !wire.Refused(err, c.want) {
			t.Errorf("%s asked %s: %v", c.who, c.question.Verb(), err)
		}
	}
}

func TestAStrangerHearsNothingAndIsNotHeard(t *testing.T) {
	r := newRig(t)
	key := bus.NewKey()
	c := r.raw(key)
	if said := c.exchange("SUB " + wire.All("*") + " 1"); !strings.Contains(said, "Permissions Violation") {
		t.Errorf("listening to all met %q", said)
	}
	c.exchange(pub(wire.Up(key.CabinetID(), "greeting"), `{"Text":"stranger"}`))
	member, id := r.member()
	r.raw(member).exchange(pub(wire.Up(id, "greeting"), `{"Text":"member"}`))
	if heard := <-r.heard; !strings.HasSuffix(heard, "member") {
		t.Errorf("the hub heard %q", heard)
	}
}

func TestABreachIsNamedAndEndsTheConnection(t *testing.T) {
	r := newRig(t)
	member, id := r.member()
	for _, c := range []struct {
		key        bus.Key
		line, want string
	}{
		{member, fmt.Sprint("PUB ", wire.Up(id, "x"), " ", wire.MaxMessage+1), "may have 262144 bytes"},
		{bus.NewKey(), "PUB x 1025", "may have 1024 bytes"},
		{member, "PUB x -1", "may have"},
		{member, `CONNECT {"user":""}`, "may send only"},
		{member, "SUB a 1\rCONNECT {}", "malformed"},
		{member, strings.Repeat("x", maxLine), "a line may have"},
	} {
		if said := r.raw(c.key).exchange(c.line); !strings.Contains(said, c.want) || !strings.HasSuffix(said, "'\r\n") {
			t.Errorf("%.40q met %q", c.line, said)
		}
	}
}

func TestACabinetMayAskOnlySoManyQuestionsAtOnce(t *testing.T) {
	r := newRig(t)
	key, id := r.member()
	c := r.raw(key)
	lines := []string{"SUB " + wire.Inbox(id) + ".> 1"}
	for n := range maxQuestions + 1 {
		lines = append(lines, pub(fmt.Sprint(wire.Up(id, "slow"), " ", wire.Inbox(id), ".", n), "{}"))
	}
	_, err := io.WriteString(c.conn, strings.Join(lines, "\r\n")+"\r\n")
	must(t, err)
	if said := c.until(string(wire.Busy)); !strings.Contains(said, fmt.Sprint(".", maxQuestions, " ")) {
		t.Errorf("got %q", said)
	}
}

func TestWhatIsSentTooFastIsSlowedAndNotLost(t *testing.T) {
	r := newRig(t)
	member, _ := r.member()
	for key, limit := range map[bus.Key]allowance{member: allowanceOf(true), bus.NewKey(): allowanceOf(false)} {
		began, c := time.Now(), r.raw(key)
		count := limit.messages.Burst() + int(limit.messages.Limit())/2
		said := c.exchange(strings.Repeat("UNSUB 1\r\n", count) + "UNSUB 1")
		if took := time.Since(began); !strings.HasSuffix(said, "PONG\r\n") || took < time.Second/2 {
			t.Errorf("%d lines took %v, and met %q", count, took, said)
		}
	}
}

func TestStrangersLeaveRoomForMembers(t *testing.T) {
	r := newRig(t)
	const guest = "127.0.0.2"
	// Members behind one router share an address.
	for range maxStrangersPerAddress + 1 {
		key, _ := r.member()
		_, err := r.tryRaw(key, guest)
		must(t, err)
	}
	var strangers []*raw
	for range maxStrangersPerAddress {
		c, err := r.tryRaw(bus.NewKey(), guest)
		must(t, err)
		strangers = append(strangers, c)
	}
	if _, err := r.tryRaw(bus.NewKey(), guest); err == nil {
		t.Error("one address has had too many connections")
	}
	for n := range maxStrangers {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(1+n/maxStrangersPerAddress))}}
		conn, err := dialer.Dial("tcp", r.Address().String())
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
	}
	key, _ := r.member()
	_, err := r.tryRaw(key, "127.0.0.3")
	must(t, err)
	if said := strangers[0].exchange(); strings.Contains(said, "PONG") {
		t.Error("the oldest stranger is still connected")
	}
}

func TestAnAddressMayCallOnlySoOften(t *testing.T) {
	cs := newCallers()
	calls := 0
	for ; calls < 10*strangerBurst; calls++ {
		c := &caller{}
		if !cs.add(c) {
			break
		}
		cs.remove(c)
	}
	if calls < strangerBurst || calls == 10*strangerBurst || len(cs.all)+len(cs.byID)+len(cs.strangers) > 0 {
		t.Errorf("%d calls left %+v", calls, cs)
	}
}

func TestACabinetThatDoesNotReadIsCutOffAndHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	key, id := r.member()
	r.raw(key).exchange("SUB " + wire.Down(id, "*") + " 1")
	otherKey, other := r.member()
	listener := r.raw(otherKey)
	listener.exchange("SUB " + wire.Down(other, "*") + " 1")
	large := greeting{strings.Repeat("x", wire.MaxMessage/2)}
	// The kernel's buffers take some megabytes too.
	for sent := 0; r.Connections(id)[id] > 0; sent += len(large.Text) {
		if sent > 64*maxUnread {
			t.Fatal("it is still connected")
		}
		r.Tell(id, large)
		r.Tell(other, greeting{"small"})
		if said := listener.until("small"); !strings.Contains(said, "small") {
			t.Fatalf("the other cabinet heard %q", said)
		}
		if sent > 8*maxUnread {
			time.Sleep(stallTimeout / 100)
		}
	}
}
