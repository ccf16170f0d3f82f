package venue_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
)

func TestTheOperatorCanUseAnyHubOfACluster(t *testing.T) {
	t.Parallel()
	_, cluster := startNATS(t, &server.Options{JetStream: true})
	first, second := hubtest.Start(t, on(cluster)), hubtest.Start(t, on(cluster))
	member := first.Admit("Bar")
	client := first.Operator()
	session := client.Jar.Cookies(&url.URL{Scheme: "http", Host: first.Pages.String()})[0]
	post := func(path string, form url.Values) {
		reply, err := client.PostForm(second.URL(path), form)
		must(t, err)
		must(t, reply.Body.Close())
	}

	post("/operator/settings", url.Values{"all": {"on"}, "audio.volume": {"5"}})
	next, err := bus.Ask[wire.Settings](t.Context(), first.Dial(member), wire.NextSettings{})
	if must(t, err); next.TOML != "[audio]\nvolume = 5" {
		t.Errorf("the cabinet at the other hub got %+v", next)
	}

	post("/operator/access", url.Values{"do": {"log-out"}})
	hubtest.Eventually(t, "the session to end at the other hub", func() bool {
		request, err := http.NewRequest(http.MethodGet, first.URL("/api/v1/cabinets"), nil)
		must(t, err)
		request.AddCookie(session)
		reply, err := http.DefaultClient.Do(request)
		must(t, err)
		must(t, reply.Body.Close())
		return reply.StatusCode == http.StatusUnauthorized
	})
}
