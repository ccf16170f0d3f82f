package themes

import (
	"slices"
	"strings"

	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/config/lenient"
)

// settingsReader reads theme.toml. A wrong key or value is a fault, and the rest still applies.
type settingsReader struct {
	file   string
	faults *faultList
}

func (r settingsReader) refuse(line int, reason text.Message) {
	if line > 0 {
		reason = text.New("theme.settings.on_line", text.Digits("line", line), text.Phrase("reason", reason))
	}
	r.faults.add(r.file, reason)
}

// parse returns nil if the file cannot be understood.
func (r settingsReader) parse(source []byte) *lenient.Node {
	doc := lenient.Dialect{TableLists: true, BareColors: true}.Parse(source)
	for _, p := range doc.Problems {
		if doc.Root == nil {
			r.refuse(p.Line, text.New("theme.settings.ignored", text.Word("detail", p.Cause+"; "+p.Fix)))
		} else {
			r.refuse(p.Line, text.New("theme.settings.set_twice", text.Word("key", p.Key)))
		}
	}
	return doc.Root
}

// word gives all spellings of a name one form: "Player 1" becomes player1.
func word(spelled string) string { return strings.ReplaceAll(lenient.Fold(spelled), "_", "") }

// base returns the built-in theme that the settings start from.
func (r settingsReader) base(root *lenient.Node) *Theme {
	if name := root.Get("base"); name != nil {
		if t, err := loadBuiltIn(word(name.Text)); err == nil {
			return t
		}
		r.refuse(name.Line, unknownTheme(name.Text))
	}
	return openBuiltIn(defaultName)
}

func (r settingsReader) apply(t *Theme, root *lenient.Node) {
	c, p := &t.Colors, &t.Pieces
	for _, n := range root.Members() {
		switch lenient.Fold(n.Key) {
		case "base":
		case "style":
			t.Style = choose(r, n, t.Style, "glossy", "pixel", "flat")
		case "colors", "colours":
			r.setColors(r.members(n), "text muted accent highlight danger good panel well grid player1 player2",
				&c.Text, &c.Muted, &c.Accent, &c.Highlight, &c.Danger, &c.Good, &c.Panel, &c.Well, &c.Grid,
				&c.Players[0], &c.Players[1])
		case "pieces":
			r.setColors(r.members(n), "i j l o s t z garbage", &p[0], &p[1], &p[2], &p[3], &p[4], &p[5], &p[6], &p[7])
		case "backgrounds":
			r.setBackgrounds(t, n.Elements())
		default:
			r.refuseKey(n, "base style colors pieces backgrounds")
		}
	}
}

func (r settingsReader) refuseKey(n *lenient.Node, known string) {
	r.refuse(n.Line, text.New("theme.settings.unknown_key",
		text.Word("key", n.Path), text.Word("choices", strings.ReplaceAll(known, " ", ", "))))
}

func (r settingsReader) members(table *lenient.Node) []*lenient.Node {
	if table.Kind != lenient.Table {
		r.refuse(table.Line, text.New("theme.settings.not_a_table", text.Word("key", table.Path)))
	}
	return table.Members()
}

// choose returns the index of a name or, with a fault, the present choice.
func choose[Choice ~uint8](r settingsReader, n *lenient.Node, present Choice, names ...string) Choice {
	if i := slices.Index(names, word(n.Text)); i >= 0 {
		return Choice(i)
	}
	r.refuse(n.Line, text.New("theme.settings.unknown_choice", text.Word("key", n.Path),
		text.Word("value", lenient.Excerpt(n.Text, 40)), text.Word("choices", strings.Join(names, ", "))))
	return present
}

// setColors stores each entry in the target that stands at its place in the list of names.
func (r settingsReader) setColors(entries []*lenient.Node, names string, targets ...*paint.Color) {
	for _, n := range entries {
		i := slices.Index(strings.Fields(names), word(n.Key))
		colour, err := paint.ParseColor(n.Text)
		switch {
		case i < 0:
			r.refuseKey(n, names)
		case err != nil:
			r.refuse(n.Line, text.New("theme.settings.not_a_color",
				text.Word("key", n.Path), text.Word("value", lenient.Excerpt(n.Text, 40))))
		default:
			*targets[i] = colour
		}
	}
}

// setBackgrounds replaces the list. What an entry leaves out comes from the one that it replaces.
func (r settingsReader) setBackgrounds(t *Theme, entries []*lenient.Node) {
	var backgrounds []Background
	for i, entry := range entries {
		var sky art.Sky
		if len(t.Backgrounds) > 0 {
			sky = t.Backgrounds[i%len(t.Backgrounds)].Sky
		}
		var colours []*lenient.Node
		for _, n := range r.members(entry) {
			if word(n.Key) == "land" {
				sky.Land = choose(r, n, sky.Land, "city", "drift", "tunnel", "terraces")
			} else {
				colours = append(colours, n)
			}
		}
		// land has been taken out, and is listed only for the warning about an unknown key.
		r.setColors(colours, "high low sun stone land", &sky.High, &sky.Low, &sky.Sun, &sky.Stone)
		backgrounds = append(backgrounds, Background{Sky: sky})
	}
	if len(backgrounds) > 0 {
		t.Backgrounds = backgrounds
	}
}
