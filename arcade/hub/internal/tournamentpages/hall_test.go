package tournamentpages_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/engine"
	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/link/tourney"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

const operatorPath = "/operator/tournament"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hall is a hub with its operator.
type hall struct {
	*hubtest.Hub
	t        *testing.T
	operator *http.Client
	stands   []*stand
}

// stand is a cabinet's real link, with the test in the place of its frame loop.
type stand struct {
	*tourney.Desk
	t      *testing.T
	member link.Membership
	dir    string
	status *wire.Status
	box    *outbox.Memory
	stop   func()
}

func newHall(t *testing.T, cabinets ...string) *hall {
	h := &hall{Hub: hubtest.Start(t), t: t}
	h.operator = h.Operator()
	for _, name := range cabinets {
		h.addStand(name, "same")
	}
	return h
}

func (h *hall) addStand(name, rules string) *stand {
	s := &stand{t: h.t, member: h.Admit(name), dir: h.t.TempDir(), box: outbox.NewMemory()}
	s.status = &wire.Status{Name: name, Seats: 2, Modes: []wire.Mode{
		{Name: "versus", Title: "Versus", Rules: "same", Versus: true},
		{Name: "classic", Title: "Classic", Rules: rules, MaxLevel: 19},
		{Name: "sprint", Title: "Sprint", Rules: "same", Ranking: ledger.ByTime},
		{Name: "battle", Title: "Battle", Rules: "same", Versus: true, Battle: true},
	}}
	s.powerOn(h.Hub)
	hubtest.Eventually(h.t, "the cabinet's modes", func() bool {
		c, _ := h.Cabinets.Find(h.t.Context(), s.id())
		return c.Modes != nil
	})
	h.stands = append(h.stands, s)
	return s
}

func (s *stand) id() wire.CabinetID { return s.member.Key.CabinetID() }

func (s *stand) powerOn(hub *hubtest.Hub) {
	s.Desk = tourney.New(tourney.Parts{
		Dir: s.dir, Log: slog.New(slog.DiscardHandler), Member: func() bool { return true },
		GameID: func(id ledger.ID) string { return fmt.Sprintf("GAME%010d", id) },
	})
	s.Note(contest.Status{Doing: contest.Idle, Seats: 2})
	box := outbox.New(s.box, outbox.Options{Now: time.Now, Status: func() *wire.Status { return s.status }})
	s.stop = hub.Keep(s.member, box, s.Desk)
}

// called waits for a call that suits.
func (s *stand) called(suits func(*contest.Call) bool) (call *contest.Call) {
	s.t.Helper()
	hubtest.Eventually(s.t, "a call", func() bool {
		if orders, _ := s.Orders(); orders != nil {
			call = orders.Call
		}
		return call != nil && suits(call)
	})
	return call
}

func anyCall(*contest.Call) bool { return true }

func resultOf(call *contest.Call, number int, winner engine.Side) (contest.Result, []ledger.ID) {
	result := contest.Result{Call: call.ID, Number: number, Winner: winner}
	for side := range call.Players {
		result.Outcomes = append(result.Outcomes, contest.Outcome{Score: 1234 * (side + 1), Ticks: 2500, Completed: true})
	}
	return result, []ledger.ID{1, 2}[:len(call.Players)]
}

func (h *hall) latest() *bracket.Tournament {
	h.t.Helper()
	latest, err := h.Tournaments.Latest(h.t.Context())
	must(h.t, err)
	return latest
}

func (h *hall) read(response *http.Response, err error) (int, string) {
	h.t.Helper()
	must(h.t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	must(h.t, err)
	return response.StatusCode, string(body)
}

// send posts a form of names and values in pairs, for the latest tournament unless it names another.
func (h *hall) send(client *http.Client, path string, fields ...string) (int, string) {
	h.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	if h.Tournaments.Any() {
		form.Add("tournament", string(h.latest().ID))
	}
	return h.read(client.PostForm(h.URL(path), form))
}

// do sends an operator's form that must succeed.
func (h *hall) do(path string, fields ...string) string {
	h.t.Helper()
	status, page := h.send(h.operator, operatorPath+path, fields...)
	if status != http.StatusOK {
		h.t.Fatalf("%s %q: %d\n%s", path, fields, status, page)
	}
	return page
}

// format is a form that opens a tournament on every cabinet. The fields given take the place of the usual.
func (h *hall) format(fields ...string) []string {
	fields = append(fields, "title", "Cup", "mode", "classic", "best_of", "1", "tries", "0", "qualifier", "sprint")
	for _, s := range h.stands {
		fields = append(fields, "cabinet", string(s.id()))
	}
	return fields
}

func (h *hall) begin(names string, fields ...string) {
	h.t.Helper()
	h.do("/new", h.format(fields...)...)
	h.do("", "do", "names", "names", names)
	h.do("", "do", "start")
}

// rule has the left seat win the next so many matches.
func (h *hall) rule(matches int) {
	h.t.Helper()
	for _, m := range h.latest().Matches {
		if now := h.latest(); matches > 0 && now.Match(m.ID).Open() {
			matches--
			rule := &bracket.Rule{Match: m.ID, Winner: now.Match(m.ID).Players[0]}
			must(h.t, h.Tournaments.Do(h.t.Context(), bracket.Event{Tournament: now.ID, Rule: rule}))
		}
	}
}

func crowd(size int) string {
	colors := strings.Fields("Amber Ультрамарин 翡翠 Ochre-of-the-Long-Valleys Teal أزرق Crimson 보라")
	var names []string
	for i := range size {
		names = append(names, fmt.Sprint(colors[i%len(colors)], " ", i+1))
	}
	return strings.Join(names, "\n")
}
