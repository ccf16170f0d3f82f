package showcase

import (
	"bitfall/arcade"
	"bitfall/arcade/input"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/ledger"
)

const venueScoresScene = "venuescores"

// sampleVenueScores has none, as for a lone cabinet, until a scene makes some up.
type sampleVenueScores struct{ scores *scores.Venue }

func (*sampleVenueScores) Follow(*arcade.Settings) {}
func (s *sampleVenueScores) Scores() *scores.Venue { return s.scores }

// readVenueScores moves the stick past the cabinet's own tables.
func (v *visitor) readVenueScores() {
	table, cabinets := scores.KeyOf(v.mode), [...]string{"BAR", "DOOR", "BITFALL"}
	var rows []scores.VenueScore
	for place, score := range busyLedger(v.mode, ledger.Money{}).Top(table) {
		rows = append(rows, scores.VenueScore{Game: score.Game, Name: score.Name, Cabinet: cabinets[(place+place/4)%3]})
	}
	rows[0].Fresh, rows[3].Name, rows[6].Unverified = true, "ZIG ZAP", true
	v.venueScores.scores = &scores.Venue{Tables: map[ledger.Table]scores.VenueLists{table: {rows, rows}}}
	v.wait(1)
	for range 2 * len(rows) {
		if !v.view.Scores.Venue {
			v.press(0, input.Down)
		}
	}
	v.wait(2 * second)
}
