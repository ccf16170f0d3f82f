package devices

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/veandco/go-sdl2/sdl"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const mappingsFile = "gamecontrollerdb.txt"

// loadMappings gives SDL the gamepad mappings kept beside the config. SDL's own
// loader would pass in silence over a line with no platform, or after a byte-order mark.
func loadMappings(dir string, log *slog.Logger) {
	if dir == "" {
		return
	}
	path := filepath.Join(dir, mappingsFile)
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			log.Warn("cannot read the gamepad mappings; using SDL's own", "error", err)
		}
		return
	}
	fromFrontEnd := map[string]bool{}
	for line := range strings.Lines(sdl.GetHint("SDL_GAMECONTROLLERCONFIG")) {
		fromFrontEnd[mappedModel(line)] = true
	}
	for i, raw := range bytes.Split(text, []byte("\n")) {
		line := strings.TrimSpace(string(raw))
		if line == "" || line[0] == '#' || !forThisPlatform(line) || fromFrontEnd[mappedModel(line)] {
			continue
		}
		if sdl.GameControllerAddMapping(line) < 0 {
			log.Warn("skipping a gamepad mapping; write it as GUID,name,a:b0,b:b1,...", "file", path, "line", i+1)
		}
	}
}

func forThisPlatform(line string) bool {
	_, rest, named := strings.Cut(line, "platform:")
	platform, _, _ := strings.Cut(rest, ",")
	return !named || strings.EqualFold(strings.TrimSpace(platform), sdl.GetPlatform())
}

// mappedModel returns a mapping's GUID without the checksum word.
func mappedModel(line string) string {
	id, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), ",")
	if len(id) != 32 {
		return id
	}
	return id[:4] + id[8:]
}
