package text

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

var (
	complete = flag.Bool("complete", false, "fail for each translation that is missing or stale")
	accept   = flag.Bool("accept", false, "record that the translations are of the English as it stands")
)

// sourcesFile has a line for each message, with a digest of the English that was translated.
const sourcesFile = "testdata/translated.txt"

func sourceLine(id ID) string {
	return fmt.Sprintf("%s %.4x\n", id, sha256.Sum256([]byte(strings.Join(English().messages[id].all(), "\n"))))
}

// staleIDs are the messages whose English has changed since the translations were accepted.
func staleIDs(t *testing.T) []ID {
	if *accept {
		var all strings.Builder
		for _, id := range IDs() {
			all.WriteString(sourceLine(id))
		}
		if err := os.WriteFile(sourcesFile, []byte(all.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	content, err := os.ReadFile(sourcesFile)
	if err != nil {
		t.Fatal(err)
	}
	accepted := slices.Collect(strings.Lines(string(content)))
	return slices.DeleteFunc(IDs(), func(id ID) bool { return slices.Contains(accepted, sourceLine(id)) })
}

func TestTranslationsAreComplete(t *testing.T) {
	report, stale := t.Logf, staleIDs(t)
	if *complete {
		report = t.Errorf
	}
	for _, choice := range shipped()[1:] {
		messages, err := readFolder("catalogues/" + choice.Tag)
		if err != nil {
			t.Fatal(err)
		}
		missing := (*Library)(nil).Missing(choice.Tag)
		for _, id := range IDs() {
			message, translated := messages[id]
			switch english := English().Wording(id)["other"]; {
			case translated && checkPlaceholders(id, message) != nil:
				report("%s: %s %v; the English is %q", choice.Tag, id, checkPlaceholders(id, message), english)
			case slices.Contains(missing, id):
				report("%s: missing %s = %q", choice.Tag, id, english)
			case translated && slices.Contains(stale, id):
				report("%s: stale %s = %q", choice.Tag, id, english)
			}
			delete(messages, id)
		}
		for id := range messages {
			report("%s: %s is no longer in the English", choice.Tag, id)
		}
		files, _ := fs.Glob(catalogues, "catalogues/"+choice.Tag+"/*")
		for _, file := range files {
			if _, err := fs.Stat(catalogues, "catalogues/en/"+path.Base(file)); err != nil {
				report("%s has no English file", file)
			}
		}
	}
}
