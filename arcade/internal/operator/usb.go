package operator

import (
	"path"
	"strings"
	"time"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/operator/menu"
	"bitfall/arcade/internal/settings"
	"bitfall/arcade/text"
)

// Stick does jobs on a USB stick, one at a time. No method may block.
type Stick interface {
	Save(cabinet string, now time.Time)
	List()
	Restore(backup string, settingsOnly bool)
	State() model.StickState
}

// usb is the pages that back up and restore.
type usb struct {
	stick    Stick
	settings settings.Source
	now      func() time.Time
}

func (u usb) page() *menu.Page {
	return u.watching("usb.title", func(model.StickState) []menu.Entry {
		return []menu.Entry{
			menu.Link("usb.save", "usb.save_help", func() *menu.Page {
				u.stick.Save(u.settings().Cabinet.Name, u.now())
				return u.reportPage("usb.save", nil)
			}),
			menu.Link("usb.restore", "usb.restore_help", func() *menu.Page { return u.backupsPage("usb.restore", false) }),
			menu.Link("usb.settings", "usb.settings_help", func() *menu.Page { return u.backupsPage("usb.settings", true) }),
		}
	})
}

// watching is a page that offers nothing while a job is under way. entries may be nil.
func (u usb) watching(title text.ID, entries func(model.StickState) []menu.Entry) *menu.Page {
	var shown model.StickState
	return &menu.Page{
		Title: text.New(title),
		Work:  func() bool { return u.stick.State().Busy != shown.Busy },
		Entries: func() []menu.Entry {
			shown = u.stick.State()
			if shown.Busy || entries == nil {
				return nil
			}
			return entries(shown)
		},
		Decorate: func(l *text.Language, m *model.Menu) {
			if shown.Busy {
				m.Text = l.Say("usb.working")
			}
		},
	}
}

// reportPage also says how the job ended.
func (u usb) reportPage(title text.ID, entries func(model.StickState) []menu.Entry) *menu.Page {
	page := u.watching(title, entries)
	sayBusy := page.Decorate
	page.Decorate = func(l *text.Language, m *model.Menu) {
		m.Text = l.Render(u.stick.State().Report)
		sayBusy(l, m)
	}
	return page
}

func (u usb) backupsPage(title text.ID, settingsOnly bool) *menu.Page {
	u.stick.List()
	return u.reportPage(title, func(state model.StickState) (entries []menu.Entry) {
		for _, file := range state.Backups {
			name := strings.TrimSuffix(file, path.Ext(file))
			question := text.New("usb.ask_restore", text.Word("file", name))
			if settingsOnly {
				question = text.New("usb.ask_settings", text.Word("file", name))
			}
			entries = append(entries, menu.Entry{Key: name, Label: text.Verbatim(name), Run: menu.Opens(func() *menu.Page {
				return restoreQuestion(question, func() { u.stick.Restore(file, settingsOnly) })
			})})
		}
		return entries
	})
}

// restoreQuestion leads back to the list, which shows how the restore goes.
func restoreQuestion(question text.Message, restore func()) *menu.Page {
	page := menu.Question(question, nil)
	page.Entries = func() []menu.Entry {
		return []menu.Entry{menu.Action("menu.yes", "usb.yes_help", func() menu.Outcome {
			restore()
			return menu.Outcome{Back: true}
		})}
	}
	return page
}
