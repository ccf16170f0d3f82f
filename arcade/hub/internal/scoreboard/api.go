package scoreboard

import (
	"time"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/scores"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

const jsonRows = 100

type answer struct {
	Mode   string        `json:"mode"`
	Table  games.TableID `json:"table,omitempty"`
	Period games.Period  `json:"period"`
	Total  int           `json:"total"`
	Page   int           `json:"page"`
	// Next is the address of the next page, if there is one.
	Next   string  `json:"next,omitempty"`
	Scores []entry `json:"scores"`
}

type entry struct {
	ID      wire.GameID    `json:"id"`
	Rank    int            `json:"rank"`
	Name    string         `json:"name"`
	Score   int            `json:"score"`
	Cabinet string         `json:"cabinet"`
	Ranking ledger.Ranking `json:"ranking"`
	// Result is the figure that it is ranked by, as the English pages show it.
	Result    string        `json:"result"`
	Lines     int           `json:"lines"`
	Level     int           `json:"level"`
	Ticks     int           `json:"ticks"`
	Continues int           `json:"continues"`
	At        time.Time     `json:"at,omitzero"`
	Player    wire.PlayerID `json:"player,omitempty"`
	Verified  bool          `json:"verified"`
	Simulated bool          `json:"simulated"`
}

func (b *Board) serveJSON(v *site.Visit) error {
	r, err := b.parse(v.Context(), v.R.URL.Query(), jsonRows)
	if err != nil {
		return err
	}
	page, err := b.read(v.Context(), r)
	if err != nil {
		return err
	}
	a := answer{
		Mode: r.table.Mode, Table: r.table.ID, Period: r.period, Total: page.Total, Page: r.page, Scores: []entry{},
	}
	if r.page*r.limit < page.Total {
		r.page++
		a.Next = r.address(v.R.URL.Path, jsonRows)
	}
	for _, g := range page.Rows {
		e := entry{
			ID: g.ID, Rank: g.Rank, Name: g.Name, Score: g.Score, Cabinet: g.CabinetName, Ranking: g.Ranking,
			Lines: g.Lines, Level: g.Level, Ticks: g.Ticks, Continues: g.Continues, Player: g.Player,
			Verified: g.Verdict == games.Verified, Simulated: g.Simulated,
		}
		if e.Result, _ = scores.Figures(text.English(), g.Outcome()); !g.Undated {
			e.At = g.At
		}
		a.Scores = append(a.Scores, e)
	}
	// The scores are public, so the venue's own website may read them.
	v.W.Header().Set("Access-Control-Allow-Origin", "*")
	return site.JSON(v, a)
}
