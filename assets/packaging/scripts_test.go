package packaging_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheCopyrightFileCoversEveryLinkedModule(t *testing.T) {
	wantEveryModule(t, output(t, "./copyright"), "bitfall")
	wantEveryModule(t, output(t, "./copyright", "./arcade/hub"), "bitfall/arcade/hub")
}

func wantEveryModule(t *testing.T, copyright, program string) {
	linked := output(t, "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", program)
	modules := captures(`(?m)^(\S+\.\S+)$`, linked)
	if len(modules) == 0 {
		t.Fatal("no module is linked")
	}
	for _, module := range append(modules, "The Go runtime") {
		if terms := between(copyright, "\n======== "+module+" ", "\n======== "); len(terms) < 200 {
			t.Errorf("%s has the terms %q", module, terms)
		}
	}
}

func TestTheChangelogIsInDebiansFormat(t *testing.T) {
	t.Setenv("VERSION", "v1.2.3")
	format := `^bitfall \(1\.2\.3\) unstable; urgency=medium\n\n(  [* ] .+\n)+\n` +
		` -- .+ <.+>  \w{3}, \d\d? \w{3} \d{4} [\d:]{8} [-+]\d{4}\n$`
	if changelog := output(t, "./changelog"); !regexp.MustCompile(format).MatchString(changelog) {
		t.Errorf("got:\n%s", changelog)
	}
}

func TestATubeIsTakenForGrantedOnlyIfThereIsNoOtherMonitor(t *testing.T) {
	for hdmi, want := range map[string]string{"connected": "unknown", "disconnected": "on"} {
		folder := t.TempDir()
		err := os.CopyFS(folder, fstest.MapFS{
			"card1-HDMI-A-1/status":    {Data: []byte(hdmi + "\n")},
			"card1-Composite-1/status": {Data: []byte("unknown\n")},
			"card1-Writeback-1/status": {Data: []byte("connected\n")},
		})
		if err != nil {
			t.Fatal(err)
		}
		output(t, "./force-composite", folder)
		got, err := os.ReadFile(filepath.Join(folder, "card1-Composite-1/status"))
		if err != nil || strings.TrimSpace(string(got)) != want {
			t.Errorf("with HDMI %s, the composite socket is %q (%v), want %q", hdmi, got, err, want)
		}
	}
}
