package operator

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"bitfall/arcade/internal/controls"
	"bitfall/arcade/internal/link/status"
	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// Venue joins the cabinet to a hub. No method may block: each shows its progress in the Status.
type Venue interface {
	Status() *status.Status
	Search()
	Join(hub status.Hub, cabinet string)
	Cancel()
	Leave()
}

// venue is the pages that join and leave a venue. Nothing is sent until the operator asks to join.
type venue struct {
	Venue
	settings settings.Source
}

func (v venue) link() menu.Entry {
	return menu.Link("joining.title", "joining.help", v.page).Showing(standing(v.Status().State))
}

func standing(state status.State) text.Message {
	return text.New([...]text.ID{
		status.Lone: "joining.lone", status.Joining: "joining.joining", status.Connected: "joining.connected",
		status.Away: "joining.away", status.Removed: "joining.removed",
	}[state])
}

// watching is a page that is made again whenever the Status changes.
func (v venue) watching(
	title text.ID, entries func(*status.Status) []menu.Entry, say func(*status.Status) text.Message,
) *menu.Page {
	var shown *status.Status
	return &menu.Page{
		Title: text.New(title),
		Work:  func() bool { return v.Status() != shown },
		Entries: func() []menu.Entry {
			shown = v.Status()
			return entries(shown)
		},
		Decorate: func(l *text.Language, m *model.Menu) { m.Text = l.Render(say(shown)) },
	}
}

func (v venue) page() *menu.Page { return v.watching("joining.title", v.entries, venueAdvice) }

func (v venue) entries(s *status.Status) []menu.Entry {
	state := menu.Fact("joining.state", standing(s.State))
	hub := menu.Fact("joining.hub", text.Verbatim(host(s.Hub)))
	join := menu.Link("joining.join", "joining.join_help", v.searchPage)
	leave := menu.Link("joining.leave", "joining.leave_help", func() *menu.Page {
		page := menu.Question(text.New("joining.ask_leave"), nil)
		page.Entries = func() []menu.Entry {
			return []menu.Entry{menu.Action("menu.yes", "joining.leave_help", func() menu.Outcome {
				v.Leave()
				return menu.Outcome{Back: true}
			})}
		}
		return page
	})
	switch s.State {
	case status.Joining:
		if s.Code != "" {
			state.Help = text.New("joining.approve")
		}
		return []menu.Entry{state, hub, menu.Action("joining.cancel", "", func() menu.Outcome {
			v.Cancel()
			return menu.Outcome{}
		})}
	case status.Connected:
		return []menu.Entry{state, hub, leave}
	case status.Away:
		state.Help = text.New("joining.away_advice")
		return []menu.Entry{state, hub, leave}
	case status.Removed:
		return []menu.Entry{join, state, leave}
	case status.Lone:
	}
	return []menu.Entry{join}
}

// host leaves out the usual port.
func host(hub status.Hub) string {
	return strings.TrimSuffix(hub.Address, ":"+strconv.Itoa(status.UsualPort))
}

func venueAdvice(s *status.Status) text.Message {
	if s.Trouble != status.NoTrouble {
		return text.New([...]text.ID{
			status.Unreachable: "joining.unreachable", status.Declined: "joining.declined",
			status.Unanswered: "joining.unanswered", status.Crowded: "joining.crowded",
			status.NotSaved: "joining.not_saved", status.Unreadable: "joining.unreadable",
		}[s.Trouble])
	}
	switch s.State {
	case status.Joining:
		if s.Code == "" {
			return text.New("joining.calling")
		}
		return text.New("joining.code", text.Word("code", s.Code.Spaced()))
	case status.Connected:
		return text.New("joining.pages", text.Word("address", s.Pages))
	case status.Away:
		return text.Message{}
	case status.Removed:
		return text.New("joining.removed_advice")
	case status.Lone:
	}
	return text.New("joining.lone_advice")
}

func (v venue) searchPage() *menu.Page {
	v.Search()
	return v.watching("joining.join", v.hubEntries, func(s *status.Status) text.Message {
		switch {
		case s.Searching:
			return text.New("joining.searching")
		case len(s.Found) > 0:
			return text.New("joining.choose")
		case s.Own == [4]byte{}:
			return text.New("joining.no_network")
		}
		return text.New("joining.none_found")
	})
}

// hubEntries offers nothing during a search, so that a hub never appears under a cursor that was meant for another row.
func (v venue) hubEntries(s *status.Status) (entries []menu.Entry) {
	if s.Searching {
		return nil
	}
	for _, hub := range s.Found {
		entries = append(entries, menu.Entry{
			Key: hub.Address, Label: text.Verbatim(strings.ToUpper(cmp.Or(hub.Name, host(hub)))),
			Value: text.Verbatim(host(hub)), Run: func() menu.Outcome { return v.join(hub, 0) },
		})
	}
	return append(entries,
		menu.Link("joining.enter", "joining.enter_help", func() *menu.Page { return v.addressPage(s.Own) }),
		menu.Action("joining.again", "", func() menu.Outcome {
			v.Search()
			return menu.Outcome{}
		}))
}

// join leads back to the first page, past so many others.
func (v venue) join(hub status.Hub, depth int) menu.Outcome {
	v.Join(hub, v.settings().Cabinet.Name)
	return menu.Outcome{Back: true, Further: depth}
}

// addressPage begins from the cabinet's own address, which mostly differs from the hub's only in its last number.
func (v venue) addressPage(ip [4]byte) *menu.Page {
	if ip == [4]byte{} {
		ip = [4]byte{127, 0, 0, 1}
	}
	port := status.UsualPort
	address := func() string { return fmt.Sprintf("%d.%d.%d.%d:%d", ip[0], ip[1], ip[2], ip[3], port) }
	return &menu.Page{
		Title: text.New("joining.enter"), Cursor: len(ip) - 1,
		Decorate: func(_ *text.Language, m *model.Menu) { m.Text = address() },
		Entries: func() (entries []menu.Entry) {
			for i := range ip {
				entries = append(entries, menu.Entry{
					Key: strconv.Itoa(i + 1), Label: text.New("joining.part", text.Digits("number", i+1)),
					Value: text.Verbatim(strconv.Itoa(int(ip[i]))), Adjust: func(step int) { ip[i] += byte(step) },
				})
			}
			return append(entries,
				menu.Entry{
					Label: text.New("joining.port"), Value: text.Verbatim(strconv.Itoa(port)),
					Adjust: func(step int) { port = 1 + controls.Wrap(port-1+step, 1<<16-1) },
				},
				menu.Action("joining.connect", "", func() menu.Outcome { return v.join(status.Hub{Address: address()}, 1) }))
		},
	}
}
