package console_test

import (
	"fmt"
	"io"
	"net/http"
	"testing"

	"bitfall/arcade/hub/internal/hubtest"
	"bitfall/arcade/hub/internal/intake"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
)

// BenchmarkPages times whole requests, in a venue of 100 cabinets with a year's takings each.
func BenchmarkPages(b *testing.B) {
	hub := hubtest.Start(b)
	today := hub.Games.Today()
	for i := range 100 {
		fact, run := intake.Received{Cabinet: idOf(hub.Admit(fmt.Sprint("Cabinet ", i)))}, wire.NewRunID()
		for ago := range ledger.Day(365) {
			for measure, subject := range map[ledger.Measure]string{
				ledger.Coins: "", ledger.Taken: "USD", ledger.GamesStarted: "", ledger.ModeGames: "marathon",
			} {
				under := ledger.Heading{Day: today - ago, Measure: measure, Subject: subject}
				tally := wire.Tally{Run: run, Tally: ledger.Tally{Heading: under, Amount: 50}}
				fact.Tallies = append(fact.Tallies, intake.Tally{Tally: tally, Booked: under.Day})
			}
		}
		if err := hub.View.Commit(b.Context(), fact); err != nil {
			b.Fatal(err)
		}
	}
	client := hub.Operator()
	for _, page := range [][2]string{
		{"cabinets", "/operator"}, {"month", "/operator/takings"}, {"year", "/operator/takings?days=365"},
		{"metrics", "/metrics"},
	} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				reply, err := client.Get(hub.URL(page[1]))
				if err != nil || reply.StatusCode != http.StatusOK {
					b.Fatal(reply, err)
				}
				_, _ = io.Copy(io.Discard, reply.Body)
				_ = reply.Body.Close()
			}
		})
	}
}
