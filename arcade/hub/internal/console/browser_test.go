package console_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"bitfall/arcade/hub/internal/browsertest"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/remote"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
	"bitfall/config"
)

// evening is an operator's phone, which reaches the hub over HTTPS.
type evening struct {
	*rig
	*browsertest.Tab
	origin string
	game   games.Game
}

func (e *evening) open(path string) { e.Go(e.origin + path) }

func (e *evening) look(name string) {
	e.Helper()
	e.Audit()
	if e.Screenshot("operator-" + name); os.Getenv("BITFALL_SCREENSHOTS") != "" {
		e.Resize(browsertest.Size{Width: 1280, Height: 800})
		e.Screenshot("operator-" + name + "-desktop")
		e.Resize(browsertest.Phone())
	}
}

func TestAnOperatorsEveningOnAPhone(t *testing.T) {
	r := newRig(t)
	e := &evening{rig: r, Tab: browsertest.Start(t).Open(browsertest.Phone()), origin: "https://" + r.Pages.String()}
	e.game = r.Play(r.bar, hubtest.Play{Name: "BAD", Seconds: 5})
	forged := hubtest.BotGame(t, hubtest.Play{Name: "ZED", Seconds: 5, At: r.Now()})
	forged.Game.Score += 1000
	r.Send(r.bar, forged)
	for _, step := range []func(){
		e.setThePasswordAndLogIn, e.sendSettings, e.readTheWarnings, e.addCabinets, e.readTheTakings, e.moderate,
		e.readEveryLanguage, e.removeACabinet,
	} {
		step()
	}
}

func (e *evening) setThePasswordAndLogIn() {
	e.open("/operator")
	e.WaitText("main", "No password has been set yet")
	link, err := e.Guard.NewLink(e.Context())
	e.check(err)
	e.open(link)
	e.look("setup")
	e.Type("#password", hubtest.Password)
	e.Type("#again", hubtest.Password)
	e.Follow("main button")
	e.WaitText("main", "The password is set.")
	e.Follow(`nav a[href="/operator/access"]`)
	e.Type("#name", "Prometheus")
	e.Follow("[value=token]")
	e.WaitText("main", "Copy this token now")
	e.look("access")
	e.Follow("[value=log-out]")

	e.open("/operator/takings")
	e.WaitFor(`document.activeElement.id === "password"`)
	e.Press("wrong" + kb.Enter)
	e.WaitText("[role=alert]", "That is not the password.")
	e.look("login")
	e.WaitFor(`document.activeElement.id === "password"`)
	e.Press(hubtest.Password + kb.Enter)
	e.WaitText("h1", "Takings")
}

func (e *evening) sendSettings() {
	defaults, err := os.ReadFile("../../../../cabinet.toml")
	e.check(err)
	source := config.Source{Defaults: defaults, File: filepath.Join(e.TempDir(), "c.toml"), DataDir: e.TempDir()}
	e.check(os.WriteFile(source.File, nil, 0o600))
	keeper, _, err := config.Keep(source, slog.New(slog.DiscardHandler))
	e.check(err)
	e.Cleanup(keeper.Close)
	feature := remote.New(keeper)
	feature.Observe(&model.View{Screen: model.ScreenTitle})

	e.open("/operator/settings")
	e.Click("[name=all]")
	browsertest.Eval[bool](e.Tab, `document.querySelectorAll(".group").forEach(group => group.open = true), true`)
	const message = `Happy “hour” <b> & "more" \o/`
	for key, value := range map[string]string{
		"coins.free_play": "false", "coins.coins_per_credit": "2", "coins.currency": "eur", "coins.coin_value": "50",
		"coins.continue": "true", "audio.volume": "0", "audio.music_volume": "5", "attract.sound": `"off"`,
		"cabinet.name": "By the bar", "attract.message": message, "toml": "[coins]\nmax_credits = 9",
	} {
		e.Type(`[name="`+key+`"]`, value)
	}
	e.Click(`[value='"sprint"']`)
	e.Click(`[value='"de"']`)
	e.look("settings-form")
	e.Follow("#send button")
	e.WaitText("#sent", "By the bar Waiting for it to come online")
	e.connect(feature)
	e.WaitText("#sent", "By the bar Accepted")
	s, err := config.Running(source)
	if e.check(err); s.Coins.FreePlay || s.Coins.Currency != "EUR" || s.Coins.MaxCredits != 9 || s.Audio.Volume != 0 ||
		s.Attract.Message != message || !slices.Equal(s.Cabinet.Modes, []string{"sprint"}) || s.Language().Tag() != "de" {
		e.Errorf("the cabinet has %+v, %+v and %+v", s.Coins, s.Attract, s.Cabinet)
	}
	e.Follow("#sent button")
	e.WaitText("#sent", hostileName+" Withdrawn")

	e.open("/operator/settings?cabinet=" + string(idOf(e.bar)))
	e.Type("[name=toml]", "[cabinet]\npin = '1234'")
	e.Follow("#send button")
	e.WaitText("#sent", "Refused, and nothing changed")
	e.WaitText("#sent", "settings:2: cabinet.pin: this cannot be sent")
	e.look("settings")
}

func (e *evening) readTheWarnings() {
	e.open("/operator")
	card := `.cabinet:has([href$="` + string(idOf(e.bar)) + `"])`
	for _, warning := range []string{"Online", "keeps no time while it is off", "clock is wrong", "1 game was refused"} {
		e.WaitText(card, warning)
	}
	e.WaitText("#today", "300 JPY2.50 USD")
	e.Follow(card + " a")
	e.WaitText("#refused", "Its replay does not give this result.")
	e.look("cabinet")
}

func (e *evening) addCabinets() {
	e.open("/operator")
	newcomer := e.Dial(link.Membership{Key: bus.NewKey(), Hub: e.Key.Fingerprint()})
	own := wire.Nonce{1}
	hubs, err := bus.Ask[wire.Nonce](e.Context(), newcomer, wire.Knock{Seal: own.Seal()})
	e.check(err)
	ask := func() wire.Decision {
		decision, err := bus.Ask[wire.Decision](e.Context(), newcomer, wire.Wait{Nonce: own, Name: "Upstairs"})
		e.check(err)
		return decision
	}
	hubtest.Eventually(e, "the request to show", func() bool {
		ask()
		return strings.Contains(e.Text("#requests"), "Upstairs")
	})
	code := wire.ShortCodeOf(newcomer.ID(), e.Key.Fingerprint(), own, hubs)
	if page := e.Text("main"); strings.Contains(page, string(code)) || strings.Contains(page, code.Spaced()) {
		e.Error("the page gives the code away")
	}
	e.look("cabinets")
	e.Type("#code", "12")
	e.Follow("[value=approve]")
	e.WaitText("[role=alert]", "No cabinet is showing that code.")
	e.Type("#code", code.Spaced())
	ask()
	if e.Follow("[value=approve]"); ask() != wire.Approved {
		e.Error("the cabinet was not let in")
	}
	e.Follow("[value=invite]")
	invitation, err := wire.ParseInvitation(strings.TrimPrefix(e.Text("#invitation"), "bitfall join "))
	e.check(err)
	_, err = link.Join(e.Context(), e.TempDir(), invitation, "Cellar")
	e.check(err)
	e.WaitText("#fleet", "Cellar")
}

func (e *evening) readTheTakings() {
	e.open("/operator/takings")
	e.WaitText("#total", "300 JPY287.50 USD")
	e.WaitText("#total", "includes simulated cabinets")
	e.WaitText("#cabinets", "Bot Simulated")
	e.WaitText("#modes tbody tr", "Marathon 1,157")
	heights := browsertest.Eval[[]int](e.Tab, `[...document.querySelectorAll(".plot")[1].querySelectorAll("rect")]
		.map(bar => Math.round(bar.getBoundingClientRect().height * 20 / 144 * 4))`)
	if len(heights) != 30 || !slices.Equal(heights[27:], []int{30, 20, 10}) {
		e.Errorf("the dollars' bars stand for these coins: %v", heights)
	}
	summary := func(n browsertest.Node) bool { return strings.Contains(n.Name, "Highest: 17.50 USD") }
	if !slices.ContainsFunc(e.Tree(), summary) {
		e.Error("a screen reader gets no summary of the chart")
	}
	e.look("takings")
	e.Follow(`a[href="?days=all"]`)
	e.Click("#days summary")
	e.WaitText("#days tbody tr:last-child", "No date")
	e.open("/operator/takings?days=365")
	e.Click("#days summary")
	e.look("takings-year")
	e.open("/operator/collections")
	e.WaitText("tbody", "10.50 USD")
	e.look("collections")
}

func (e *evening) moderate() {
	now := func() games.Game {
		game, err := e.Games.Game(e.Context(), e.game.ID)
		e.check(err)
		return game
	}
	e.open("/operator/names")
	if e.Follow(`#recent [value=BAD] + button`); now().Name == "BAD" {
		e.Error("a blocked name still shows")
	}
	e.look("names")
	if e.Follow("[value=unblock]"); now().Name != "BAD" {
		e.Error("the name did not come back")
	}
	e.Type("#find", "bad")
	e.Follow("[role=search] button")
	if e.Follow("[value=hide]"); !now().Hidden {
		e.Error("the game was not hidden")
	}
	e.look("named")
	e.open("/operator/names/games")
	e.Type("#games [name=name]", "ok")
	e.Follow("[value=rename]")
	if e.Follow("[value=show]"); now().Hidden || now().Name != "OK" {
		e.Errorf("the game is %+v", now())
	}
}

func (e *evening) readEveryLanguage() {
	paths := []string{
		"", "/takings", "/collections", "/names", "/settings", "/access",
		"/cabinets/" + string(idOf(e.bar)),
	}
	for i, tag := range []string{"de", "es", "fr", "pt", "ja", "ko", "zh"} {
		for _, path := range []string{"/takings", paths[i]} {
			e.open("/operator" + path + "?lang=" + tag)
			if e.Audit(); strings.Contains(e.Text("nav.section"), "Takings") {
				e.Errorf("%s is in English for %s", path, tag)
			}
		}
		e.Screenshot("operator-in-" + tag)
	}
}

func (e *evening) removeACabinet() {
	e.open("/operator/cabinets/" + string(idOf(e.door)) + "?lang=en")
	e.WaitText("h1", hostileName)
	e.Follow("#dismiss")
	if strings.Contains(e.Text("main"), "impossible dates") {
		e.Error("the notice is still there")
	}
	if e.Follow("a.danger"); !e.Roster.Has(idOf(e.door)) {
		e.Error("it went without a question")
	}
	e.look("remove")
	if e.Follow("button.danger"); e.Roster.Has(idOf(e.door)) {
		e.Error("it is still a member")
	}
	e.WaitText("#fleet details", hostileName+" Removed")
}
