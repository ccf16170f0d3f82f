package e2e

import (
	"database/sql"
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bitfall/arcade/hub/internal/view"
	"bitfall/arcade/internal/cabinettest"
	"bitfall/arcade/internal/link"
)

const connected = "connected to the hub"

func TestARunningCabinetJoinsLeavesAndOutlastsItsHub(t *testing.T) {
	h := startHub(t)
	if status, body := h.get("/healthz"); status != http.StatusOK {
		t.Fatal(status, body)
	}
	site := newCabinet(t, "By the door")
	cabinet := site.Launch()
	eventually(t, "the show", func() bool { return len(site.Events("screen")) > 0 })

	code := h.invite()
	pasted := strings.ToLower(code)
	if said := output(t, site.Command("join", " "+pasted[:20], pasted[20:]+"\n")); !strings.Contains(said, h.url("/")) {
		t.Errorf("join said %q", said)
	}
	awaitLog(t, cabinet, connected, 1)
	first, err := link.Load(site.DataDir())
	check(t, err)

	h.kill()
	awaitLog(t, cabinet, "out of reach", 1)
	whileDown := h.invite()
	h.start()
	awaitLog(t, cabinet, connected, 2)

	if said := output(t, site.Command("leave")); strings.Contains(said, "out of reach") {
		t.Errorf("leave said %q", said)
	}
	if said, err := site.Command("join", code).CombinedOutput(); err == nil || !strings.Contains(string(said), "used") {
		t.Errorf("a used code: %v, %s", err, said)
	}
	output(t, site.Command("join", whileDown))
	awaitLog(t, cabinet, connected, 3)
	if again, err := link.Load(site.DataDir()); err != nil || again.Key != first.Key {
		t.Errorf("it came back as another cabinet: %v", err)
	}
	if cabinet.Stop(syscall.SIGTERM) != 0 || h.Stop(syscall.SIGTERM) != 0 {
		t.Error("they did not both stop well")
	}
}

func TestACodeMayComeBeforeTheFirstStart(t *testing.T) {
	// The hub takes its usual port, which only a namespace is sure to have free.
	if !isolated(t) {
		return
	}
	h := newHub(t)
	code := h.invite()
	h.bus = ""
	h.start()
	site := newCabinet(t, "Early")
	output(t, site.Command("join", code))
	if said, _ := site.Command("doctor").Output(); !strings.Contains(string(said), "The hub at 127.0.0.1:7421 answers") {
		t.Errorf("doctor said:\n%s", said)
	}

	second := newHub(t)
	second.bus = ""
	if second.start(); second.bus != "127.0.0.1:7422" {
		t.Errorf("a second hub took %s", second.bus)
	}
	h.kill()
	if said, _ := site.Command("doctor").Output(); !strings.Contains(string(said), "The hub does not answer") {
		t.Errorf("doctor said:\n%s", said)
	}
	if said := output(t, site.Command("leave")); !strings.Contains(said, "remove it there too") {
		t.Errorf("leave said %q", said)
	}
}

func TestAHubThatCannotStartSaysWhy(t *testing.T) {
	running := startHub(t)
	for _, c := range []struct {
		hub    *hub
		flags  []string
		status int
		want   string
	}{
		{running, nil, 1, "another hub is using it"},
		{newHub(t), []string{"--listen", running.listen}, 1, "choose another address with --listen"},
		{newHub(t), []string{"--bus", running.bus}, 1, "choose another address with --bus"},
		{newHub(t), []string{"--listen", "localhost"}, 2, "is not HOST:PORT"},
		{newHub(t), []string{"--url", "scores.example.org"}, 2, "--url is a scheme and a host"},
		{newHub(t), []string{"invit"}, 2, "invite"},
	} {
		flags := append([]string{"--listen", "127.0.0.1:0", "--bus", "127.0.0.1:0"}, c.flags...)
		p := cabinettest.Start(t, c.hub.command(flags...))
		if status := p.ExitStatus(); status != c.status || !strings.Contains(p.Printed.String(), c.want) {
			t.Errorf("%v ended with %d: %s", c.flags, status, &p.Printed)
		}
	}
}

func TestARunningHubRebuildsItsDatabaseWhenThatIsNotItsStreams(t *testing.T) {
	h := startHub(t)
	site := h.joinedCabinet("Faithful")
	path := filepath.Join(h.dir, view.FileName)
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(5000)")
	check(t, err)
	_, err = db.Exec("UPDATE position SET stream = 'another'")
	check(t, errors.Join(err, db.Close()))
	awaitLog(t, h.Process, "/tv\n", 2)
	if said, _ := site.Command("doctor").Output(); !strings.Contains(string(said), "The hub at "+h.bus+" answers") {
		t.Errorf("doctor said:\n%s", said)
	}
}
