package console

import (
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// Scripts rely on these fields, so they may be added to, and never lost or changed.
type cabinetJSON struct {
	ID        wire.CabinetID `json:"id"`
	Name      string         `json:"name"`
	Version   string         `json:"version"`
	Online    bool           `json:"online"`
	Simulated bool           `json:"simulated"`
	Removed   bool           `json:"removed"`
	Joined    time.Time      `json:"joined"`
	LastSeen  *time.Time     `json:"last_seen"`
	Warnings  []string       `json:"warnings"`
	// These are the lifetime's.
	figuresJSON
	Today figuresJSON `json:"today"`
}

type figuresJSON struct {
	Coins int64 `json:"coins"`
	Games int64 `json:"games"`
	// Money is in each currency's smallest unit.
	Money map[string]int64 `json:"money"`
}

func figuresAsJSON(f books.Figures) figuresJSON {
	out := figuresJSON{Coins: f.Coins, Games: f.Games, Money: map[string]int64{}}
	for _, taken := range f.Money {
		out.Money[taken.Currency] = taken.Amount
	}
	return out
}

func (c *Console) serveCabinets(v *site.Visit) error {
	all, err := c.inspect(v.Context(), text.English())
	if err != nil {
		return err
	}
	list := make([]cabinetJSON, len(all))
	for i, one := range all {
		list[i] = cabinetJSON{
			ID: one.ID, Name: one.Name, Version: one.Version, Online: one.Online, Simulated: one.Simulated,
			Removed: one.Removed, Joined: one.Joined, Warnings: append([]string{}, one.Troubles...),
			figuresJSON: figuresAsJSON(one.Lifetime), Today: figuresAsJSON(one.Today),
		}
		if !one.LastSeen.IsZero() {
			list[i].LastSeen = &one.LastSeen
		}
	}
	return site.JSON(v, map[string][]cabinetJSON{"cabinets": list})
}
