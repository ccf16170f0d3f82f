package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/internal/cabinettest"
)

// Each program is built when a test first needs it. The go command links it again only if it has changed.
var (
	hubProgram     = sync.OnceValues(func() (string, error) { return build("bitfall-hub", "bitfall/arcade/hub") })
	cabinetProgram = sync.OnceValues(func() (string, error) { return build("bitfall", "bitfall") })
)

func build(name, pkg string) (string, error) {
	path, err := filepath.Abs(filepath.Join("../../../build/e2e", name))
	if err != nil {
		return "", err
	}
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	// go test reruns a cached test only for files that it is seen to use.
	for _, sources := range []string{"../internal/cli", "../../cli", "../../.."} {
		if _, err := os.ReadDir(sources); err != nil {
			return "", err
		}
	}
	return path, nil
}

func check(tb testing.TB, err error) {
	tb.Helper()
	cabinettest.Check(tb, err)
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	cabinettest.Eventually(tb, what, done)
}

// output runs a command that must succeed, and returns its standard output.
func output(tb testing.TB, cmd *exec.Cmd) string {
	tb.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return string(text)
}

// hub is a data folder, and the process that last ran on it.
type hub struct {
	testing.TB
	*cabinettest.Process
	dir string
	// listen and bus stay the same from the first start on. An empty bus is left to the hub.
	listen, bus string
	flags       []string
}

// newHub returns a hub on loopback that has not been started.
func newHub(tb testing.TB, flags ...string) *hub {
	return &hub{TB: tb, dir: tb.TempDir(), listen: "127.0.0.1:0", bus: "127.0.0.1:0", flags: flags}
}

// startHub returns a hub on loopback that is serving.
func startHub(tb testing.TB, flags ...string) *hub {
	tb.Helper()
	h := newHub(tb, flags...)
	h.start()
	return h
}

// command prepares a run of bitfall-hub on the data folder.
func (h *hub) command(args ...string) *exec.Cmd {
	h.Helper()
	program, err := hubProgram()
	check(h, err)
	return exec.Command(program, append(args, "--data-dir", h.dir)...)
}

// start returns once the hub is serving. It may follow kill.
func (h *hub) start() {
	h.Helper()
	h.await(h.command(append([]string{"--listen", h.listen, "--bus=" + h.bus}, h.flags...)...))
}

func (h *hub) await(serve *exec.Cmd) {
	h.Helper()
	h.Process = cabinettest.Start(h, serve)
	eventually(h, "the hub to serve", func() bool { return h.Ended() || strings.Contains(h.Printed.String(), "/tv\n") })
	if h.Ended() {
		h.Fatal("the hub did not start")
	}
	note, err := local.Read(h.dir)
	check(h, err)
	h.listen, h.bus = note.Pages.String(), note.Bus.String()
}

// kill is a power cut.
func (h *hub) kill() { h.Stop(syscall.SIGKILL) }

// url is that of a page, such as "/tv".
func (h *hub) url(path string) string { return "http://" + h.listen + path }

// get returns a page and its status, which is 0 if the hub does not answer.
func (h *hub) get(path string) (int, string) {
	response, err := http.Get(h.url(path))
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

// invite returns a code for one cabinet.
func (h *hub) invite() string {
	h.Helper()
	words := strings.Fields(output(h, h.command("invite")))
	return words[len(words)-1]
}

// newCabinet returns a lone cabinet on a small screen, not yet launched. The lines of its config follow its name,
// so the first are in [cabinet].
func newCabinet(tb testing.TB, name string, toml ...string) *cabinettest.Site {
	tb.Helper()
	program, err := cabinetProgram()
	check(tb, err)
	quoted, err := json.Marshal(name)
	check(tb, err)
	toml = append([]string{"[cabinet]", "name = " + string(quoted)}, toml...)
	return cabinettest.NewSite(tb, program, "320x240", toml...)
}

// joinedCabinet is newCabinet for a member of the hub's venue.
func (h *hub) joinedCabinet(name string, toml ...string) *cabinettest.Site {
	h.Helper()
	site := newCabinet(h.TB, name, toml...)
	output(h, site.Command("join", h.invite()))
	return site
}

// awaitLog waits until a process has printed something so many times.
func awaitLog(tb testing.TB, p *cabinettest.Process, words string, times int) {
	tb.Helper()
	eventually(tb, fmt.Sprintf("%q, %d times", words, times), func() bool {
		return strings.Count(p.Printed.String(), words) >= times
	})
}
