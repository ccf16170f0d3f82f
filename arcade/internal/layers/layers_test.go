package layers

import (
	"go/build"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A rule bars some packages from importing others, directly or through any of the project's packages.
// Each list is paths joined by spaces. A path stands for all that is below it too, unless it ends in $.
type rule struct {
	why               string
	packages, except  string
	barred, permitted string
}

const (
	sdl    = "github.com/veandco/go-sdl2"
	system = "os net syscall golang.org/x/sys database/sql"
	// These are parts of the cabinet's core, apart from its plain data.
	core = "arcade$ arcade/internal/runner arcade/internal/lobby arcade/internal/attract arcade/internal/operator"
	// These join the core to a machine.
	edge = "config render audio arcade/devices arcade/host arcade/store arcade/doctor arcade/cli"
)

func rules() []rule {
	return []rule{
		{
			why:      "SDL stays at the edge: devices, drawing and sound",
			packages: "arcade config assets render/plot", except: "arcade/cli arcade/devices",
			barred: sdl,
		},
		{
			why:      "the simulation is seeded, and touches no clock, file or socket",
			packages: "arcade/engine arcade/bot arcade/replay",
			except:   "arcade/bot/trial arcade/bot/tune arcade/bot/internal/tbp arcade/replay/fixtures",
			barred:   system + " time math/rand crypto/rand",
		},
		{
			why:      "the engine, bots and replays lie below the cabinet",
			packages: "arcade/engine arcade/bot arcade/replay",
			except:   "arcade/bot/trial arcade/replay/fixtures",
			barred:   "arcade assets " + edge, permitted: "arcade/engine arcade/bot arcade/replay",
		},
		{
			why:      "the coach needs no cabinet, and gives one game one review",
			packages: "arcade/internal/coach",
			barred:   system + " time math/rand arcade assets " + edge, permitted: "arcade/engine arcade/bot arcade/replay",
		},
		{
			why:      "nothing that can block holds up a frame",
			packages: core + " arcade/internal/model arcade/internal/till arcade/input arcade/ledger arcade/text",
			barred:   system + " " + edge, permitted: "net/netip",
		},
		{
			why:      "the model is plain data, and a runner knows no screens",
			packages: "arcade/internal/model arcade/internal/runner",
			barred:   core, permitted: "arcade/internal/runner",
		},
		{
			why:      "controls and books do not know the cabinet that uses them",
			packages: "arcade/devices arcade/input arcade/ledger arcade/store",
			barred:   core + " arcade/host config render audio",
		},
		{
			why:      "the config yields settings, and knows nothing of what shows or saves a game",
			packages: "config",
			barred:   edge, permitted: "config",
		},
		{
			why:      "the picture only reads a View",
			packages: "render assets",
			barred:   edge, permitted: "render config/lenient",
		},
		{
			why:      "the sound only reads a View",
			packages: "audio",
			barred:   edge, permitted: "audio config/lenient",
		},
		{
			why:      "these are leaves, so that any package may use them",
			packages: "arcade/durable arcade/hours arcade/logtest arcade/spelling arcade/text config/lenient",
			barred:   "arcade assets " + edge,
		},
		{
			why:      "a cabinet pays no memory for the hub",
			packages: "arcade assets audio config render", except: "arcade/hub",
			barred: "arcade/hub html/template github.com/nats-io/nats-server github.com/prometheus github.com/miekg/dns",
		},
		{
			why:      "only main.go runs commands",
			packages: "arcade assets audio config render",
			barred:   "arcade/cli",
		},
	}
}

func TestImportsPointTheRightWay(t *testing.T) {
	imports := readImports(t, "../../..")
	for _, r := range rules() {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(imports)), r.binds) {
			t.Errorf("no package is bound by the rule that %s", r.why)
		}
		for _, chain := range r.breaches(imports) {
			t.Errorf("%s, but %s", chain, r.why)
		}
	}
}

func TestABreachIsFoundThroughOtherPackages(t *testing.T) {
	r := rule{packages: "devices", except: "devices/virtual", barred: "arcade$ render", permitted: "render/plot"}
	got := r.breaches(map[string][]string{
		"devices":         {"arcade/input", "render/plot", "renderer", "host"},
		"devices/virtual": {"render"},
		"host":            {"os", "arcade"},
	})
	if want := []string{"devices imports host imports arcade"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func (r rule) binds(pkg string) bool { return listed(r.packages, pkg) && !listed(r.except, pkg) }

// breaches gives the shortest chain from each package that the rule binds to each that it bars.
func (r rule) breaches(imports map[string][]string) (chains []string) {
	for _, start := range slices.Sorted(maps.Keys(imports)) {
		if !r.binds(start) {
			continue
		}
		chainTo := map[string]string{start: start}
		for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range imports[queue[0]] {
				if chainTo[next] != "" {
					continue
				}
				chainTo[next] = chainTo[queue[0]] + " imports " + next
				if listed(r.barred, next) && !listed(r.permitted, next) {
					chains = append(chains, chainTo[next])
				} else {
					queue = append(queue, next)
				}
			}
		}
	}
	return chains
}

func listed(list, pkg string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(path string) bool {
		return pkg+"$" == path || pkg == path || strings.HasPrefix(pkg, path+"/")
	})
}

// readImports maps each package to what it imports outside its tests, with "bitfall/" left off.
// It reads the files itself, since go test would not notice a change that only go list had seen.
func readImports(t *testing.T, root string) map[string][]string {
	context := build.Default
	context.CgoEnabled = true
	imports := map[string][]string{}
	visit := func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if sources, _ := filepath.Glob(filepath.Join(dir, "*.go")); len(sources) == 0 {
			return nil
		}
		pkg, err := context.ImportDir(dir, 0)
		name := strings.TrimPrefix(filepath.ToSlash(dir), root+"/")
		for _, path := range pkg.Imports {
			imports[name] = append(imports[name], strings.TrimPrefix(path, "bitfall/"))
		}
		return err
	}
	for _, folder := range []string{"arcade", "assets", "audio", "config", "render"} {
		if err := filepath.WalkDir(filepath.Join(root, folder), visit); err != nil {
			t.Fatal(err)
		}
	}
	return imports
}
