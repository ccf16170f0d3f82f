package matches_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/botgame"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/wire"
)

func read(tb testing.TB, client *http.Client, url string) string {
	tb.Helper()
	response, err := client.Get(url)
	if err != nil {
		tb.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// dropEvery stacks pieces in the middle, which soon ends a game.
func dropEvery(ticks int) func(*engine.Game) engine.Buttons {
	return func(g *engine.Game) engine.Buttons {
		if g.Stats().Ticks%ticks == 0 {
			return engine.Drop
		}
		return 0
	}
}

func TestACallIsOnTheTVAndEachSideOfItsMatchIsVerified(t *testing.T) {
	hub := hubtest.Start(t)
	r := &room{TB: t}
	for i, name := range []string{"BAR", "DOOR", "STAIRS"} {
		c := newCabinet(t, name, "battle", "wells = 4").join(hub)
		c.play, r.cabinets = dropEvery(8+4*i), append(r.cabinets, c)
	}
	r.settle()
	r.choose(r.cabinets[0])
	r.until("the call on an idle cabinet", func() bool { return r.cabinets[1].view.Gathering.Names[0] == "BAR" })
	r.choose(r.cabinets[1:]...)
	seen := make(chan bool, 1)
	go func() {
		defer close(seen)
		hubtest.Eventually(t, "the call on the TV", func() bool {
			return strings.Contains(read(t, http.DefaultClient, hub.URL("/tv")), " s with BAR, ")
		})
	}()
	r.until("the match", func() bool {
		select {
		case <-seen:
			if caller := r.cabinets[0]; caller.station().Gathering.Names[2] != "" {
				r.pressStart(caller)
			}
		default:
		}
		return r.all((*cabinet).playing)
	})
	r.until("the results", func() bool { return r.all(func(c *cabinet) bool { return !c.playing() }) })
	r.run(engine.TicksPerSecond)

	for i, c := range r.cabinets {
		game, file := wire.GameOf(wire.GameID(fmt.Sprint("LINKED", i)), c.books.Score), c.books.Finished.Replay
		judged := hub.Send(c.member, botgame.Played{Game: game, Replay: file})
		if judged.Verdict != games.Verified || judged.Stage != 4-i || c.station().Match.Setup().AttackDelay == 0 {
			t.Errorf("cabinet %d: place %d is %s: %s", i, judged.Stage, judged.Verdict, judged.Detail)
		}
	}
}

func TestTheOperatorIsToldWhyTwoCabinetsAreNotMatched(t *testing.T) {
	hub := hubtest.Start(t)
	r := &room{TB: t, cabinets: []*cabinet{
		newCabinet(t, "BAR", "versus").join(hub), newCabinet(t, "DOOR", "versus", "rounds = 5").join(hub),
	}}
	const want = "Not matched with DOOR in versus: their rules for that mode differ."
	r.until("the reason", func() bool {
		reasons := hub.Matches.WhyNot(r.cabinets[0].member.Key.CabinetID())
		return len(reasons) == 1 && reasons[0].String() == want
	})
	reply, err := hub.Operator().Get(hub.URL("/operator"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reply.Body.Close() }()
	if page, _ := io.ReadAll(reply.Body); !strings.Contains(string(page), want) {
		t.Errorf("the operator's page:\n%s", page)
	}
}

func TestCabinetsOnTwoHubsOfOneVenuePlayEachOther(t *testing.T) {
	shared := hubtest.SharedNATS(t)
	r := &room{TB: t}
	var hubs []*hubtest.Hub
	for _, name := range []string{"BAR", "DOOR"} {
		hub := hubtest.Start(t, shared)
		hubs, r.cabinets = append(hubs, hub), append(r.cabinets, newCabinet(t, name, "versus", "rounds = 1").join(hub))
	}
	r.until("each hub to know both", func() bool {
		return (hubs[0].Leads() || hubs[1].Leads()) && hubs[0].Roster.Has(r.cabinets[1].member.Key.CabinetID())
	})
	r.settle()
	loser, winner := r.cabinets[0], r.cabinets[1]
	loser.play = dropEvery(8)
	r.choose(loser, winner)
	r.until("the match", func() bool { return r.all((*cabinet).playing) })
	if loser.view.Stations[1].Name != "DOOR" || winner.view.Stations[1].Name != "BAR" {
		t.Fatalf("they face %s and %s", loser.view.Stations[1].Name, winner.view.Stations[1].Name)
	}
	r.until("the results", func() bool { return r.all(func(c *cabinet) bool { return !c.playing() }) })
	lost, won := loser.station().Results.Headline, winner.station().Results.Headline
	if lost != "0 - 1" || won != "1 - 0" {
		t.Errorf("the results are %q and %q", lost, won)
	}
}
