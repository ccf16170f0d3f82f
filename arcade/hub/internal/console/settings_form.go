package console

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"bitfall/arcade/internal/model"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/text"
	"bitfall/config"
	"bitfall/config/lenient"
)

// A control is how the form asks for a key.
type control string

const (
	numberControl control = "number"
	textControl   control = "text"
	selectControl control = "select"
	listControl   control = "list"
)

const (
	messageKey = "attract.message"
	// noMessage is a box to tick, since an empty field leaves its key as it is.
	noMessage = "no-message"
)

// A setting is a field of the form. Its Key is that of cabinet.toml, and an option's Value is TOML.
type setting struct {
	Key         string
	Label, Help text.ID
	Control     control
	Range       model.Range
	Options     []choice
	Value       string
}

type settingGroup struct {
	Title    text.ID
	Settings []setting
	// Open says that something in it has been filled in.
	Open bool
}

// settingsForm lists the common settings, filled in from a form.
func settingsForm(l *text.Language, modes []wire.Mode, form url.Values) []settingGroup {
	ranges := model.SettingRanges()
	number := func(key string, label text.ID, r model.Range) setting {
		return setting{Key: key, Label: label, Control: numberControl, Range: r}
	}
	options := func(key string, label text.ID, c control, among ...choice) setting {
		return setting{Key: key, Label: label, Control: c, Options: among}
	}
	on, off := l.Say("console.settings.on"), l.Say("console.settings.off")
	toggle := func(key string, label text.ID) setting {
		return options(key, label, selectControl, choice{Value: "true", Label: on}, choice{Value: "false", Label: off})
	}
	var menu, languages []choice
	for _, mode := range modes {
		menu = append(menu, choice{Value: lenient.Quote(mode.Name), Label: mode.TitleIn(l)})
	}
	for _, language := range (*text.Library)(nil).Choices() {
		languages = append(languages, choice{Value: lenient.Quote(language.Tag), Label: language.Name})
	}
	coinValue := number("coins.coin_value", "console.settings.coin_value", ranges.CoinValue)
	coinValue.Help = "console.settings.coin_value_help"
	groups := []settingGroup{
		{Title: "console.settings.price", Settings: []setting{
			toggle("coins.free_play", "console.settings.free_play"),
			number("coins.coins_per_credit", "console.settings.coins_per_credit", ranges.CoinsPerCredit),
			{Key: "coins.currency", Label: "console.settings.currency", Control: textControl},
			coinValue,
			toggle("coins.continue", "console.settings.continue"),
		}},
		{Title: "console.settings.sound", Settings: []setting{
			number("audio.volume", "console.settings.volume", ranges.Volume),
			number("audio.music_volume", "console.settings.music", ranges.Volume),
			options("attract.sound", "console.settings.attract_sound", selectControl, choice{Value: `"on"`, Label: on},
				choice{Value: `"occasional"`, Label: l.Say("console.settings.occasional")}, choice{Value: `"off"`, Label: off}),
		}},
		{Title: "console.settings.words", Settings: []setting{
			{Key: "cabinet.name", Label: "console.settings.name", Control: textControl},
			{Key: messageKey, Label: "console.settings.message", Control: textControl},
			options(noMessage, "", listControl, choice{Value: "yes", Label: l.Say("console.settings.no_message")}),
			options("cabinet.languages", "console.settings.languages", listControl, languages...),
		}},
		{Title: "console.settings.modes", Settings: []setting{
			options("cabinet.modes", "console.settings.modes_help", listControl, menu...),
		}},
	}
	for i := range groups {
		groups[i].fill(form)
	}
	return groups
}

func (g *settingGroup) fill(form url.Values) {
	for i := range g.Settings {
		s := &g.Settings[i]
		s.Value = strings.TrimSpace(form.Get(s.Key))
		for j := range s.Options {
			s.Options[j].Chosen = slices.Contains(form[s.Key], s.Options[j].Value)
		}
		g.Open = g.Open || s.Value != ""
	}
}

// literal is the setting's value in TOML, or "" to leave it. What was typed can never become a second key.
func (s setting) literal() string {
	var chosen []string
	for _, option := range s.Options {
		if option.Chosen {
			chosen = append(chosen, option.Value)
		}
	}
	number, err := strconv.Atoi(narrow(s.Value))
	switch {
	case s.Value == "" || s.Options != nil && chosen == nil:
		return ""
	case s.Control == listControl:
		return "[" + strings.Join(chosen, ", ") + "]"
	case s.Control == selectControl:
		return chosen[0]
	case s.Control == numberControl && err == nil:
		return strconv.Itoa(number)
	default:
		return lenient.Quote(s.Value)
	}
}

// tomlOf puts what was typed first, so that its lines keep their numbers.
func tomlOf(typed string, groups []settingGroup) string {
	lines, table := []string{strings.TrimRight(strings.ReplaceAll(typed, "\r\n", "\n"), " \t\n")}, ""
	for _, group := range groups {
		for _, s := range group.Settings {
			value := s.literal()
			if value == "" {
				continue
			} else if s.Key == noMessage {
				s.Key, value = messageKey, `""`
			}
			in, key, _ := strings.Cut(s.Key, ".")
			if in != table {
				lines, table = append(lines, "["+in+"]"), in
			}
			lines = append(lines, key+" = "+value)
		}
	}
	if lines[0] == "" {
		lines = lines[1:]
	}
	return strings.Join(lines, "\n")
}

// narrow turns the full-width digits of an East Asian keyboard into plain ones.
func narrow(typed string) string { return strings.TrimSpace(norm.NFKC.String(typed)) }

var builtInModes = sync.OnceValues(func() (modes []wire.Mode, err error) {
	c, err := config.Parse(nil, nil, "")
	if err != nil {
		return nil, err
	}
	for _, mode := range c.Settings.Modes {
		modes = append(modes, wire.Mode{Name: mode.Name, Title: mode.Title})
	}
	return modes, nil
})

// modesOnOffer lists each mode's name once: those on the cabinets' menus, then the other built-in ones.
func (c *Console) modesOnOffer(ctx context.Context) (modes []wire.Mode, err error) {
	offered, err := c.parts.Cabinets.Modes(ctx)
	if err != nil {
		return nil, err
	}
	builtIn, err := builtInModes()
	for _, mode := range slices.Concat(offered, builtIn) {
		if !slices.ContainsFunc(modes, func(m wire.Mode) bool { return m.Name == mode.Name }) {
			modes = append(modes, mode)
		}
	}
	return modes, err
}
