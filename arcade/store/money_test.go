package store

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitfall/arcade/ledger"
)

// trade takes money in two currencies and none, and collects twice, the second time at 02:00.
func (c *cabinet) trade() {
	price := func(currency string, amount int64) {
		p := pricing()
		p.UnitValue = ledger.Money{Currency: currency, Amount: amount}
		c.ledger.SetPricing(p)
	}
	c.play(100)
	price("EUR", 50)
	c.play(200)
	c.ledger.Collect()
	c.now = noon().Add(14 * time.Hour)
	c.ledger.Coin(2)
	price("JPY", 100)
	c.play(300)
	c.ledger.Collect()
	c.ledger.Coin(1)
}

func traded(t *testing.T) string {
	dir := t.TempDir()
	c := start(t, dir)
	c.ledger.SetDayStart(5 * time.Hour)
	c.trade()
	c.stop()
	return dir
}

func printedFor(t *testing.T, cabinet Cabinet, dir string, format Format) string {
	var out strings.Builder
	must(t, cabinet.Audit(&out, dir, format, noon().Add(15*time.Hour)))
	return out.String()
}

func TestAuditOfMoney(t *testing.T) {
	dir, r := traded(t), report{}
	cabinet := Cabinet{Name: "Bar", DayStartsAt: 5 * time.Hour, DoubtClock: func(newest time.Time) string {
		return newest.UTC().Format(time.TimeOnly)
	}}
	must(t, json.Unmarshal([]byte(printedFor(t, cabinet, dir, JSON)), &r))
	same(t, "lifetime", r.Lifetime.Money, []moneyLine{{"EUR", 350, 2}, {"JPY", 300, 0}})
	same(t, "period", r.Period.Money, []moneyLine{{"JPY", 100, 0}})
	same(t, "the one day", r.Lifetime.Days[0].Money, r.Lifetime.Money)
	same(t, "today's table at 03:00", len(r.Today), 3)
	same(t, "the newest record", r.ClockWarning, "02:00:00")
	same(t, "the second collection", r.Collections[1], collectionLine{
		Number: 2, From: noon(), To: noon().Add(14 * time.Hour), Coins: 3, CoinsBySlot: [2]int{2, 1}, ValuedCoins: 3,
		Money: []moneyLine{{"EUR", 250, 2}, {"JPY", 200, 0}}, Games: 1,
	})
	text := strings.Join(strings.Fields(printedFor(t, cabinet, dir, Text)), " ")
	for _, line := range []string{
		"Money, EUR 0.00 3.50", "2 2026-03-14 12:00 2026-03-15 02:00 3 1 2.50 EUR + 200 JPY",
		"1 the start 2026-03-14 12:00 4 2 1.00 EUR + 2 coin(s) with no value set",
	} {
		same(t, "has "+line, strings.Contains(text, line), true)
	}
}

func TestCSVOfMoney(t *testing.T) {
	const name = `=HYPERLINK("x"), Zoë's`
	rows, err := csv.NewReader(strings.NewReader(printedFor(t, Cabinet{Name: name}, traded(t), CSV))).ReadAll()
	must(t, err)
	same(t, "the released columns", strings.Join(rows[0][:17], " "),
		"section subject item period lifetime rank name score lines level ticks grade stage completed continues at id")
	var money []string
	for _, cells := range rows[1:] {
		same(t, "cabinet", cells[slices.Index(rows[0], "cabinet")], "'"+name)
		if cells[2] == "money" {
			money = append(money, strings.Join(slices.Concat(cells[:5], cells[18:20]), ","))
		}
	}
	same(t, "money", money, []string{
		"money,,money,0,350,EUR,2", "money,,money,100,300,JPY,0",
		"money_by_day,2026-03-14,money,0,350,EUR,2", "money_by_day,2026-03-14,money,100,300,JPY,0",
		"collection,1,money,100,,EUR,2", "collection,2,money,250,,EUR,2", "collection,2,money,200,,JPY,0",
	})
}

func TestAWrongSumOfMoneyIsRestoredFromTheBackup(t *testing.T) {
	sound := traded(t)
	want := audit(t, sound)
	for _, statement := range []string{
		"UPDATE accounts SET lifetime = lifetime + 1 WHERE counter = 'money_by_currency'",
		"UPDATE accounts SET subject = 'EUS' WHERE subject = 'EUR'",
		"UPDATE closed_takings SET amount = amount + 1",
		"UPDATE closed_periods SET coins_slot_1 = 9",
		"DELETE FROM closed_periods WHERE number = 2",
	} {
		dir := copyOf(t, sound)
		runSQL(t, filepath.Join(dir, databaseName), statement)
		c := start(t, dir)
		must(t, c.Close())
		same(t, statement, c.Warning(), warnRestored)
		same(t, "collections", audit(t, dir).Collections, want.Collections)
		same(t, "money", audit(t, dir).Lifetime.Money, want.Lifetime.Money)
	}
}

// testdata/v2 is testdata/v1, migrated and then traded on. Until version 2 is released, this writes it again:
//
//	BITFALL_WRITE_FIXTURE=1 go test -run Version2 ./arcade/store
func TestVersion2OpensWhole(t *testing.T) {
	if os.Getenv("BITFALL_WRITE_FIXTURE") != "" {
		dir := copyOf(t, "testdata/v1")
		c := start(t, dir)
		c.trade()
		c.stop()
		must(t, os.MkdirAll("testdata/v2", 0o755))
		must(t, os.WriteFile("testdata/v2/"+databaseName, []byte(files(t, dir)[databaseName]), 0o644))
		must(t, os.WriteFile("testdata/v2.json", []byte(printed(t, dir, JSON)), 0o644))
	}
	var want report
	must(t, json.Unmarshal([]byte(golden(t, "v2.json")), &want))
	same(t, "collections", len(want.Collections), 2)
	same(t, "the fixture's version", versionOf(t, filepath.Join(copyOf(t, "testdata/v2"), databaseName)), 2)
	opensAsReleased(t, copyOf(t, "testdata/v2"), want)
}
