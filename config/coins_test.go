package config

import (
	"strings"
	"testing"
	"time"

	"bitfall/arcade/ledger"
)

func TestMoneyAsPeopleWriteIt(t *testing.T) {
	s := parsed(t, `[coins]
currency = "gbp"
bonus = "3 games for 2 coins, 8 FOR 5"
free_hours = "Sat, Sun 10am - 12pm"
[cabinet]
day_starts_at = 05:00:00
time_zone = "America/New York"
`).Settings
	if c := s.Coins; c.Currency != "GBP" || c.Bonus[1] != (ledger.Deal{Credits: 8, Units: 5}) ||
		len(c.FreeHours.Ranges()) != 1 || c.FreeHours[0].String() != "Sat-Sun 10:00-12:00" {
		t.Errorf("got %+v", c)
	}
	if c := s.Cabinet; c.DayStartsAt != 5*time.Hour || c.TimeZone.String() != "America/New_York" {
		t.Errorf("got %+v", c)
	}
}

func TestMistakesWithMoneyAreNamed(t *testing.T) {
	for line, cause := range map[string]string{
		`coins.currency = "EURO"`:                "is no currency",
		`coins.currency = "$"`:                   "ISO 4217",
		`coins.coin_value = 0.50`:                "smallest unit",
		`coins.coin_value = 1.00`:                "smallest unit",
		`coins.coin_value = -5`:                  "out of range",
		`coins.bonus = [3, 2]`:                   "3 for 2",
		`coins.bonus = ["3 for 0"]`:              "out of range",
		`coins.free_hours = ["17:00"]`:           "one start and one end",
		`coins.free_hours = [["Mon"]]`:           "cannot be read",
		`audio.quiet_hours = ["Mo 22:00-08:00"]`: "no day of the week",
		`cabinet.day_starts_at = "25:00"`:        "no time of day",
		`cabinet.time_zone = "Europe/Munich"`:    "no time zone",
		`modes.marathon.credits = 0`:             "from 1 to 9",
	} {
		wantParts(t, refusal(t, line), cause)
	}
}

func TestMoneyKeysThatDoNothingAreNoted(t *testing.T) {
	c := parsed(t, "[coins]\ncurrency = 'USD'\nbonus = ['2 for 3']\nfree_hours = ['Sun']\n")
	wantParts(t, strings.Join(strings.Fields(report(t, c)), " "),
		"both currency and coin_value", `bonus "2 for 3" does nothing`, "free_hours does nothing")
}
