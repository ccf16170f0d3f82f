package venue_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/joining"
	"bitfall/arcade/hub/internal/reach"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/internal/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func busOf(hub *hubtest.Hub) string { return hub.Gate.Address().String() }

func TestAnInvitationAdmitsOneOfThoseWhoRaceForIt(t *testing.T) {
	hub := hubtest.Start(t)
	code := hub.Joining.Invite()
	var admitted atomic.Int32
	var racing sync.WaitGroup
	for range 6 {
		c := hubtest.NewCabinet(t)
		racing.Go(func() {
			if err := c.Redeem(code); err != nil {
				wantError(t, err, "has been used")
			} else if admitted.Add(1); c.Redeem(code) != nil {
				t.Error("a cabinet that missed the answer cannot ask again")
			}
		})
	}
	if racing.Wait(); admitted.Load() != 1 {
		t.Errorf("%d cabinets were admitted", admitted.Load())
	}
}

func TestABadInvitationIsRefusedAndChangesNothing(t *testing.T) {
	hub, other := hubtest.Start(t), hubtest.Start(t)
	c := hubtest.NewCabinet(t)
	must(t, c.Redeem(other.Joining.Invite()))
	addresses := reach.Addresses(hub.Gate.Address())
	altered, err := wire.ParseInvitation(hub.Joining.Invite())
	must(t, err)
	altered.Ticket[0]++
	for want, code := range map[string]string{
		"has expired":    joining.Invite(hub.Key, addresses, time.Now().Add(-joining.InvitationLife-2*time.Minute)),
		"did not make":   altered.Code(),
		"another hub an": joining.Invite(bus.NewKey(), addresses, time.Now()),
	} {
		wantError(t, c.Redeem(code), want)
	}
	if s := c.Await(status.Connected); s.Venue != other.Key.Fingerprint() || hub.Roster.Has(s.Cabinet) {
		t.Errorf("it stands at %+v", s)
	}
}

// attendant counts the goroutines that a Link is running for it.
type attendant struct{ serving, attending atomic.Int32 }

func (a *attendant) Serve(ctx context.Context, _ *bus.Conn) error {
	a.serving.Add(1)
	defer a.serving.Add(-1)
	<-ctx.Done()
	return nil
}

func (a *attendant) Attend(ctx context.Context) {
	a.attending.Add(1)
	defer a.attending.Add(-1)
	<-ctx.Done()
}

func (a *attendant) await(t *testing.T, serving, attending int32) {
	t.Helper()
	hubtest.Eventually(t, "the feature", func() bool {
		return a.serving.Load() == serving && a.attending.Load() == attending
	})
}

func TestACabinetJoinsFromThePanelIsRemovedAndComesBackTheSame(t *testing.T) {
	hub, feature := hubtest.Start(t), &attendant{}
	c := hubtest.NewCabinet(t, feature)
	code := c.Apply(busOf(hub), "By the\ndoor")
	// The code holds through a restart of the hub.
	hub.Restart()
	hubtest.Eventually(t, "the request", func() bool { return len(hub.Joining.Requests()) == 1 })
	if _, err := hub.Joining.Approve(t.Context(), code+"0"); !errors.Is(err, joining.ErrNoRequest) {
		t.Errorf("a wrong code: %v", err)
	}
	request, err := hub.Joining.Approve(t.Context(), code)
	must(t, err)
	if s := c.Await(status.Connected); s.Cabinet != request.Cabinet || request.Name != "By the door" ||
		s.Pages != hub.URL("") || len(hub.Joining.Requests()) > 0 {
		t.Errorf("%+v became %+v", request, s)
	}
	feature.await(t, 1, 1)

	hub.Close()
	c.Await(status.Away)
	feature.await(t, 0, 1)
	if booted := link.Open(c.Dir, slog.New(slog.DiscardHandler)).Status(); !booted.Member() || booted.Pages == "" {
		t.Errorf("after a boot with the hub away: %+v", booted)
	}
	hub.Restart()
	c.Await(status.Connected)

	must(t, hub.Roster.Remove(t.Context(), request.Cabinet))
	if s := c.Await(status.Removed); s.Pages != "" {
		t.Errorf("a removed cabinet still sends phones to %s", s.Pages)
	}
	_, err = hub.Joining.Approve(t.Context(), c.Apply(busOf(hub), "Again"))
	must(t, err)
	if s := c.Await(status.Connected); s.Cabinet != request.Cabinet {
		t.Error("it came back as another cabinet")
	}

	c.Leave()
	c.Await(status.Lone)
	feature.await(t, 0, 0)
	hubtest.Eventually(t, "the hub to be told", func() bool { return !hub.Roster.Has(request.Cabinet) })
}

func TestAJoinThatFailsSaysWhy(t *testing.T) {
	// The clock stands still, so that no request lapses.
	now := time.Now()
	hub := hubtest.Start(t, func(o *venue.Options) { o.Now = func() time.Time { return now } })
	c := hubtest.NewCabinet(t)
	want := func(trouble status.Trouble) {
		t.Helper()
		if s := c.Await(status.Lone); s.Trouble != trouble || s.Code != "" {
			t.Errorf("got %+v, want trouble %d", s, trouble)
		}
	}
	must(t, hub.Joining.Refuse(c.Apply(busOf(hub), "Refused")))
	want(status.Declined)
	c.Apply(busOf(hub), "Impatient")
	c.Cancel()
	want(status.NoTrouble)
	for range joining.MaxRequests {
		conn := hub.Dial(link.Membership{Key: bus.NewKey()})
		if _, err := bus.Ask[wire.Decision](t.Context(), conn, wire.Wait{}); !wire.Refused(err, wire.Busy) {
			must(t, err)
		}
	}
	c = hubtest.NewCabinet(t)
	c.Join(status.Hub{Address: busOf(hub)}, "Late")
	want(status.Crowded)
	hub.Close()
	c.Join(status.Hub{Address: busOf(hub)}, "Lost")
	want(status.Unreachable)
}

func TestTheShortCodeDependsOnBothKeysAndBothNonces(t *testing.T) {
	codes := map[wire.ShortCode]bool{}
	for _, code := range []wire.ShortCode{
		wire.ShortCodeOf("cabinet", "hub", wire.Nonce{1}, wire.Nonce{2}),
		wire.ShortCodeOf("cabinet", "middle", wire.Nonce{1}, wire.Nonce{2}),
		wire.ShortCodeOf("middle", "hub", wire.Nonce{1}, wire.Nonce{2}),
		wire.ShortCodeOf("cabinet", "hub", wire.Nonce{3}, wire.Nonce{2}),
		wire.ShortCodeOf("cabinet", "hub", wire.Nonce{1}, wire.Nonce{3}),
	} {
		codes[code] = true
	}
	if len(codes) != 5 {
		t.Errorf("got %v", codes)
	}
}

func TestTheFirstMembershipFileStillOpensAndADamagedOneIsReplaced(t *testing.T) {
	saved, err := link.Load("testdata/v1")
	if err != nil || saved.Key != (bus.Key{31: 1}) || saved.Addresses[0] != "192.168.1.20:7421" || saved.Pages == "" {
		t.Errorf("got %+v, %v", saved, err)
	}
	hub, c := hubtest.Start(t), hubtest.NewCabinet(t)
	path := filepath.Join(c.Dir, link.FileName)
	must(t, os.WriteFile(path, []byte(`{"version": 2}`), 0o600))
	wantError(t, c.Redeem(hub.Joining.Invite()), "newer release")
	must(t, os.WriteFile(path, []byte("\x00\x00"), 0o600))
	hubtest.Eventually(t, "a warning", func() bool { return c.Status().Trouble == status.Unreadable })
	must(t, c.Redeem(hub.Joining.Invite()))
	if s := c.Await(status.Connected); s.Trouble != status.NoTrouble {
		t.Errorf("got %+v", s)
	}
}

func TestAHandshakeWithASilentHubEndsWithItsContext(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = silent.Close() }()
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		if conn, err := silent.Accept(); err == nil {
			stop()
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
	}()
	_, err = bus.DialContext(ctx, silent.Addr().String(), bus.NewKey(), "")
	if !errors.Is(err, net.ErrClosed) && !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
