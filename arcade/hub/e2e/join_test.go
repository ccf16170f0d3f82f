package e2e

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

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
