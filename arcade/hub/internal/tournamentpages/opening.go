package tournamentpages

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/width"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/cabinets"
	"bitfall/arcade/hub/internal/namelist"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/ledger"
	"bitfall/arcade/text"
)

// mostCabinets is as many as the largest first round can use.
const mostCabinets = contest.MaxPlayers / 2

type openingPage struct {
	Problem  text.Message
	Form     url.Values
	Cabinets []choice
	Modes    []modeChoice
	// BestOf and Tries are the numbers on offer.
	BestOf, Tries []string
	LongestTitle  int
}

// choice is a cabinet that a tournament could use.
type choice struct {
	cabinets.Cabinet
	Chosen bool
}

type modeChoice struct {
	Name, Title string
	Kind        text.ID
	Versus      bool
}

// usable lists the cabinets that people can play on.
func (p *pages) usable(v *site.Visit) ([]cabinets.Cabinet, error) {
	all, err := p.Cabinets.List(v.Context())
	return slices.DeleteFunc(all, func(c cabinets.Cabinet) bool { return c.Removed || c.Simulated }), err
}

// suits leaves out battles, which are not for two, and the daily game, whose pieces can be practiced.
func suits(mode wire.Mode) bool { return !mode.Battle && !mode.Daily }

func (p *pages) showOpening(v *site.Visit, problem text.Message) error {
	usable, err := p.usable(v)
	if err != nil {
		return err
	}
	page := openingPage{Problem: problem, Form: v.R.PostForm, LongestTitle: contest.MaxTitle}
	if problem.IsZero() {
		page.Form = url.Values{"mode": {"versus"}, "best_of": {"3"}, "qualifier": {"sprint"}, "order": {"lot"}}
	}
	for _, c := range usable {
		chosen := problem.IsZero() && c.Online || slices.Contains(page.Form["cabinet"], string(c.ID))
		page.Cabinets = append(page.Cabinets, choice{c, chosen})
		for _, mode := range c.Modes {
			if suits(mode) && !slices.ContainsFunc(page.Modes, func(m modeChoice) bool { return m.Name == mode.Name }) {
				page.Modes = append(page.Modes, modeChoice{mode.Name, mode.TitleIn(v.Language), kindOf(mode), mode.Versus})
			}
		}
	}
	for games := 1; games <= contest.MaxBestOf; games += 2 {
		page.BestOf = append(page.BestOf, strconv.Itoa(games))
	}
	for tries := range contest.MaxTries {
		page.Tries = append(page.Tries, strconv.Itoa(tries+1))
	}
	return p.opening.Show(v, page)
}

func kindOf(mode wire.Mode) text.ID {
	switch {
	case mode.Versus:
		return "tournament.kind.versus"
	case mode.Ranking == ledger.ByScore:
		return "tournament.kind.score"
	case mode.Ranking == ledger.ByTime:
		return "tournament.kind.time"
	default:
		return "tournament.kind.other"
	}
}

func (p *pages) open(v *site.Visit) error {
	chosen, err := p.chosen(v)
	var format bracket.Format
	if err == nil {
		format, err = formatOf(v, chosen)
	}
	if err == nil {
		_, err = p.Tournaments.Open(v.Context(), format, idsOf(chosen))
	}
	if err == nil {
		return v.Redirect(operatorPath)
	}
	problem, err := explain(v, err)
	if err != nil {
		return err
	}
	return p.showOpening(v, problem)
}

// chosen are the cabinets that a form has ticked.
func (p *pages) chosen(v *site.Visit) ([]cabinets.Cabinet, error) {
	usable, err := p.usable(v)
	chosen := slices.DeleteFunc(usable, func(c cabinets.Cabinet) bool {
		return !slices.Contains(v.R.PostForm["cabinet"], string(c.ID))
	})
	if err == nil && (len(chosen) == 0 || len(chosen) > mostCabinets) {
		err = invalid("tournament.refused.cabinets", text.Number("most", mostCabinets))
	}
	return chosen, err
}

func idsOf(chosen []cabinets.Cabinet) (ids []wire.CabinetID) {
	for _, c := range chosen {
		ids = append(ids, c.ID)
	}
	return ids
}

// number reads a field, also as an East Asian keyboard types it. It is -1 for anything else.
func number(v *site.Visit, field string) int {
	n, err := strconv.Atoi(namelist.Clean(width.Fold.String(v.R.PostFormValue(field))))
	if err != nil {
		return -1
	}
	return n
}

func formatOf(v *site.Visit, chosen []cabinets.Cabinet) (f bracket.Format, err error) {
	field := v.R.PostFormValue
	f = bracket.Format{
		Title: cmp.Or(namelist.Clean(field("title")), v.Language.Say("tournament.title")), BestOf: number(v, "best_of"),
		Double: field("elimination") == "double", Tries: number(v, "tries"), Shuffled: field("order") == "lot",
	}
	if utf8.RuneCountInString(f.Title) > contest.MaxTitle {
		return f, invalid("tournament.refused.length", text.Number("most", contest.MaxTitle))
	} else if f.BestOf%2 != 1 || f.BestOf > contest.MaxBestOf || f.Tries < 0 || f.Tries > contest.MaxTries {
		return f, invalid("web.error.bad_form")
	}
	mode, err := sharedMode(field("mode"), chosen)
	if err != nil {
		return f, err
	}
	if f.Mode = modeOf(mode); namelist.Clean(field("level")) != "" {
		if f.Mode.Level = number(v, "level"); f.Mode.Level < mode.MinLevel || f.Mode.Level > mode.MaxLevel {
			least, most := text.Digits("least", mode.MinLevel), text.Digits("most", mode.MaxLevel)
			return f, invalid("tournament.refused.level", least, most)
		}
	}
	if f.Tries > 0 {
		if mode, err = sharedMode(field("qualifier"), chosen); err != nil {
			return f, err
		} else if mode.Versus {
			return f, invalid("web.error.bad_form")
		}
		if f.Qualifier = modeOf(mode); mode.Name == f.Mode.Name {
			f.Qualifier = f.Mode
		}
	}
	return f, canHost(f, chosen)
}

func modeOf(m wire.Mode) contest.Mode {
	return contest.Mode{
		Name: m.Name, Title: m.Title, Rules: m.Rules, Ranking: m.Ranking, Versus: m.Versus, Level: m.StartLevel,
	}
}

// sharedMode is a mode as the first of the cabinets has it.
func sharedMode(name string, chosen []cabinets.Cabinet) (wire.Mode, error) {
	i := slices.IndexFunc(chosen[0].Modes, func(m wire.Mode) bool { return m.Name == name && suits(m) })
	if i < 0 {
		return wire.Mode{}, otherRules(chosen[0], name)
	}
	return chosen[0].Modes[i], nil
}

func otherRules(c cabinets.Cabinet, mode string) error {
	return invalid("tournament.refused.rules", text.Word("cabinet", c.Name), text.Word("mode", mode))
}

// canHost refuses cabinets on which the matches would not be alike, or could not be played.
func canHost(f bracket.Format, chosen []cabinets.Cabinet) error {
	for _, wanted := range []contest.Mode{f.Mode, f.Qualifier} {
		table := ledger.Table{Mode: wanted.Name, Rules: wanted.Rules, Ranking: wanted.Ranking}
		for _, c := range chosen {
			if wanted.Name != "" && !slices.ContainsFunc(c.Modes, func(m wire.Mode) bool { return m.Table() == table }) {
				return otherRules(c, wanted.Title)
			}
		}
	}
	if f.Mode.Versus && !slices.ContainsFunc(chosen, func(c cabinets.Cabinet) bool { return c.Seats > 1 }) {
		return invalid("tournament.cabinet.one_seat")
	}
	return nil
}
