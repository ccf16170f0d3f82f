package console

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"bitfall/arcade/hub/internal/books"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

// refusalsWarnFor is how long a refused game counts against its cabinet.
const refusalsWarnFor = 7 * 24 * time.Hour

// cabinet is one as the pages show it.
type cabinet struct {
	cabinets.Cabinet
	// Label is its name, and the start of its id if another has that name too.
	Label string

	// The rest is filled in by inspect.
	Today, Lifetime books.Figures
	Troubles        []string
	Refused         []games.Game
}

// fleet is every cabinet that is or was a member, by name.
type fleet []*cabinet

func (c *Console) fleet(ctx context.Context) (fleet, error) {
	list, err := c.parts.Cabinets.List(ctx)
	namesakes := map[string]int{}
	for _, one := range list {
		namesakes[strings.ToLower(one.Name)]++
	}
	all := make(fleet, len(list))
	for i, one := range list {
		all[i] = &cabinet{Cabinet: one, Label: one.Name}
		if namesakes[strings.ToLower(one.Name)] > 1 || strings.TrimSpace(one.Name) == "" {
			all[i].Label = strings.TrimSpace(fmt.Sprintf("%s (%.6s)", one.Name, one.ID))
		}
	}
	return all, err
}

func (f fleet) members() fleet {
	return slices.DeleteFunc(slices.Clone(f), func(one *cabinet) bool { return one.Removed })
}

// lookUp returns a function that finds a cabinet. One that joined after the fleet was read gets a stand-in.
func (f fleet) lookUp() func(wire.CabinetID) *cabinet {
	byID := make(map[wire.CabinetID]*cabinet, len(f))
	for _, one := range f {
		byID[one.ID] = one
	}
	return func(id wire.CabinetID) *cabinet {
		if one := byID[id]; one != nil {
			return one
		}
		return &cabinet{Cabinet: cabinets.Cabinet{ID: id}, Label: string(id)}
	}
}

// find refuses an id that no cabinet has.
func (f fleet) find(id wire.CabinetID) (*cabinet, error) {
	if i := slices.IndexFunc(f, func(one *cabinet) bool { return one.ID == id }); i >= 0 {
		return f[i], nil
	}
	return nil, site.NotFound()
}

// inspect is fleet with each cabinet's figures and warnings.
func (c *Console) inspect(ctx context.Context, l *text.Language) (fleet, error) {
	all, err := c.fleet(ctx)
	if err != nil {
		return nil, err
	}
	find, day := all.lookUp(), c.parts.Games.Today()
	lifetime, err := c.parts.Books.Lifetime(ctx)
	if err != nil {
		return nil, err
	}
	today, err := c.parts.Books.Takings(ctx, books.Query{From: day, To: day, By: books.ByCabinet})
	if err != nil {
		return nil, err
	}
	for _, row := range today {
		find(row.Cabinet).Today = row.Figures
	}
	refused, err := c.parts.Games.Refused(ctx, games.Span{Limit: games.MaxRows})
	for _, game := range refused {
		find(game.Cabinet).Refused = append(find(game.Cabinet).Refused, game)
	}
	for _, one := range all {
		one.Lifetime = lifetime[one.ID]
		one.noteTroubles(l, c.house.Now())
		for _, reason := range c.parts.Matches.WhyNot(one.ID) {
			one.Troubles = append(one.Troubles, l.Render(reason))
		}
	}
	return all, err
}

func (one *cabinet) noteTroubles(l *text.Language, now time.Time) {
	for _, warning := range one.Warnings {
		one.Troubles = append(one.Troubles, warning.In(l))
	}
	for _, notice := range one.Notices {
		one.Troubles = append(one.Troubles, l.Render(notice.Message()))
	}
	recent := 0
	for _, game := range one.Refused {
		if now.Sub(game.At) < refusalsWarnFor {
			recent++
		}
	}
	if recent > 0 {
		one.Troubles = append(one.Troubles, l.Say("console.cabinet.refused_lately", text.Count(recent)))
	}
}

// Dismissible reports whether it has notices that stay until the operator has seen them.
func (one *cabinet) Dismissible() bool {
	return slices.ContainsFunc(one.Notices, func(n cabinets.Notice) bool { return n.Kind != cabinets.WrongClock })
}
