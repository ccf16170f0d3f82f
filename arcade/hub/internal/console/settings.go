package console

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/dispatch"
	"bitfall/arcade/hub/internal/site"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
	"bitfall/config/lenient"
)

const settingsPath = desk.Home + "/settings"

type settingsPage struct {
	// Nonce makes a form that is submitted twice one sending.
	Nonce    string
	All      bool
	Cabinets []recipient
	Groups   []settingGroup
	TOML     string
	Problem  text.Message
	History  []sending
}

type recipient struct {
	Cabinet *cabinet
	Chosen  bool
}

type sending struct {
	dispatch.Sending
	Outcomes []outcome
	// More counts the outcomes that are left out.
	More    int
	Waiting bool
}

type outcome struct {
	Cabinet  *cabinet
	State    text.ID
	Tone     string
	Problems []string
}

func (c *Console) addSettings() {
	page := newPage[settingsPage](c, "settings")
	c.parts.Desk.AddPage(settingsPath, "console.settings.title")
	c.parts.Desk.Get(settingsPath, func(v *site.Visit) error {
		p, err := c.settingsPage(v)
		if err != nil {
			return err
		}
		return page.Show(v, p)
	})
	c.parts.Desk.Post(settingsPath, func(v *site.Visit) error {
		p, err := c.settingsPage(v)
		if err == nil {
			p.Problem, err = c.send(v, p)
		}
		if err != nil {
			return err
		} else if p.Problem.IsZero() {
			return v.Done(settingsPath+"#sent", "console.settings.done")
		}
		v.Status = http.StatusUnprocessableEntity
		return page.Show(v, p)
	})
	c.parts.Desk.Post(settingsPath+"/withdraw", func(v *site.Visit) error {
		id := v.R.PostFormValue("sending")
		if id == "" || len(id) > wire.MaxSendingID {
			return badForm()
		} else if err := c.parts.Dispatch.Withdraw(v.Context(), wire.SendingID(id)); err != nil {
			return err
		}
		return v.Redirect(settingsPath + "#sent")
	})
}

// settingsPage fills the form in from a POST. A link may choose only the cabinet, and so can suggest no settings.
func (c *Console) settingsPage(v *site.Visit) (settingsPage, error) {
	form := v.R.PostForm
	p := settingsPage{Nonce: rand.Text(), All: form.Has("all"), TOML: form.Get("toml")}
	all, err := c.fleet(v.Context())
	if err != nil {
		return p, err
	}
	members, chosen := slices.DeleteFunc(all.members(), func(one *cabinet) bool { return one.Simulated }), form["cabinet"]
	if form == nil {
		chosen = v.R.URL.Query()["cabinet"]
	}
	for _, one := range members {
		alone := form == nil && len(members) == 1
		p.Cabinets = append(p.Cabinets, recipient{one, alone || slices.Contains(chosen, string(one.ID))})
	}
	modes, err := c.modesOnOffer(v.Context())
	if err != nil {
		return p, err
	}
	p.Groups = settingsForm(v.Language, modes, form)
	history, err := c.parts.Dispatch.History(v.Context())
	find := all.lookUp()
	for _, sent := range history {
		p.History = append(p.History, sendingOf(sent, find))
	}
	return p, err
}

// send returns what is wrong with the form, if anything. Whether a value will do is for each cabinet to say.
func (c *Console) send(v *site.Visit, p settingsPage) (text.Message, error) {
	var to []wire.CabinetID
	for _, r := range p.Cabinets {
		if r.Chosen || p.All {
			to = append(to, r.Cabinet.ID)
		}
	}
	toml := tomlOf(p.TOML, p.Groups)
	tooLong := text.New("console.settings.too_long", text.Number("limit", wire.MaxSettings>>10))
	if len(toml) > wire.MaxSettings {
		return tooLong, nil
	}
	switch doc := lenient.Parse([]byte(toml)); {
	case len(to) == 0:
		return text.New("console.settings.no_cabinet"), nil
	case len(doc.Problems) > 0:
		first := doc.Problems[0]
		detail := fmt.Sprintf("%s: %s; %s", lenient.Excerpt(doc.Line(first.Line), 80), first.Cause, first.Fix)
		return text.New("console.settings.bad_toml", text.Digits("line", first.Line), text.Word("detail", detail)), nil
	case len(doc.Root.Members()) == 0:
		return text.New("console.settings.nothing"), nil
	}
	id := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", v.R.PostFormValue("nonce"), toml, to))
	err := c.parts.Dispatch.Send(v.Context(), wire.SendingID(fmt.Sprintf("%x", id[:16])), toml, to)
	if errors.Is(err, dispatch.ErrTooManyWait) {
		return text.New("console.settings.too_many", text.Number("most", dispatch.MostWaiting)), nil
	}
	return text.Message{}, err
}

// sendingOf puts refusals first, and then what still waits.
func sendingOf(sent dispatch.Sending, find func(wire.CabinetID) *cabinet) sending {
	order := []dispatch.State{dispatch.Refused, dispatch.Waiting, dispatch.Accepted, dispatch.Withdrawn}
	slices.SortStableFunc(sent.Deliveries, func(a, b dispatch.Delivery) int {
		return slices.Index(order, a.State) - slices.Index(order, b.State)
	})
	s := sending{Sending: sent, More: max(len(sent.Deliveries)-pageLength, 0)}
	for _, d := range sent.Deliveries {
		o := outcome{Cabinet: find(d.Cabinet), Problems: d.Problems}
		switch d.State {
		case dispatch.Accepted:
			o.State, o.Tone = "console.settings.accepted", "good"
		case dispatch.Refused:
			o.State, o.Tone = "console.settings.refused", "danger"
		case dispatch.Withdrawn:
			o.State, o.Tone = "console.settings.withdrawn", "muted"
		case dispatch.Waiting:
			if o.State, o.Tone, s.Waiting = "console.settings.away", "warning", true; o.Cabinet.Online {
				o.State = "console.settings.in_use"
			}
		}
		s.Outcomes = append(s.Outcomes, o)
	}
	s.Outcomes = s.Outcomes[:len(s.Outcomes)-s.More]
	return s
}
