package store

import (
	"database/sql"
	"strings"
	"time"

	"bitfall/arcade/ledger"
)

// A report is an audit. Its JSON form is public: fields may only be added.
type report struct {
	Coins         int         `json:"coins"`
	Credits       int         `json:"credits"`
	Games         int         `json:"games"`
	Scores        []scoreLine `json:"scores"`
	Today         []scoreLine `json:"today"`
	Units         int         `json:"units"`
	Balanced      bool        `json:"balanced"`
	Warning       string      `json:"warning,omitempty"`
	StoredGames   int         `json:"stored_games"`
	BooksCleared  time.Time   `json:"books_cleared,omitzero"`
	ScoresCleared time.Time   `json:"scores_cleared,omitzero"`
	Period        spanBooks   `json:"period"`
	Lifetime      spanBooks   `json:"lifetime"`
	Replays       []scoreLine `json:"replays"`
	Crashes       []crashLine `json:"crashes"`

	Cabinet      string           `json:"cabinet,omitempty"`
	Collections  []collectionLine `json:"collections"`
	ClockWarning string           `json:"clock_warning,omitempty"`
}

type scoreLine struct {
	ID         ledger.ID      `json:"id"`
	Mode       string         `json:"mode"`
	Rules      string         `json:"rules"`
	Ranking    ledger.Ranking `json:"ranking"`
	Rank       int            `json:"rank,omitempty"`
	Name       string         `json:"name"`
	Score      int            `json:"score"`
	Lines      int            `json:"lines"`
	Level      int            `json:"level"`
	Ticks      int            `json:"ticks"`
	Grade      string         `json:"grade"`
	GradeTicks int            `json:"grade_ticks"`
	Stage      int            `json:"stage"`
	Players    int            `json:"players"`
	Completed  bool           `json:"completed"`
	Continues  int            `json:"continues"`
	At         time.Time      `json:"at"`
	Replay     bool           `json:"replay"`
}

type crashLine struct {
	ID     ledger.ID `json:"id"`
	At     time.Time `json:"at"`
	Mode   string    `json:"mode"`
	Reason string    `json:"reason"`
}

type spanBooks struct {
	Coins           int               `json:"coins"`
	CoinsBySlot     [ledger.Slots]int `json:"coins_by_slot"`
	Units           int               `json:"units"`
	UnitsBySlot     [ledger.Slots]int `json:"units_by_slot"`
	UnitsConverted  int               `json:"units_converted"`
	UnitsCleared    int               `json:"units_cleared"`
	CreditsBought   int               `json:"credits_bought"`
	ServiceCredits  int               `json:"service_credits"`
	CreditsRefunded int               `json:"credits_refunded"`
	CreditsSpent    int               `json:"credits_spent"`
	CreditsCleared  int               `json:"credits_cleared"`
	Games           int               `json:"games"`
	Finished        int               `json:"finished"`
	Continues       int               `json:"continues"`
	Crashes         int               `json:"crashes"`
	PoweredSeconds  int               `json:"powered_seconds"`
	Modes           []modeLine        `json:"modes"`
	Days            []dayLine         `json:"days"`
	CoinsByHour     [24]int           `json:"coins_by_hour"`
	GamesByHour     [24]int           `json:"games_by_hour"`
	Money           []moneyLine       `json:"money"`
	ValuedCoins     int               `json:"valued_coins"`
}

type modeLine struct {
	Mode        string `json:"mode"`
	Games       int    `json:"games"`
	Paid        int    `json:"paid"`
	Players     int    `json:"players"`
	Finished    int    `json:"finished"`
	MeanSeconds int    `json:"mean_seconds"`
}

type dayLine struct {
	Date  string      `json:"date"`
	Coins int         `json:"coins"`
	Games int         `json:"games"`
	Money []moneyLine `json:"money,omitempty"`
}

// auditData is what an audit reads, all in one transaction.
type auditData struct {
	contents
	storedGames int
	replays     []ledger.Score
	crashes     []crashLine
}

func (d *auditData) read(tx *sql.Tx) (err error) {
	*d = auditData{}
	if d.contents, err = readContents(tx); err != nil {
		return err
	}
	if err := tx.QueryRow("SELECT count(*) FROM games").Scan(&d.storedGames); err != nil {
		return err
	}
	d.replays, err = queryScores(tx, `FROM replays r CROSS JOIN games g ON g.id = r.id
		CROSS JOIN score_tables t ON t.id = g.table_id ORDER BY r.id DESC`)
	if err != nil {
		return err
	}
	return eachRow(tx, "SELECT id, at, mode, reason FROM crashes ORDER BY id DESC", func(row *sql.Rows) error {
		var crash crashLine
		var at int64
		err := row.Scan(&crash.ID, &at, &crash.Mode, &crash.Reason)
		crash.At = time.Unix(at, 0)
		d.crashes = append(d.crashes, crash)
		return err
	})
}

func readReport(f folder, cabinet Cabinet, now time.Time) (report, error) {
	var data auditData
	found, err := inspect(f, data.read)
	if err != nil {
		return report{}, err
	}
	warning := strings.Join(found.damage(), "; ")
	if found.path == "" && warning == "" {
		warning = "no books are kept in " + f.dir + "; if a cabinet has run, give its data folder with --data-dir"
	}
	l := ledger.Resume(data.State, newQueue(), func() time.Time { return now })
	l.SetDayStart(cabinet.DayStartsAt)
	lifetime, zone := l.Books(ledger.Lifetime), now.Location()
	r := report{
		Coins: lifetime.Coins, Credits: l.Credits(), Games: lifetime.Games,
		Scores: rankedLines(l.Tables(), l.Top, zone), Today: rankedLines(l.Tables(), l.Today, zone),
		Units: l.Balance().Units, Warning: warning, StoredGames: data.storedGames,
		BooksCleared: printable(data.Cleared.Books, zone), ScoresCleared: printable(data.Cleared.Scores, zone),
		Period: newSpanBooks(l.Books(ledger.Period)), Lifetime: newSpanBooks(lifetime),
		Replays: []scoreLine{}, Crashes: []crashLine{},
		Cabinet: cabinet.Name, Collections: collectionLines(l.Collections(), zone),
	}
	if cabinet.DoubtClock != nil {
		r.ClockWarning = cabinet.DoubtClock(l.NewestRecord())
	}
	for _, score := range data.replays {
		score.HasReplay = true
		r.Replays = append(r.Replays, newScoreLine(score, 0, zone))
	}
	for _, crash := range data.crashes {
		crash.At = printable(crash.At, zone)
		r.Crashes = append(r.Crashes, crash)
	}
	r.Balanced = data.Balanced()
	return r, nil
}

func rankedLines(tables []ledger.Table, top func(ledger.Table) []ledger.Score, zone *time.Location) []scoreLine {
	lines := []scoreLine{}
	for _, table := range tables {
		for i, score := range top(table) {
			lines = append(lines, newScoreLine(score, i+1, zone))
		}
	}
	return lines
}

func newScoreLine(s ledger.Score, rank int, zone *time.Location) scoreLine {
	return scoreLine{
		ID: s.ID, Mode: s.Table.Mode, Rules: s.Table.Rules, Ranking: s.Table.Ranking, Rank: rank,
		Name: s.Name, Score: s.Points, Lines: s.Lines, Level: s.Level, Ticks: s.Ticks,
		Grade: s.GradeName, GradeTicks: s.GradeTicks, Stage: s.Stage, Players: s.Players,
		Completed: s.Completed, Continues: s.Continues, At: printable(s.At, zone), Replay: s.HasReplay,
	}
}

// printable turns a time that RFC 3339 cannot express into the zero time.
func printable(t time.Time, zone *time.Location) time.Time {
	if t.Year() <= 1 || t.Year() >= 9999 {
		return time.Time{}
	}
	return t.In(zone)
}

func newSpanBooks(b ledger.Books) spanBooks {
	s := spanBooks{
		Coins: b.Coins, CoinsBySlot: b.CoinsBySlot, Units: b.Units, UnitsBySlot: b.UnitsBySlot,
		UnitsConverted: b.UnitsConverted, UnitsCleared: b.UnitsCleared,
		CreditsBought: b.CreditsBought, ServiceCredits: b.ServiceCredits, CreditsRefunded: b.CreditsRefunded,
		CreditsSpent: b.CreditsSpent, CreditsCleared: b.CreditsCleared,
		Games: b.Games, Continues: b.Continues, Crashes: b.Crashes, PoweredSeconds: int(b.Powered / time.Second),
		Modes: []modeLine{}, Days: []dayLine{}, Money: moneyLines(b.Money), ValuedCoins: b.ValuedCoins,
	}
	for _, m := range b.Modes {
		s.Modes = append(s.Modes, modeLine{m.Mode, m.Games, m.Paid, m.Players, m.Finished, int(m.MeanLength() / time.Second)})
		s.Finished += m.Finished
	}
	for _, day := range b.Days {
		s.Days = append(s.Days, dayLine{day.Day.String(), day.Coins, day.Games, moneyLines(b.DayMoney[day.Day])})
	}
	for hour, activity := range b.Hours {
		s.CoinsByHour[hour], s.GamesByHour[hour] = activity.Coins, activity.Games
	}
	return s
}

// A figure is one plain number of the books.
type figure struct {
	key, label string
	value      int
}

func (b spanBooks) figures() []figure {
	return []figure{
		{"coins", "Coins", b.Coins},
		{"coins_slot_1", "  slot 1", b.CoinsBySlot[0]},
		{"coins_slot_2", "  slot 2", b.CoinsBySlot[1]},
		{"units", "Value in units", b.Units},
		{"units_slot_1", "  slot 1", b.UnitsBySlot[0]},
		{"units_slot_2", "  slot 2", b.UnitsBySlot[1]},
		{"units_converted", "Units made credits", b.UnitsConverted},
		{"units_cleared", "Units cleared", b.UnitsCleared},
		{"credits_bought", "Credits bought", b.CreditsBought},
		{"service_credits", "Service credits", b.ServiceCredits},
		{"credits_refunded", "Credits refunded", b.CreditsRefunded},
		{"credits_spent", "Credits spent", b.CreditsSpent},
		{"credits_cleared", "Credits cleared", b.CreditsCleared},
		{"games", "Games started", b.Games},
		{"finished", "Games finished", b.Finished},
		{"continues", "Continues", b.Continues},
		{"crashes", "Crashes", b.Crashes},
	}
}
