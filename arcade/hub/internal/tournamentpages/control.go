package tournamentpages

import (
	"errors"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"bitfall/arcade/hub/internal/bracket"
	"bitfall/arcade/hub/internal/namelist"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/hub/internal/tournaments"
	"bitfall/arcade/internal/contest"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
)

const archiveName = "results.zip"

// controlPage is the operator's overview.
type controlPage struct {
	Board    *board
	Problem  text.Message
	Cabinets []choice
	Earlier  []tournaments.Summary
	// Pasted says what became of a list of names, or is nil.
	Pasted *pasted
}

type pasted struct {
	Added int
	// Left are the names that were not added. They go back in the box, to be mended.
	Left           []leftOut
	Header, Unused string
}

type leftOut struct {
	Name   string
	Reason text.Message
}

func (p *pages) showControl(v *site.Visit, page controlPage) error {
	t, err := p.Tournaments.Latest(v.Context())
	if errors.Is(err, tournaments.ErrUnknown) {
		return v.Redirect(operatorPath + "/new")
	} else if err != nil {
		return err
	}
	if page.Board, err = p.boardOf(v, t, 0, !t.Closed); err != nil {
		return err
	}
	usable, err := p.usable(v)
	if err != nil {
		return err
	}
	for _, c := range usable {
		page.Cabinets = append(page.Cabinets, choice{c, slices.Contains(t.Cabinets, c.ID)})
	}
	if page.Earlier, err = p.earlier(v, t.ID); err != nil {
		return err
	}
	return p.control.Show(v, page)
}

func (p *pages) command(v *site.Visit) (err error) {
	e, do := eventOf(v), v.R.PostFormValue("do")
	e.Start, e.Draw, e.Close = do == "start", do == "draw", do == "close"
	switch do {
	case "names":
		return p.addNames(v)
	case "cabinets":
		e.Use, err = p.useOf(v)
	}
	if err == nil {
		err = p.Tournaments.Do(v.Context(), e)
	}
	if err == nil {
		return v.Done(operatorPath, "tournament.done")
	}
	var page controlPage
	if page.Problem, err = explain(v, err); err != nil {
		return err
	}
	return p.showControl(v, page)
}

func (p *pages) useOf(v *site.Visit) (*bracket.Use, error) {
	t, err := p.Tournaments.Latest(v.Context())
	if err != nil {
		return nil, notFoundIfUnknown(err)
	}
	chosen, err := p.chosen(v)
	if err != nil {
		return nil, err
	}
	if !t.TakesEntries() {
		t.Qualifier = contest.Mode{}
	}
	return &bracket.Use{Cabinets: idsOf(chosen)}, canHost(t.Format, chosen)
}

func (p *pages) addNames(v *site.Visit) error {
	list := namelist.Parse(v.R.PostFormValue("names"))
	report := &pasted{Header: strings.Join(list.Header, " · "), Unused: strings.Join(list.Unused, " · ")}
	// Once there is no room, the rest of a long list is not tried.
	var full error
	for _, name := range list.Names {
		e, err := eventOf(v), full
		if e.Enter = (&bracket.Enter{Name: name}); err == nil {
			err = checkName(name)
		}
		if err == nil {
			err = p.Tournaments.Do(v.Context(), e)
		}
		if err == nil {
			report.Added++
			continue
		} else if errors.Is(err, bracket.ErrFull) {
			full = err
		}
		reason, err := explain(v, err)
		if err != nil {
			return err
		}
		report.Left = append(report.Left, leftOut{name, reason})
	}
	if report.Added > 0 {
		v.Status = http.StatusOK
	}
	return p.showControl(v, controlPage{Pasted: report})
}

func checkName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > contest.MaxName {
		return invalid("tournament.refused.length", text.Number("most", contest.MaxName))
	}
	return nil
}

func (p *pages) export(v *site.Visit) error {
	t, err := p.Tournaments.Find(v.Context(), bracket.ID(v.R.PathValue("id")))
	if err != nil {
		return notFoundIfUnknown(err)
	}
	results, file := tournaments.ExportOf(t), v.R.PathValue("file")
	name := "tournament-" + t.Opened.Format("2006-01-02") + "-" + file
	if content, found := results.Files()[file]; found && path.Ext(file) == ".csv" {
		return v.Download(name, "text/csv; charset=utf-8", content)
	} else if found {
		return v.Download(name, "application/json", content)
	} else if file != archiveName {
		return site.NotFound()
	}
	v.W.Header().Set("Content-Type", "application/zip")
	v.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	err = results.WriteArchive(v.W, func(id wire.GameID) ([]byte, error) { return p.Intake.Replay(v.Context(), id) })
	if err != nil {
		p.House.Log.Warn("a tournament's archive was cut short", "error", err)
		panic(http.ErrAbortHandler) // so that the browser does not take a part for the whole
	}
	return nil
}

// Quoted is the name as a line that will be read back as one name.
func (l leftOut) Quoted() string {
	if strings.ContainsAny(l.Name, `,;"，；、`) {
		return `"` + strings.ReplaceAll(l.Name, `"`, `""`) + `"`
	}
	return l.Name
}
