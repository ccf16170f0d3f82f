package console_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"bitfall/arcade/internal/wire"
)

func TestNothingIsShownOrDoneWithoutALogin(t *testing.T) {
	r := newRig(t)
	r.Operator()
	guest := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	one := "/operator/cabinets/" + string(idOf(r.bar))
	for _, route := range []string{
		"GET /operator", "GET /operator/", "GET " + one, "GET " + one + "/remove", "GET /operator/takings",
		"GET /operator/takings.csv", "GET /operator/collections", "GET /operator/collections.csv", "GET /operator/names",
		"GET /operator/names/games", "GET /operator/settings", "GET /operator/access", "GET /api/v1/cabinets",
		"GET /metrics", "POST /operator", "POST " + one + "/remove", "POST " + one + "/dismiss",
		"POST /operator/names", "POST /operator/names/games",
		"POST /operator/settings", "POST /operator/settings/withdraw", "POST /operator/access",
	} {
		method, path, _ := strings.Cut(route, " ")
		request, err := http.NewRequest(method, r.URL(path), nil)
		r.check(err)
		reply, err := guest.Do(request)
		r.check(err)
		r.check(reply.Body.Close())
		toLogin := strings.HasPrefix(reply.Header.Get("Location"), "/operator/login")
		if !toLogin && reply.StatusCode != http.StatusUnauthorized {
			t.Errorf("%s: %s", route, reply.Status)
		}
	}
}

func TestDownloadsKeepCurrenciesApartAndNamesAsText(t *testing.T) {
	r := newRig(t)
	const safe = `'=1+1;'@x,"<img src=x>`
	for path, want := range map[string][]string{
		"/operator/takings.csv?by=cabinet&days=7 cabinet,simulated,coins,money_USD,money_JPY": {
			safe + " false 3 0.00 300", "Bot true 7 0.00 0", "By the bar false 280 70.00 0",
		},
		"/operator/takings.csv?by=day&days=all&cabinet=" + string(idOf(r.door)) + " day,coins,money_JPY": {
			" 2 200", r.today.String() + " 3 300",
		},
		"/operator/takings.csv?by=mode&days=1 mode,games,paid_games,credits": {"marathon 10 10 10", "sprint 3 3 3"},
		fmt.Sprintf("/operator/takings.csv?from=%v&to=%v day,coins", r.today-2, r.today-3): {
			(r.today - 3).String() + " 40", (r.today - 2).String() + " 30",
		},
		"/operator/collections.csv cabinet,number,from,coins,money_USD": {"By the bar 1  42 10.50"},
	} {
		path, columns, _ := strings.Cut(path, " ")
		var got []string
		for _, row := range r.sheet(path) {
			var cells []string
			for column := range strings.SplitSeq(columns, ",") {
				cells = append(cells, row[column])
			}
			got = append(got, strings.Join(cells, " "))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: %q", path, got)
		}
	}
	r.get(http.StatusBadRequest, "/operator/takings?from=yesterday")
	r.get(http.StatusBadRequest, "/operator/takings.csv?by=moon")
	r.get(http.StatusNotFound, "/operator/takings?cabinet=none")
	r.get(http.StatusOK, "/operator/takings?from=2000-01-01&to=2199-12-31")
	r.get(http.StatusOK, "/operator?page=99999999999999999999")
}

func TestScriptsAndPrometheusReadTheCabinets(t *testing.T) {
	r := newRig(t)
	r.connect()
	var got struct {
		Cabinets []struct {
			Name     string
			Online   bool
			Coins    int
			Warnings []string
			Today    struct{ Money map[string]int }
		}
	}
	r.check(json.Unmarshal(r.get(http.StatusOK, "/api/v1/cabinets"), &got))
	door, bar := got.Cabinets[0], got.Cabinets[2]
	if door.Name != hostileName || door.Online || door.Coins != 5 || door.Today.Money["JPY"] != 300 ||
		!bar.Online || len(bar.Warnings) != 2 {
		t.Errorf("got %+v", got)
	}
	metrics := string(r.get(http.StatusOK, "/metrics"))
	for _, want := range []string{
		fmt.Sprintf(`bitfall_cabinet_online{cabinet=%q} 1`, idOf(r.bar)),
		fmt.Sprintf(`bitfall_cabinet_warnings{cabinet=%q} 2`, idOf(r.bar)),
		fmt.Sprintf(`bitfall_cabinet_money_total{cabinet=%q,currency="USD"} 387.5`, idOf(r.bar)),
		fmt.Sprintf(`bitfall_cabinet_money_total{cabinet=%q,currency="JPY"} 500`, idOf(r.door)),
		fmt.Sprintf(`bitfall_cabinet_info{cabinet=%q,name=%q,simulated="false",version=""} 1`, idOf(r.door), hostileName),
		"bitfall_hub_ready 1",
	} {
		if !strings.Contains(metrics, want+"\n") {
			t.Errorf("the metrics lack %s", want)
		}
	}
}

func TestTheSettingsFormNamesItsMistakesAndSendsOnce(t *testing.T) {
	r := newRig(t)
	client := r.Operator()
	post := func(form url.Values) string {
		reply, err := client.PostForm(r.URL("/operator/settings"), form)
		r.check(err)
		return string(r.read(reply))
	}
	for want, form := range map[string]url.Values{
		"Choose at least one cabinet": {"audio.volume": {"5"}, "cabinet": {string(idOf(r.simulated))}},
		"Fill in at least one":        {"all": {"on"}, "toml": {"# nothing"}, "coins.free_play": {"maybe"}},
		"Line 2 cannot be read":       {"all": {"on"}, "toml": {"audio.volume = 5\r\n[coins"}},
		"at most 16 kB":               {"all": {"on"}, "toml": {strings.Repeat("#", wire.MaxSettings+1)}},
	} {
		if page := post(form); !strings.Contains(page, want) || !strings.Contains(page, form.Get("toml")) {
			t.Errorf("the page lacks %q, or what was typed", want)
		}
	}
	for range 2 {
		post(url.Values{
			"all": {"on"}, "nonce": {"N"}, "toml": {"audio.quiet_volume = 9\r\n"}, "audio.volume": {"５０"},
			"attract.message": {"a\"\n[cabinet]\npin = \"1"},
		})
	}
	history, err := r.Dispatch.History(t.Context())
	const want = "audio.quiet_volume = 9\n[audio]\nvolume = 50\n[attract]\n" + `message = "a\"\n[cabinet]\npin = \"1"`
	if r.check(err); len(history) != 1 || history[0].TOML != want || len(history[0].Deliveries) != 2 {
		t.Errorf("sent %+v", history)
	}
}

func TestALargeVenueIsListedInPages(t *testing.T) {
	r := newRig(t)
	for range 50 {
		r.Admit("BITFALL")
	}
	for page, want := range map[string]int{"1": 48, "2": 5, "3": 5} {
		body := string(r.get(http.StatusOK, "/operator?page="+page))
		if got := strings.Count(body, `class="card cabinet`); got != want || strings.Contains(body, "<bdi>BITFALL</bdi>") {
			t.Errorf("page %s has %d cabinets, or namesakes that look alike", page, got)
		}
	}
}
