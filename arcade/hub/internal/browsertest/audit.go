package browsertest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

// A Node is something that a screen reader meets.
type Node struct{ Role, Name string }

// Tree is the page as a screen reader has it.
func (t *Tab) Tree() (nodes []Node) {
	t.tb.Helper()
	for _, node := range call(t, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes {
		if !node.Ignored {
			nodes = append(nodes, Node{stringOf(node.Role), stringOf(node.Name)})
		}
	}
	return nodes
}

func stringOf(value *accessibility.Value) (s string) {
	if value != nil {
		_ = json.Unmarshal(value.Value, &s) // any other kind of value is no name
	}
	return strings.TrimSpace(s)
}

const faultsScript = `[
	!document.documentElement.lang && "the page has no language",
	document.querySelectorAll("h1").length !== 1 && "the page has not exactly one h1",
	document.documentElement.scrollWidth > innerWidth && "the page is wider than the screen",
	...[...document.querySelectorAll("[id]")].map(e => document.getElementById(e.id) !== e && "two are #" + e.id),
	...[...document.images].map(e => e.complete && !e.naturalWidth && "no picture at " + e.src),
	...(document.body.textContent.match(/\b[a-z]+(\.[a-z]+)*\.[a-z]+_[a-z_]+\b|\{[a-z_]+\}/g) ?? [])
		.map(words => "a message is not worded: " + words),
].filter(Boolean)`

// Audit fails the test if a control or a picture has no name, the page scrolls sideways, a message's ID or
// placeholder shows, or the like.
func (t *Tab) Audit() {
	t.tb.Helper()
	needNames := strings.Fields("link button textbox searchbox combobox listbox checkbox radio slider spinbutton " +
		"image heading DisclosureTriangle")
	faults := Eval[[]string](t, faultsScript)
	for _, node := range t.Tree() {
		if node.Name == "" && slices.Contains(needNames, node.Role) {
			faults = append(faults, "a "+node.Role+" has no name")
		}
	}
	for _, fault := range faults {
		t.tb.Errorf("%s: %s", t.URL(), fault)
	}
}

func call[P, R any](t *Tab, command cdp.Command[P, R], params P) R {
	t.tb.Helper()
	return Run(t, command.Method, func(ctx context.Context, _ *chromedp.Target) (R, error) {
		return chromedp.Call(ctx, command, params)
	})
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // a string cannot fail
	return string(quoted)
}

func find(selector string) string { return "document.querySelector(" + quote(selector) + ")" }

func textOf(selector string) string {
	return "(" + find(selector) + `?.textContent ?? "").replace(/[ \n\t]+/g, " ").trim()`
}
