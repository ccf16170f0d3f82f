package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// A Measure is a thing that a venue's books count. Its value is its stored name. None ever goes down.
type Measure string

// The first four have no subject but Taken, whose subject is a currency. The rest have a mode.
const (
	Coins          Measure = "coins"
	Taken          Measure = "money" // in the currency's smallest unit
	GamesStarted   Measure = "games"
	ServiceCredits Measure = "service"
	ModeGames      Measure = "mode_games"
	ModePaid       Measure = "mode_paid"    // of ModeGames
	ModeCredits    Measure = "mode_credits" // spent on starts, and not on continues
)

// Undated is the Day of an amount whose day is not known.
const Undated Day = -1 << 31

// A Heading is what an amount is counted under.
type Heading struct {
	Day     Day     `json:"day"`
	Measure Measure `json:"measure"`
	Subject string  `json:"subject,omitempty"`
}

// A Tally is an amount in a venue's books.
type Tally struct {
	Heading
	Amount int64 `json:"amount"`
}

// Tallies is what an entry adds to a venue's books.
func (e Entry) Tallies() []Tally { return talliesOf(e.Counts, true) }

// Tallies is the lifetime books as a venue counts them, in order. The accounts do not say on which day a mode was
// played, so those are Undated.
func (s State) Tallies() []Tally {
	var counts []Count
	for account, total := range s.Totals {
		counts = append(counts, Count{account, total.Lifetime})
	}
	tallies := talliesOf(counts, false)
	slices.SortFunc(tallies, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Measure, b.Measure), cmp.Compare(a.Subject, b.Subject))
	})
	return tallies
}

// talliesOf takes the counts of one step to be of the same game, if it starts one.
func talliesOf(counts []Count, oneStep bool) (tallies []Tally) {
	started, mode := Undated, ""
	for _, c := range counts {
		if oneStep && c.Account.Counter == gamesByDay {
			started = parseDay(c.Account.Subject)
		} else if oneStep && c.Account.Counter == gamesByMode {
			mode = c.Account.Subject
		}
	}
	for _, c := range counts {
		var under Heading
		switch subject := c.Account.Subject; c.Account.Counter {
		case coinsByDay:
			under = Heading{parseDay(subject), Coins, ""}
		case moneyByDay:
			date, currency, _ := strings.Cut(subject, " ")
			under = Heading{parseDay(date), Taken, currency}
		case gamesByDay:
			under = Heading{parseDay(subject), GamesStarted, ""}
		case creditsService:
			under = Heading{Undated, ServiceCredits, ""}
		case gamesByMode:
			under = Heading{started, ModeGames, subject}
		case paidByMode:
			under = Heading{started, ModePaid, subject}
		case creditsSpent:
			if mode != "" {
				under = Heading{started, ModeCredits, mode}
			}
		default:
		}
		if under.Measure != "" && c.Amount > 0 {
			tallies = append(tallies, Tally{under, c.Amount})
		}
	}
	return tallies
}
