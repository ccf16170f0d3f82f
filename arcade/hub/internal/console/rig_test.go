package console_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"net/http"
	"testing"
	"time"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/hub/internal/roster"
	"bitfall/arcade/hub/internal/venue"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/link/outbox"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// hostileName is markup to a page, and a formula to a spreadsheet.
const hostileName = `=1+1;@x,"<img src=x>`

// rig is a venue with a cabinet that takes dollars, one that takes yen, and a simulated one that takes plain coins.
type rig struct {
	*testing.T
	*hubtest.Hub
	client               *http.Client
	bar, door, simulated link.Membership
	today                ledger.Day
}

func newRig(t *testing.T) *rig {
	// At noon, so that no day turns over in a test.
	began := time.Now()
	noon := time.Date(began.Year(), began.Month(), began.Day(), 12, 0, 0, 0, time.Local)
	r := &rig{T: t, Hub: hubtest.Start(t, func(o *venue.Options) {
		o.Now = func() time.Time { return noon.Add(time.Since(began)) }
	})}
	r.today, r.bar, r.door = r.Games.Today(), r.Admit("By the bar"), r.Admit(hostileName)
	r.simulated = link.Membership{Key: bus.NewKey()}
	r.check(r.View.Commit(t.Context(), roster.Admitted{Cabinet: idOf(r.simulated), Name: "Bot", Simulated: true}))
	for ago := range ledger.Day(40) {
		r.book(r.bar, r.today-ago, int64(10+ago%7*10), "USD", 25, "marathon")
	}
	r.book(r.door, r.today, 3, "JPY", 100, "sprint")
	r.book(r.door, ledger.Undated, 2, "JPY", 100, "sprint")
	r.book(r.simulated, r.today-1, 7, "", 0, "marathon")
	closed := wire.Collection{
		Run: wire.NewRunID(), Number: 1, To: noon.Unix(), CoinsBySlot: [2]int64{30, 12}, Games: 40,
		Money: map[string]int64{"USD": 1050},
	}
	r.check(r.View.Commit(t.Context(), intake.Received{Cabinet: idOf(r.bar), Collections: []wire.Collection{closed}}))
	return r
}

func idOf(m link.Membership) wire.CabinetID { return m.Key.CabinetID() }

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// book takes so many coins, each for one game of a mode.
func (r *rig) book(m link.Membership, day ledger.Day, coins int64, currency string, worth int64, mode string) {
	fact, run := intake.Received{Cabinet: idOf(m)}, wire.NewRunID()
	for under, amount := range map[ledger.Heading]int64{
		{Measure: ledger.Coins}: coins, {Measure: ledger.GamesStarted}: coins,
		{Measure: ledger.Taken, Subject: currency}: coins * worth, {Measure: ledger.ModeGames, Subject: mode}: coins,
		{Measure: ledger.ModePaid, Subject: mode}: coins, {Measure: ledger.ModeCredits, Subject: mode}: coins,
	} {
		under.Day = max(day, 0) // an undated one was booked under a clock that read 1970
		tally := wire.Tally{Run: run, Tally: ledger.Tally{Heading: under, Amount: amount}}
		fact.Tallies = append(fact.Tallies, intake.Tally{Tally: tally, Booked: day})
	}
	r.check(r.View.Commit(r.Context(), fact))
}

// connect brings the cabinet by the bar online, with a warning and a clock that is a year slow.
func (r *rig) connect(more ...link.Feature) {
	status := &wire.Status{Name: "By the bar", Version: "1.2.3", Warnings: []wire.Warning{
		wire.WarningOf(text.New("clock.doubt.unset")),
	}}
	r.Keep(r.bar, append(more, outbox.New(outbox.NewMemory(), outbox.Options{
		Status: func() *wire.Status { return status }, Now: func() time.Time { return r.Now().AddDate(-1, 0, 0) },
	}))...)
	hubtest.Eventually(r, "the cabinet's report", func() bool {
		found, err := r.Cabinets.Find(r.Context(), idOf(r.bar))
		return err == nil && found.Online && found.Version != ""
	})
}

func (r *rig) get(status int, path string) []byte {
	r.Helper()
	if r.client == nil {
		r.client = r.Operator()
	}
	reply, err := r.client.Get(r.URL(path))
	r.check(err)
	body := r.read(reply)
	if reply.StatusCode != status {
		r.Fatalf("%s: %s\n%s", path, reply.Status, body)
	}
	return body
}

func (r *rig) read(reply *http.Response) []byte {
	body, err := io.ReadAll(reply.Body)
	r.check(errors.Join(err, reply.Body.Close()))
	return body
}

// sheet gives each row of a download by its columns' names.
func (r *rig) sheet(path string) (rows []map[string]string) {
	r.Helper()
	content := bytes.TrimPrefix(r.get(http.StatusOK, path), []byte("\ufeff"))
	records, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	r.check(err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}
