package desk

import (
	"net/http"

	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/text"
)

type accessPage struct {
	Tokens []guard.Token
	// NewToken is shown this once.
	NewToken              string
	Shortest, LongestName int
	Problem               text.Message
}

func (d *Desk) showAccess(v *site.Visit, page accessPage) (err error) {
	page.Shortest, page.LongestName = guard.ShortestPassword, guard.LongestTokenName
	if page.Tokens, err = d.guard.Tokens(v.Context()); err != nil {
		return err
	}
	return d.access.Show(v, page)
}

func (d *Desk) changeAccess(v *site.Visit) (err error) {
	var page accessPage
	switch v.R.PostFormValue("do") {
	case "log-out":
		if err = d.guard.LogOut(v.W, v.R); err == nil {
			return v.Done(guard.LoginPath, "desk.login.out")
		}
	case "password":
		if err = d.changePassword(v); err == nil {
			return v.Done(accessPath, "desk.password.changed")
		}
	case "token":
		page.NewToken, err = d.guard.NewToken(v.Context(), v.R.PostFormValue("name"))
	case "revoke":
		if err = d.guard.Revoke(v.Context(), guard.Digest(v.R.PostFormValue("token"))); err == nil {
			return v.Done(accessPath, "desk.tokens.revoked")
		}
	default:
		return site.Refuse(http.StatusBadRequest, "web.error.bad_form")
	}
	if err != nil {
		if page.Problem, err = explain(v, err); err != nil {
			return err
		}
	}
	return d.showAccess(v, page)
}

func (d *Desk) changePassword(v *site.Visit) error {
	chosen, err := chosenPassword(v)
	if err != nil {
		return err
	}
	return d.guard.ChangePassword(v.W, v.R, v.R.PostFormValue("old"), chosen)
}
