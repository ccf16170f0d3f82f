package config

import (
	_ "embed" // for the presets
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bitfall/config/lenient"
)

//go:embed presets.toml
var presetChanges []byte

// Presets names the ready configs that Init can write.
func Presets() []string {
	return mapped(lenient.Parse(presetChanges).Root.Members(), func(n *lenient.Node) string { return n.Key })
}

// Init writes the defaults to a new file, changed by a preset if one is named. It never overwrites.
// No path means FileName in the working folder. An unknown preset is an *Error.
func Init(path string, defaults []byte, preset string) error {
	text := defaults
	if preset != "" {
		i, bad := lookUp(&lenient.Node{Text: preset}, "preset", Presets())
		if bad != nil {
			return &Error{problems: bad}
		}
		text = withPreset(defaults, lenient.Parse(presetChanges).Root.Items[i])
	}
	if info, err := os.Stat(expandHome(path)); path == "" || err == nil && info.IsDir() {
		path = filepath.Join(path, FileName)
	}
	err := createFile(expandHome(path), text)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is; move it away or name another file", path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %s", path, reason(err))
	}
	return nil
}

func createFile(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// withPreset changes values where they stand, so that the file keeps its order and comments.
func withPreset(defaults []byte, preset *lenient.Node) []byte {
	root, lines := lenient.Parse(defaults).Root, strings.Split(string(defaults), "\n")
	for _, changes := range preset.Members() {
		for _, value := range changes.Members() {
			line := &lines[root.Get(changes.Key).Get(value.Key).Line-1]
			setting, comment, hasComment := strings.Cut(*line, " # ")
			*line = value.Key + " = " + value.Text
			if hasComment {
				*line = fmt.Sprintf("%-*s # %s", len(setting), *line, comment)
			}
		}
	}
	lines[0] = "# Bitfall's settings for " + preset.Get("about").Text + ".\n# Every key is optional."
	return []byte(strings.Join(lines, "\n"))
}
