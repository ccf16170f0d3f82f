package console

import (
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
)

const collectionsPath = desk.Home + "/collections"

type collectionsPage struct {
	Cabinet     wire.CabinetID
	Choices     fleet
	Collections []collection
	Pager       pager
}

type collection struct {
	books.Collection
	Of *cabinet
}

func (c *Console) addCollections() {
	page := newPage[collectionsPage](c, "collections")
	c.parts.Desk.AddPage(collectionsPath, "console.collections.title")
	c.parts.Desk.Get(collectionsPath, func(v *site.Visit) error {
		p, err := c.collections(v)
		if err != nil {
			return err
		}
		p.Collections, p.Pager = pageOf(v, p.Collections)
		return page.Show(v, p)
	})
	c.parts.Desk.Get(collectionsPath+".csv", func(v *site.Visit) error {
		p, err := c.collections(v)
		if err != nil {
			return err
		}
		s := newSheet("number", "from", "to", "coins", "coins_slot1", "coins_slot2", "games", "service_credits")
		for _, k := range p.Collections {
			s.add(k.Of, k.Money, digits(k.Number), stamp(k.From), stamp(k.To), digits(k.Coins()),
				digits(k.CoinsBySlot[0]), digits(k.CoinsBySlot[1]), digits(k.Games), digits(k.ServiceCredits))
		}
		return s.download(v, "collections")
	})
}

func (c *Console) collections(v *site.Visit) (p collectionsPage, err error) {
	p.Cabinet = wire.CabinetID(v.R.URL.Query().Get("cabinet"))
	if p.Choices, err = c.fleet(v.Context()); err == nil && p.Cabinet != "" {
		_, err = p.Choices.find(p.Cabinet)
	}
	if err != nil {
		return p, err
	}
	closed, err := c.parts.Books.Collections(v.Context(), p.Cabinet)
	find := p.Choices.lookUp()
	for _, k := range closed {
		p.Collections = append(p.Collections, collection{k, find(k.Cabinet)})
	}
	return p, err
}

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}
