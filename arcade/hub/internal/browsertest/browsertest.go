// Package browsertest drives real Chromium for a test. Whatever a page does wrong fails the test: an error on the
// console, a breach of the content policy, an alert.
package browsertest

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience bounds every step. It is long, so that a busy machine fails no test.
const patience = 2 * time.Minute

// Size is that of a screen, in CSS pixels.
type Size struct{ Width, Height int64 }

// Phone is a screen held upright.
func Phone() Size { return Size{390, 844} }

// TV is a screen on the wall.
func TV() Size { return Size{1920, 1080} }

// Browser is one Chromium. It is costly, so open tabs in it rather than starting another.
type Browser struct {
	tb  testing.TB
	ctx context.Context
}

// Start starts the Chromium on PATH, until the test ends. It can look up no name but localhost, and takes any
// certificate.
func Start(tb testing.TB) *Browser {
	tb.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		tb.Fatalf("run .ci/setup test: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.IgnoreCertErrors, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	allocator, free := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator, chromedp.WithErrorf(func(string, ...any) {}))
	tb.Cleanup(func() {
		stop()
		free()
	})
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatalf("starting Chromium: %v", err)
	}
	return &Browser{tb, ctx}
}

// Tab is one visitor, with cookies of its own.
type Tab struct {
	tb  testing.TB
	ctx context.Context
}

// Open returns a new visitor, whose browser asks for English. It answers yes to confirm().
func (b *Browser) Open(size Size) *Tab {
	b.tb.Helper()
	ctx, stop := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	t := &Tab{b.tb, ctx}
	if err := chromedp.Do(ctx); err != nil {
		b.tb.Fatalf("opening a tab: %v", err)
	}
	var watching sync.WaitGroup
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	watching.Go(func() {
		for message, err := range messages {
			if err == nil && isFault(message) {
				b.tb.Errorf("the console of %s: %s", message.URL, message)
			}
		}
	})
	watching.Go(func() {
		for dialog, err := range dialogs {
			if err != nil {
				return
			}
			if dialog.Type != page.DialogTypeConfirm {
				b.tb.Errorf("the page opened a dialog: %q", dialog.Message)
			}
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}
	})
	b.tb.Cleanup(func() {
		stop()
		watching.Wait()
	})
	t.Resize(size)
	t.Prefer("en")
	return t
}

// isFault leaves out pages that are refused and hubs that are away, which tests bring about on purpose.
func isFault(m chromedp.ConsoleMessage) bool {
	if m.Source == "network" {
		return strings.Contains(m.URL, "/static/") && strings.Contains(m.Text, "status of")
	}
	return m.Type == chromedp.ConsoleError || m.IsException()
}

// Run does what the other methods do not.
func Run[T any](t *Tab, what string, action chromedp.Action[T]) T {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		t.tb.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval gives the value of some JavaScript, after waiting for it if it is a promise.
func Eval[T any](t *Tab, script string) T {
	t.tb.Helper()
	return Run(t, script, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Resize changes the screen.
func (t *Tab) Resize(size Size) {
	t.tb.Helper()
	Run(t, "resizing", chromedp.EmulateViewport(size.Width, size.Height))
}

// Prefer sets the browser's languages, as in Accept-Language.
func (t *Tab) Prefer(languages string) {
	t.tb.Helper()
	call(t, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: languages})
}

// ReduceMotion asks pages for less of it.
func (t *Tab) ReduceMotion() {
	t.tb.Helper()
	call(t, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
}

// SetCookie gives the visitor a cookie for the site at a URL.
func (t *Tab) SetCookie(url string, cookie *http.Cookie) {
	t.tb.Helper()
	call(t, network.SetCookie, network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: url, Path: "/"})
}

// Go loads a page.
func (t *Tab) Go(url string) {
	t.tb.Helper()
	Run(t, "loading "+url, chromedp.Navigate(url))
}

// URL is the page's address.
func (t *Tab) URL() string {
	t.tb.Helper()
	return Eval[string](t, "location.href")
}

// Click clicks on the first match of a CSS selector, once it can be seen.
func (t *Tab) Click(selector string) {
	t.tb.Helper()
	Run(t, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Follow is Click for a link or a button that loads a page, and waits for that page.
func (t *Tab) Follow(selector string) {
	t.tb.Helper()
	Eval[bool](t, "window.left = true")
	t.Click(selector)
	t.WaitFor(`!window.left && document.readyState === "complete"`)
}

// Type puts text in a field, in place of what it holds, as pasting does.
func (t *Tab) Type(selector, text string) {
	t.tb.Helper()
	t.WaitFor(find(selector))
	Eval[bool](t, fmt.Sprintf(`(field => { field.focus(); field.value = %s;
		for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, {bubbles: true}));
		return true; })(%s)`, quote(text), find(selector)))
}

// Press presses keys wherever the focus is. Package kb of chromedp names those such as Tab.
func (t *Tab) Press(keys string) {
	t.tb.Helper()
	Run(t, "pressing keys", chromedp.KeyEvent(keys))
}

// Text is the text in the first match of a selector, as written rather than as styled, with its spaces tidied.
func (t *Tab) Text(selector string) string {
	t.tb.Helper()
	return Eval[string](t, textOf(selector))
}

// WaitText waits until Text contains some text.
func (t *Tab) WaitText(selector, text string) {
	t.tb.Helper()
	t.WaitFor(textOf(selector) + ".includes(" + quote(text) + ")")
}

// WaitFor waits until some JavaScript is truthy, through any reloads.
func (t *Tab) WaitFor(condition string) {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	for {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
		if holds {
			return
		} else if ctx.Err() != nil {
			t.tb.Fatalf("gave up waiting for %s (%v); the page says: %s", condition, err, t.Text("body"))
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// Picture is a PNG of the whole page.
func (t *Tab) Picture() []byte {
	t.tb.Helper()
	Eval[bool](t, "document.fonts.ready.then(() => true)")
	return Run(t, "taking a picture", chromedp.FullScreenshot(100))
}

// Screenshot saves the Picture as name.png in the folder that BITFALL_SCREENSHOTS names, if it names one.
func (t *Tab) Screenshot(name string) {
	t.tb.Helper()
	folder := os.Getenv("BITFALL_SCREENSHOTS")
	if folder == "" {
		return
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.tb.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, name+".png"), t.Picture(), 0o644); err != nil {
		t.tb.Fatal(err)
	}
}
