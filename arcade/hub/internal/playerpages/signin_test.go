package playerpages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"bitfall/arcade"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/playerpages"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/link/phones"
	"bitfall/arcade/internal/wire"
)

const deadCode = "has been used or has run out"

func TestAPlayerBringsNameSettingsAndBestsToAnotherCabinet(t *testing.T) {
	t.Parallel()
	hub, languages := hubtest.Start(t), `cabinet.languages = ["en", "de"]`
	first, second, own := newCabinet(t, hub, "Window", languages), newCabinet(t, hub, "Door", languages), newPhone(t)
	id := own.signIn(first.sit(0), " Zoë  Q ")
	first.awaitPlayer(0, "Zoë Q")
	// Past the level to the language, the handling and what up does.
	first.press(0, input.Right, input.Left, input.Down, input.Right, input.Down, input.Right, input.Down, input.Right)
	want := wire.Preferences{Handling: "fast", UpDrop: "straight", Language: "de"}
	_, game := first.play(20)
	best := first.station(0).Results.Headline
	if s := first.station(0); s.Name != "ZOE" || s.Results.Best.Value != "" {
		t.Errorf("a first game's results are %s's, and compare with %q", s.Name, s.Results.Best.Value)
	}
	first.leaveResults()
	if !first.view.Screen.Attract() || first.view.Scores.Rows[0].Name != "ZOE" {
		t.Errorf("after the results comes %s, with %+v", first.view.Screen, first.view.Scores.Rows)
	}
	if got := hub.Judged(game); got.Player != id || got.Name != "Zoë Q" {
		t.Errorf("the game is %q's (%s)", got.Name, got.Player)
	}
	hubtest.Eventually(t, "the settings to be saved, and the seat to sign out", func() bool {
		player, err := hub.Players.Find(t.Context(), id)
		return err == nil && player.Preferences == want && len(hub.Seats.Of(id)) == 0
	})

	first.sit(0)
	if s := first.station(0); s.SignIn.Player != "" || first.option("HANDLING") != "NORMAL" {
		t.Errorf("the next player is %q, with %+v", s.SignIn.Player, s.Choice.Options)
	}

	own.signIn(second.sit(0), "")
	second.awaitPlayer(0, "Zoë Q")
	if tag := second.station(0).Language.Tag(); tag != "de" ||
		second.option("OBEN = DROP") != second.station(0).Language.Say("option.up_drops.straight") {
		t.Errorf("the other cabinet speaks %s, with %+v", tag, second.station(0).Choice.Options)
	}
	second.play(0)
	if s := second.station(0); s.Results.Best.Value != best || s.Results.NewBest ||
		s.Match.Game(0).Handling().String() != "fast" {
		t.Errorf("its results compare with %+v, want %s; handling %s", s.Results.Best, best, s.Match.Game(0).Handling())
	}
	second.leaveResults()
	own.signIn(second.sit(0), "")
	second.awaitPlayer(0, "Zoë Q")
	if second.play(60); !second.station(0).Results.NewBest {
		t.Errorf("%s does not beat %s", second.station(0).Results.Headline, best)
	}
}

func TestACodeOutlivesPreviewsAndWorksOnce(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own, late := newCabinet(t, hub, "Bar"), newPhone(t), newPhone(t)
	code := c.sit(0)
	newPhone(t).send(http.MethodHead, code, nil).want(t, http.StatusOK, "")
	newPhone(t).send(http.MethodGet, code, nil, "Sec-Purpose", "prefetch").want(t, http.StatusOK, "Bar, 1P")
	own.send(http.MethodPost, code, url.Values{"name": {"Eve"}}, "Origin", "http://other.example").
		want(t, http.StatusForbidden, "another site")
	id := own.signIn(code, "Ada")
	late.get(code).want(t, http.StatusGone, deadCode)
	late.post(code, "Late").want(t, http.StatusGone, deadCode)
	if again := own.signIn(code, ""); again != id {
		t.Errorf("going back and sending the form again gave player %s", again)
	}
	c.awaitPlayer(0, "Ada")
	if c.station(0).SignIn.Code != nil {
		t.Error("a used code is still on show")
	}

	// Leaving the seat from the phone brings a new code, and does not revive the old.
	own.post(hub.URL("/players/"+string(id)+"/leave"), "")
	c.awaitPlayer(0, "")
	fresh := c.code(0)
	own.post(code, "").want(t, http.StatusGone, deadCode)
	own.get(fresh).want(t, http.StatusOK, "Play as Ada")
	if c.wait(1); c.station(0).SignIn.Player != "" {
		t.Error("fetching the page signed a known phone in")
	}
}

func TestACodeDiesWithItsSeatOrItsTime(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own := newCabinet(t, hub, "Bar"), newPhone(t)
	dies := func(why, code string) {
		t.Helper()
		hubtest.Eventually(t, "a code to die "+why, func() bool { return !knows(hub, code) })
		own.post(code, "Ada").want(t, http.StatusGone, deadCode)
	}
	code := c.sit(0)
	c.wait(30 * second)
	dies("with its seat", code)

	code = c.sit(0)
	c.skip(phones.CodeLife)
	dies("of age", code)
	c.wait(1)

	code = c.code(0)
	c.press(0, input.Start)
	dies("when the game begins", code)
	own.get(hub.URL("/me")).want(t, http.StatusOK, "no player yet")
}

func TestSelectWaitsForSomeoneWhoIsTypingButNotForEver(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own := newCabinet(t, hub, "Bar"), newPhone(t)
	code := c.sit(0)
	waiting := func() bool { return c.station(0).SignIn.Waiting }
	own.get(code)
	// Each round lets the wait lapse, so that only the phone's next sign of life can bring it back.
	for waited := time.Duration(0); waited < phones.MostPatience; waited += phones.Patience {
		c.until("select to wait", waiting)
		if c.wait(40 * second); c.station(0).Stage != arcade.StageChoosing {
			t.Fatalf("select ran out after %v of typing", waited)
		}
		c.skip(phones.Patience)
		c.until("select to go on", func() bool { return !waiting() })
		code = c.code(0)
		own.post(code+"/typing", "").want(t, http.StatusNoContent, "")
	}
	// The hub passes messages on in order, but a cabinet hears each kind by itself.
	time.Sleep(100 * time.Millisecond)
	if c.wait(40 * second); c.station(0).Stage == arcade.StageChoosing {
		t.Error("a phone can hold the cabinet for ever")
	}
}

func TestTwoPhonesThroughTwoHubsGetOneSeat(t *testing.T) {
	t.Parallel()
	shared := hubtest.SharedNATS(t)
	hubs := []*hubtest.Hub{hubtest.Start(t, shared), hubtest.Start(t, shared)}
	c := newCabinet(t, hubs[0], "Bar")
	through := func(hub *hubtest.Hub, address string) string {
		_, code, _ := strings.Cut(address, "/S/")
		return hub.URL("/S/" + code)
	}

	newPhone(t).signIn(through(hubs[1], c.sit(1, hubs...)), "Far")
	c.awaitPlayer(1, "Far")

	code := c.sit(0, hubs...)
	var answers [2]page
	var racing sync.WaitGroup
	for i, hub := range hubs {
		racing.Go(func() { answers[i] = newPhone(t).post(through(hub, code), fmt.Sprint("Racer ", i)) })
	}
	racing.Wait()
	winner := 0
	if answers[0].status != http.StatusOK {
		winner = 1
	}
	answers[winner].want(t, http.StatusOK, "You are signed in at Bar, 1P.")
	answers[1-winner].want(t, http.StatusGone, deadCode)
	c.awaitPlayer(0, fmt.Sprint("Racer ", winner))
}

func TestGuessesAreRationed(t *testing.T) {
	t.Parallel()
	stopped := time.Now()
	hub := hubtest.Start(t, func(o *venue.Options) { o.Now = func() time.Time { return stopped } })
	guest := newPhone(t)
	for i := range playerpages.TryBurst {
		guest.get(hub.URL(fmt.Sprintf("/S/%012d", i))).want(t, http.StatusGone, deadCode)
	}
	guest.get(hub.URL("/S/AAAAAAAAAAAA")).want(t, http.StatusTooManyRequests, "Wait 1 second")
	guest.get(hub.URL("/M/AAAAAAAAAAAA")).want(t, http.StatusTooManyRequests, "Wait 1 second")
}

func TestANameThatWillNotDoKeepsTheCodeAndWhatWasTyped(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own := newCabinet(t, hub, "Bar"), newPhone(t)
	code := c.sit(0)
	hubtest.Eventually(t, "the cabinet's blocked names", func() bool { return hub.Games.IsBlocked("ASS") })
	for name, why := range map[string]string{
		" ": "needs a letter", "Much Too Long A Name": `value="Much Too Long A Name"`, "Big a55": "Choose another",
		"Ada 🎉": "Use only letters",
	} {
		own.post(code, name).want(t, http.StatusUnprocessableEntity, why)
	}
	id := own.signIn(code, "<i>Ada</i>")
	newPhone(t).get(hub.URL("/players/"+string(id))).want(t, http.StatusOK, "<bdi>&lt;i&gt;Ada&lt;/i&gt;</bdi>")

	// A name that the operator blocks afterwards is hidden on the page and at the next sign-in.
	check(t, hub.Games.Block(t.Context(), "ADA", true))
	newPhone(t).get(hub.URL("/players/"+string(id))).want(t, http.StatusOK, "<bdi>---</bdi>")
	own.signIn(c.sit(1), "")
	c.awaitPlayer(1, "---")
	if left := c.station(0).SignIn.Player; left != "" {
		t.Errorf("one player, %q, has both seats", left)
	}
}

func TestResultsHaveTheirCodeWhileTheHubIsAway(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own := newCabinet(t, hub, "Bar"), newPhone(t)
	id := own.signIn(c.sit(0), "Ada")
	c.awaitPlayer(0, "Ada")
	c.sit(1)
	c.disconnect()
	c.until("the code to go with the hub", func() bool { return c.station(1).SignIn.Code == nil })
	c.press(0, input.Right, input.Left, input.Down, input.Right)
	address, game := c.play(5)

	// The review takes the page for a while. After that the code must stay.
	inARow := 0
	for ; c.station(0).Stage == arcade.StageResults; c.wait(1) {
		if inARow++; c.station(0).Results.OnReview {
			inARow = 0
		}
	}
	if inARow < 10*second {
		t.Errorf("the code was on show for the last %d ticks", inARow)
	}

	own.get(address).want(t, http.StatusAccepted, "has not sent this game yet")
	c.connect()
	if got := hub.Judged(game); got.Player != id {
		t.Errorf("the game is %q's", got.Player)
	}
	if got := own.get(address); got.path != "/games/"+string(game) || got.status != http.StatusOK {
		t.Errorf("the code leads to %d at %s", got.status, got.path)
	}
	hubtest.Eventually(t, "what was changed meanwhile", func() bool {
		player, err := hub.Players.Find(t.Context(), id)
		return err == nil && player.Preferences.Handling == "fast"
	})
}

func TestASeatSurvivesARestartOfTheHub(t *testing.T) {
	t.Parallel()
	hub := hubtest.Start(t)
	c, own := newCabinet(t, hub, "Bar"), newPhone(t)
	id := own.signIn(c.sit(0), "Ada")
	code := c.sit(1)
	hub.Restart()
	hubtest.Eventually(t, "the hub to hear of both seats", func() bool {
		return knows(hub, code) && len(hub.Seats.Of(id)) == 1
	})
	newPhone(t).signIn(code, "Bo")
	c.awaitPlayer(1, "Bo")
}

// AllocsPerRun counts every goroutine's, so no hub runs meanwhile.
func TestATickWithAPlayerAndACodeAllocatesNothing(t *testing.T) {
	hub := hubtest.Start(t)
	c := newCabinet(t, hub, "Bar")
	newPhone(t).signIn(c.sit(0), "Ada")
	c.awaitPlayer(0, "Ada")
	c.sit(1)
	c.disconnect()
	hub.Close()
	measure := func(when string) {
		c.wait(2 * second)
		if allocations := testing.AllocsPerRun(4*second, func() { c.wait(1) }); allocations > 0 {
			t.Errorf("%v allocations a tick %s", allocations, when)
		}
	}
	measure("on select")
	c.play(0)
	measure("on the results")
}
