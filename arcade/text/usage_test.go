package text_test

import (
	"go/constant"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/config/configtest"
)

// usedIDs finds every constant of type text.ID in the program, and where it stands.
func usedIDs(t *testing.T) map[text.ID]string {
	t.Helper()
	mode := packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode}, "bitfall/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("cannot load the program: %v", err)
	}
	used := map[text.ID]string{}
	for _, p := range loaded {
		for expression, typed := range p.TypesInfo.Types {
			if typed.Value != nil && typed.Type.String() == "bitfall/arcade/text.ID" {
				used[text.ID(constant.StringVal(typed.Value))] = p.Fset.Position(expression.Pos()).String()
			}
		}
	}
	delete(used, "")
	maps.Copy(used, idsInTemplates(t))
	return used
}

// idsInTemplates finds each say "id" in the hub's pages.
func idsInTemplates(t *testing.T) map[text.ID]string {
	t.Helper()
	used, said := map[text.ID]string{}, regexp.MustCompile(`\bsay\s+"([^"]+)"`)
	err := filepath.WalkDir("../hub", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		page, err := os.ReadFile(path)
		for _, match := range said.FindAllSubmatch(page, -1) {
			used[text.ID(match[1])] = path
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return used
}

func TestTheCatalogueHasWhatTheCodeSaysAndNoMore(t *testing.T) {
	missing := usedIDs(t)
	used := maps.Clone(missing)
	for _, id := range text.IDs() {
		delete(missing, id)
		if used[id] == "" && !strings.HasPrefix(string(id), "builtin.") {
			t.Errorf("nothing says %s", id)
		}
	}
	for id, place := range missing {
		t.Errorf("%s: the English catalogue lacks %s", place, id)
	}
}

func TestEveryBuiltInNameCanBeTranslated(t *testing.T) {
	settings, names := configtest.Settings(t), arcade.BuiltInThemes()
	for _, mode := range settings.Modes {
		names = append(names, mode.Title, mode.Description)
	}
	for _, curve := range settings.Curves {
		names = append(names, curve.Name)
	}
	for sound := range arcade.Sounds {
		names = append(names, sound.String())
	}
	for tune := range arcade.AllTunes {
		names = append(names, tune.String())
	}
	pseudo := text.Pseudo()
	for _, name := range names {
		if pseudo.Name(name) == name {
			t.Errorf("catalogues/en/builtin.toml lacks %q", name)
		}
	}
}
