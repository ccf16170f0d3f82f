package store

import (
	"database/sql"
	"errors"
	"slices"
	"time"

	"bitfall/arcade/ledger"
)

func (a *applier) putCollection(c ledger.Collection) {
	a.exec("REPLACE INTO closed_periods VALUES (?, ?, ?, ?, ?, ?, ?, ?)", c.Number, secondsFrom(c.From), c.To.Unix(),
		c.CoinsBySlot[0], c.CoinsBySlot[1], c.ValuedCoins, c.Games, c.ServiceCredits)
	for _, taken := range c.Money {
		a.exec("REPLACE INTO closed_takings VALUES (?, ?, ?)", c.Number, taken.Currency, taken.Amount)
	}
	a.note(collectionChange, int64(c.Number))
}

func (a *applier) restateCollections(all []ledger.Collection) {
	a.exec("DELETE FROM closed_takings")
	a.exec("DELETE FROM closed_periods")
	for _, c := range all {
		a.putCollection(c)
	}
}

func (c *contents) readCollections(tx *sql.Tx) error {
	c.Collections = nil
	if c.version < 2 {
		return nil
	}
	err := eachRow(tx, `SELECT number, opened, closed, coins_slot_1, coins_slot_2, valued_coins, games,
		service_credits FROM closed_periods ORDER BY number`, func(row *sql.Rows) error {
		var kept ledger.Collection
		var opened sql.NullInt64
		var closed int64
		err := row.Scan(&kept.Number, &opened, &closed, &kept.CoinsBySlot[0], &kept.CoinsBySlot[1],
			&kept.ValuedCoins, &kept.Games, &kept.ServiceCredits)
		kept.From, kept.To = timeFrom(opened), time.Unix(closed, 0)
		c.Collections = append(c.Collections, kept)
		return err
	})
	if err != nil {
		return err
	}
	return eachRow(tx, "SELECT number, currency, amount FROM closed_takings ORDER BY 1, 2", c.scanTakings)
}

func (c *contents) scanTakings(row *sql.Rows) error {
	var number int
	var taken ledger.Money
	if err := row.Scan(&number, &taken.Currency, &taken.Amount); err != nil {
		return err
	}
	i, found := slices.BinarySearchFunc(c.Collections, number,
		func(kept ledger.Collection, number int) int { return kept.Number - number })
	if !found {
		return errors.New("it has takings of no collection")
	}
	c.Collections[i].Money = append(c.Collections[i].Money, taken)
	return nil
}
