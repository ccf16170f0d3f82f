package desk

import (
	"errors"
	"net/http"
	"strconv"
	"strings"

	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

var errPasswordsDiffer = errors.New("the two passwords differ")

type loginForm struct {
	Next       string
	NoPassword bool
	Problem    text.Message
}

type setupForm struct {
	Code     string
	Shortest int
	Problem  text.Message
}

func (d *Desk) showLogin(v *site.Visit) error { return d.showLoginWith(v, text.Message{}) }

func (d *Desk) showLoginWith(v *site.Visit, problem text.Message) error {
	set, err := d.guard.HasPassword(v.Context())
	if err != nil {
		return err
	}
	return d.login.Show(v, loginForm{Next: nextPage(v), NoPassword: !set, Problem: problem})
}

// nextPage is one of the operator's own, so that no link can send a login on to another site.
func nextPage(v *site.Visit) string {
	next := v.R.FormValue("next")
	if !strings.HasPrefix(next, Home+"/") || strings.Contains(next, "..") || strings.Contains(next, `\`) {
		return Home
	}
	return next
}

func (d *Desk) logIn(v *site.Visit) error {
	err := d.guard.LogIn(v.W, v.R, v.R.PostFormValue("password"))
	if err == nil {
		return v.Redirect(nextPage(v))
	}
	problem, err := explain(v, err)
	if err != nil {
		return err
	}
	return d.showLoginWith(v, problem)
}

func (d *Desk) showSetup(v *site.Visit) error {
	code := v.R.FormValue("code")
	if err := d.guard.CheckLink(v.Context(), code); err != nil {
		_, err = explain(v, err)
		return err
	}
	return d.setup.Show(v, setupForm{Code: code, Shortest: guard.ShortestPassword})
}

func (d *Desk) setUp(v *site.Visit) error {
	code := v.R.FormValue("code")
	chosen, err := chosenPassword(v)
	if err == nil {
		err = d.guard.SetPassword(v.W, v.R, code, chosen)
	}
	if err == nil {
		return v.Done(Home, "desk.password.set")
	}
	problem, err := explain(v, err)
	if err != nil {
		return err
	}
	return d.setup.Show(v, setupForm{Code: code, Shortest: guard.ShortestPassword, Problem: problem})
}

func chosenPassword(v *site.Visit) (string, error) {
	chosen := v.R.PostFormValue("password")
	if strings.TrimSpace(chosen) != strings.TrimSpace(v.R.PostFormValue("again")) {
		return "", errPasswordsDiffer
	}
	return chosen, nil
}

// explain words a mistake that the form can put right, and sets the status. Any other error it returns.
func explain(v *site.Visit, err error) (text.Message, error) {
	v.Status = http.StatusUnprocessableEntity
	if tries, ok := errors.AsType[*guard.TooManyTries](err); ok {
		wait := int(tries.Wait.Seconds())
		v.Status = http.StatusTooManyRequests
		v.W.Header().Set("Retry-After", strconv.Itoa(wait))
		return text.New("web.error.too_often", text.Count(wait)), nil
	}
	switch {
	case errors.Is(err, guard.ErrWrongPassword), errors.Is(err, guard.ErrNoPassword):
		v.Status = http.StatusForbidden
		return text.New("desk.login.wrong"), nil
	case errors.Is(err, errPasswordsDiffer):
		return text.New("desk.password.differ"), nil
	case errors.Is(err, guard.ErrPasswordLength):
		return text.New("desk.password.length",
			text.Number("least", guard.ShortestPassword), text.Number("most", guard.LongestPassword)), nil
	case errors.Is(err, guard.ErrTokenName):
		return text.New("desk.tokens.bad_name", text.Number("most", guard.LongestTokenName)), nil
	case errors.Is(err, guard.ErrTooManyTokens):
		return text.New("desk.tokens.too_many", text.Number("most", guard.MostTokens)), nil
	case errors.Is(err, guard.ErrLinkSpent):
		return text.Message{}, site.Refuse(http.StatusForbidden, "desk.password.link_spent")
	default:
		return text.Message{}, err
	}
}
