package lenient

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// sketch draws a tree on one line, with keys folded.
func sketch(n *Node) string {
	var parts []string
	for _, item := range n.Items {
		if n.Kind == Table {
			parts = append(parts, Fold(item.Key)+"="+sketch(item))
		} else {
			parts = append(parts, sketch(item))
		}
	}
	switch n.Kind {
	case Table:
		return "{" + strings.Join(parts, " ") + "}"
	case List:
		return "[" + strings.Join(parts, " ") + "]"
	default:
		return "<" + n.Text + ">"
	}
}

func TestSlipsAreMended(t *testing.T) {
	for text, want := range map[string]string{
		`a = Joe's Bar`:                           `{a=<Joe's Bar>}`,
		`a = 'Joe's Bar'`:                         `{a=<Joe's Bar>}`,
		`a = ‘Joe’s Bar’ # it’s ours`:             `{a=<Joe’s Bar>}`,
		`a = “x” # or “y”`:                        `{a=<x>}`,
		`a = "x” # or "y"`:                        `{a=<x>}`,
		`a = „x“`:                                 `{a=<x>}`,
		`a = "the “best” game"`:                   `{a=<the “best” game>}`,
		`a = [“x”, 'y', z]`:                       `{a=[<x> <y> <z>]}`,
		`a = "AC\DC"`:                             `{a=<AC\DC>}`,
		`a = "themes\mine\"`:                      `{a=<themes\mine\>}`,
		`a = "caf\u00e9 \"x\""`:                   `{a=<café "x">}`,
		`a = "x # y ; z // w"`:                    `{a=<x # y ; z // w>}`,
		"; one\n// two\na = 1 ; three\nb = 2 //":  `{a=<1> b=<2>}`,
		"```toml\na = 1\n```":                     `{a=<1>}`,
		"a: 1":                                    `{a=<1>}`,
		"Free Play\u00a0=\u00a0True":              `{free_play=<True>}`,
		"a = [\n 1 # one\n 2\n , 3,\n]":           `{a=[<1> <2> <3>]}`,
		"a = {b = 1,\n c.d = [[2]]}":              `{a={b=<1> c={d=[[<2>]]}}}`,
		"[t]\na = 1\n[u]\n[ T ]\nb = 2":           `{t={a=<1> b=<2>} u={}}`,
		"[modes.débutant]":                        `{modes={débutant={}}}`,
		"a = \"\"\"\nx\n# y\"\"\"\"\nb = '''z'''": "{a=<x\n# y\"> b=<z>}",
		"a = 1\r\r\nb = 2\rc = 3\r\n\x1a":         `{a=<1> b=<2> c=<3>}`,
		"a = \"caf\xe9\"\nb = \"café\"":           `{a=<café> b=<café>}`,
		"a = 1\n\uFEFFb = 2":                      `{a=<1> b=<2>}`,
	} {
		if doc := Parse([]byte(text)); len(doc.Problems) > 0 {
			t.Errorf("%q: %v", text, doc.Problems)
		} else if got := sketch(doc.Root); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestADialectAllowsListsOfTablesAndBareColours(t *testing.T) {
	for text, want := range map[string]string{
		"[[a]]\nb = 1\n[[ A ]]\n[a.c]\nd = 2":  `{a=[{b=<1>} {c={d=<2>}}]}`,
		"a = #FF8800 # orange\nb = {c = #fff}": `{a=<#FF8800> b={c=<#fff>}}`,
		"a = [ #fff\n 1]":                      `{a=[<1>]}`,
		"a = # to do":                          "the value is missing",
		"a = [1]\n[[a]]":                       "it is already set on line 1",
		"[[a]":                                 "the table's name has only one closing bracket",
	} {
		doc := Dialect{TableLists: true, BareColors: true}.Parse([]byte(text))
		var got string
		if len(doc.Problems) > 0 {
			got = doc.Problems[0].Cause
		} else {
			got = sketch(doc.Root)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestUnclearTextIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"\na = \"x", 2, "closing quote"},
		{"a = “x", 1, "closing quote"},
		{"a = '''x\n\n", 1, "closing '''"},
		{"a = '''\n\n'''\nb =", 4, "value is missing"},
		{"a = [1, 2\n\n[t]\nb = 1", 1, "no closing ]"},
		{"a = {b = 1", 1, "no closing }"},
		{`a = ["x" "y"]`, 1, "comma"},
		{`a = "x", "y"`, 1, "comma follows"},
		{`a = "x" b = 2`, 1, "goes on with b = 2"},
		{"[t\na = 1", 1, "no closing bracket"},
		{"a = #fff", 1, "value is missing"},
		{"[[t]]", 1, "double brackets"},
		{"a = 1\nMy settings", 2, "no ="},
		{"= 1", 1, "a key should be here"},
		{"a-b = 1\nA_B = 1", 2, "already set on line 1, spelled a-b"},
		{"a = 1\n[a]", 2, "already set on line 1"},
		{"\na = \"\"\"\\q\"\"\"", 2, "not TOML"},
		{"a = 1\n\x00\x00\x00", 2, "zero byte"},
		{`{\rtf1\ansi a = 1}`, 0, "word processor"},
		{"a = " + strings.Repeat("[", 100_000), 1, "over 32 deep"},
		{"a = " + strings.Repeat("{b = ", 100_000), 1, "over 32 deep"},
		{strings.Repeat("a.", 100_000) + "a = 1", 1, "over 32 deep"},
		{"[" + strings.Repeat("a.", 20) + "a]\n" + strings.Repeat("a.", 20) + "a = 1", 2, "over 32 deep"},
		{"#" + strings.Repeat(" ", MaxSize), 0, "larger than 1 MB"},
	} {
		found := Parse([]byte(c.text)).Problems
		if len(found) != 1 || found[0].Line != c.line || !strings.Contains(found[0].Cause, c.cause) || found[0].Fix == "" {
			t.Errorf("%.40q: got %v, want %q on line %d", c.text, found, c.cause, c.line)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"35": "35", " 35.0 ": "35", "035": "35", "+35": "35", "３５": "35", "0x23": "35", "1_000": "1000", "3.5e1": "35",
		"1/60": "1/60", "4 / 256": "1/64", "½": "1/2", ".5": "1/2", "0,5": "1/2", "0,125": "1/8",
		"−2": "-2", "1e-999999999": "0",
		"1,000": errComma.Error(),
		"nan":   errNotFinite.Error(), "-inf": errNotFinite.Error(), "1/0": errNotFinite.Error(),
		"1e999999999": errNotFinite.Error(), "": errNotNumber.Error(), "80%": errNotNumber.Error(),
		"1/2/3": errNotNumber.Error(),
	} {
		var got string
		if number, err := (&Node{Text: text}).Number(); err != nil {
			got = err.Error()
		} else {
			got = number.RatString()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// FuzzAgreesWithStrictTOML checks that mending never changes the meaning of a good file.
func FuzzAgreesWithStrictTOML(f *testing.F) {
	f.Add("a = 1\n[b.'c d']\ne = [\"x\\\"#\", 'y\\', [1.5e3, true], {f = ''}] # z\n")
	f.Add("\"a.b\" = \"\"\"\\\n  x\"\"\"\"\"\nc = '''\n''y'''\nd = 0x1F\ne = 1979-05-27 07:32:00#c")
	f.Add("[[a]]\nb = 1\n[a.c]\nd = 2\n[[a]]\n[[a.e]]\nf = [ #fff\n1]")
	f.Fuzz(func(t *testing.T, text string) {
		Parse([]byte(text))
		doc := Dialect{TableLists: true, BareColors: true}.Parse([]byte(text))
		var strict map[string]any
		if toml.Unmarshal([]byte(text), &strict) != nil || strings.Contains(text, "\r") {
			return
		}
		for _, p := range doc.Problems {
			if !strings.Contains(p.Cause, "spelled") && !strings.Contains(p.Cause, "deep") {
				t.Fatalf("good TOML is refused: %v", p)
			}
		}
		if len(doc.Problems) == 0 {
			if difference := differs(doc.Root, strict); difference != "" {
				t.Fatal(difference)
			}
		}
	})
}

func differs(n *Node, strict any) string {
	if n == nil {
		return fmt.Sprintf("%v is missing", strict)
	}
	same := n.Kind == Scalar
	switch want := strict.(type) {
	case map[string]any:
		for key, member := range want {
			if difference := differs(n.Get(key), member); difference != "" {
				return difference
			}
		}
		same = n.Kind == Table // it may have more members, as tables under two spellings merge
	case []any:
		same = n.Kind == List && len(n.Items) == len(want)
		for i := 0; same && i < len(want); i++ {
			same = differs(n.Items[i], want[i]) == ""
		}
	case string:
		same = same && n.Text == want && !n.Bare
	case bool:
		got, ok := n.Bool()
		same = ok && got == want
	case int64:
		got, err := n.Number()
		same = len(n.Text) > maxNumberLength || err == nil && got.Cmp(big.NewRat(want, 1)) == 0
	case float64:
		if got, err := n.Number(); err == nil {
			rough, _ := got.Float64()
			same = rough == want
		} else {
			same = math.IsNaN(want) || math.IsInf(want, 0) || len(n.Text) > maxNumberLength
		}
	}
	if same {
		return ""
	}
	return fmt.Sprintf("%s is %s, want %v", n.Path, sketch(n), strict)
}
