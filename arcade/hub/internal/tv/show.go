package tv

import (
	"context"
	"database/sql"
	"errors"
	"html/template"
	"slices"
	"strings"

	"bitfall/arcade/hub/internal/games"
	"bitfall/arcade/hub/internal/live"
	"bitfall/arcade/hub/internal/scoreboard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const (
	// columns is how many tables fit side by side. Games in progress take the place of all but the first.
	columns = 3
	// mostWells is how many fit beside that one.
	mostWells           = 4
	tableRows, footRows = 10, 3
)

// show is what is on just now.
type show struct {
	Styles []string
	News   []text.Message
	Panel  template.HTML

	Records []shownRecord
	Tables  []template.HTML
	Games   []shownGame
	// Foot has today's daily game or, in a venue that has none, the latest games.
	Foot  scoreboard.Sheet
	Daily bool
	// Address is the hub's, and Host the same to read.
	Address, Host string
}

type shownGame struct {
	live.Playing
	CabinetName string
	Simulated   bool
	// Wells is how many wells wide it is.
	Wells int
}

// slide is one table over one period.
type slide struct {
	table  games.TableID
	period games.Period
}

func (t *TV) serve(v *site.Visit) (err error) {
	s := show{Styles: t.styles, News: t.announcements(), Address: t.house.URL() + "/"}
	_, s.Host, _ = strings.Cut(t.house.URL(), "://")
	for _, panel := range t.panels {
		if s.Panel, err = panel(v); err != nil {
			return err
		} else if s.Panel != "" {
			return t.page.Show(v, s)
		}
	}
	ctx, l, turn := v.Context(), v.Language, t.turn()
	modes, err := t.games.Modes(ctx)
	if err != nil {
		return err
	}
	if s.Games, err = t.shownGames(ctx, l, turn); err != nil {
		return err
	}
	if s.Records, err = t.shownRecords(ctx, l); err != nil {
		return err
	}
	if err := t.addFoot(ctx, l, &s); err != nil {
		return err
	}
	slides, err := t.slides(ctx, modes)
	if err != nil {
		return err
	}
	if err := t.addTables(ctx, l, slides, turn, &s); err != nil {
		return err
	}
	return t.page.Show(v, s)
}

// slides leaves out a period that has no games, or the very same as a longer one.
func (t *TV) slides(ctx context.Context, modes []games.Table) (slides []slide, err error) {
	longer := map[games.TableID]int{}
	for _, period := range games.Periods() {
		for _, table := range modes {
			if table.Daily && period != games.Today {
				continue
			}
			page, err := t.games.Page(ctx, games.Query{Table: table.ID, Period: period, Span: games.Span{Limit: 1}})
			if err != nil {
				return nil, err
			}
			if page.Total > 0 && page.Total != longer[table.ID] {
				slides = append(slides, slide{table.ID, period})
			}
			longer[table.ID] = page.Total
		}
	}
	return slides, nil
}

// addTables puts the table of a new record first.
func (t *TV) addTables(ctx context.Context, l *text.Language, slides []slide, turn int, s *show) error {
	room := columns
	if len(s.Games) > 0 {
		room = 1
	}
	slides = inTurn(slides, room, turn)
	var fresh []wire.GameID
	for _, r := range slices.Backward(s.Records) {
		others := slices.DeleteFunc(slides, func(other slide) bool { return other == r.slide })
		slides, fresh = slices.Insert(others, 0, r.slide), append(fresh, r.ID)
	}
	for _, each := range slides[:min(len(slides), room)] {
		page, err := t.games.Page(ctx, games.Query{
			Table: each.table, Period: each.period, Span: games.Span{Limit: tableRows},
		})
		if err != nil {
			return err
		}
		table, err := t.board.Render(l, t.board.SheetOf(l, page, each.period, fresh...))
		if err != nil {
			return err
		}
		s.Tables = append(s.Tables, table)
	}
	return nil
}

func (t *TV) addFoot(ctx context.Context, l *text.Language, s *show) error {
	page, daily, err := t.board.Daily(ctx, footRows)
	if !daily {
		page.Rows, err = t.games.Recent(ctx, games.Span{Limit: footRows})
	}
	s.Foot, s.Daily = t.board.SheetOf(l, page, games.Today), daily
	return err
}

// shownGames gives each screenful its turn.
func (t *TV) shownGames(ctx context.Context, l *text.Language, turn int) ([]shownGame, error) {
	var screens [][]shownGame
	used := mostWells
	for _, playing := range t.feed.Playing() {
		game := shownGame{Playing: playing, Wells: min(len(playing.Wells), 2)}
		if used += game.Wells; used > mostWells {
			screens, used = append(screens, nil), game.Wells
		}
		screens[len(screens)-1] = append(screens[len(screens)-1], game)
	}
	if len(screens) == 0 {
		return nil, nil
	}
	shown := screens[turn%len(screens)]
	for i := range shown {
		shown[i].Title = t.board.Title(l, shown[i].Title)
		row := t.house.View.DB.QueryRowContext(ctx, "SELECT name, simulated FROM members WHERE id = ?", shown[i].Cabinet)
		if err := row.Scan(&shown[i].CabinetName, &shown[i].Simulated); err != nil && !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
	}
	return shown, nil
}

// inTurn gives so many of some things, and the next ones on the next turn.
func inTurn[T any](all []T, count, turn int) (some []T) {
	if len(all) <= count {
		return all
	}
	for i := range count {
		some = append(some, all[(turn*count+i)%len(all)])
	}
	return some
}
