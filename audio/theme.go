package audio

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bitfall/arcade/spelling"
	"bitfall/assets/sounds"
)

const largestFile = 64 << 20

// theme is the files that replace built-in parts, and what is wrong with the others.
type theme struct {
	listing  listing
	files    map[part]themeFile
	warnings []string
	log      *slog.Logger
}

type themeFile struct {
	path   string
	length time.Duration
}

// readTheme checks every file. It needs no sound device.
func readTheme(found listing, log *slog.Logger) *theme {
	t := &theme{listing: found, files: map[part]themeFile{}, log: log}
	for _, file := range found {
		if fault := t.add(file); fault != "" {
			t.warnOf(file.path, fault)
		}
	}
	return t
}

// add takes a file as a replacement, or says why not.
func (t *theme) add(file entry) (fault string) {
	if file.fault != "" {
		return file.fault
	}
	p, fault := partNamed(file.folder, filepath.Base(file.path))
	if fault != "" || isExported(file, p) {
		return fault
	}
	if first, taken := t.files[p]; taken {
		return filepath.Base(first.path) + " is played instead; remove one of them"
	}
	length, err := check(file, p)
	if err != nil {
		return cause(err) + useBuiltIn
	}
	t.files[p] = themeFile{file.path, length}
	return ""
}

const useBuiltIn = ". The built-in sound plays until it is replaced"

// partNamed finds the part that a file's name asks for, or suggests a name.
func partNamed(folder, fileName string) (_ part, fault string) {
	extension := filepath.Ext(fileName)
	name := strings.ToLower(strings.TrimSuffix(fileName, extension))
	parts := allParts()
	names := make([]string, len(parts))
	for i, p := range parts {
		names[i] = p.name
	}
	meant, ok := spelling.Nearest(name, names, strings.ToLower)
	if !ok {
		return part{}, "no sound has that name; docs/sound.md lists them"
	}
	nearest := parts[slices.Index(names, meant)]
	switch {
	case name != nearest.name:
		return part{}, fmt.Sprintf("no sound has that name; did you mean %s/%s?", nearest.folder, nearest.name)
	case folder != nearest.folder:
		return part{}, "it belongs in the " + nearest.folder + " folder"
	case !strings.EqualFold(extension, ".wav") && !strings.EqualFold(extension, ".ogg"):
		return part{}, "save it as a .wav or .ogg file"
	}
	return nearest, ""
}

// isExported recognises an unchanged copy of a built-in file. That replaces nothing, so it does
// not compete with the operator's own file, nor put a built-in layer over the operator's tune.
func isExported(file entry, p part) bool {
	if info, err := fs.Stat(sounds.Files(), p.builtIn); err != nil || info.Size() != file.size {
		return false
	}
	ours, _ := fs.ReadFile(sounds.Files(), p.builtIn)
	theirs, err := os.ReadFile(file.path)
	return err == nil && bytes.Equal(ours, theirs)
}

func check(file entry, p part) (time.Duration, error) {
	if file.size > largestFile {
		return 0, fmt.Errorf("it is over %d MB", largestFile>>20)
	}
	opened, err := os.Open(file.path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = opened.Close() }()
	length, err := measure(opened, file.size)
	if err == nil && length > p.longest {
		err = fmt.Errorf("it lasts over %.0f seconds", p.longest.Seconds())
	}
	return length, err
}

func (t *theme) replaces(p part) bool {
	_, replaced := t.files[p]
	return replaced
}

// reject gives up a file that passed the checks but would not play.
func (t *theme) reject(p part, err error) {
	if file, replaced := t.files[p]; replaced {
		delete(t.files, p)
		t.warnOf(file.path, "it cannot be played ("+err.Error()+")"+useBuiltIn)
	}
}

func (t *theme) warnOf(path, fault string) {
	if !strings.HasSuffix(fault, "?") {
		fault += "."
	}
	inTheme := filepath.Join(filepath.Base(filepath.Dir(path)), filepath.Base(path))
	t.warn("Theme file " + inTheme + " is not used: " + fault)
}

func (t *theme) warn(text string) {
	if !slices.Contains(t.warnings, text) {
		t.warnings = append(t.warnings, text)
		t.log.Warn(text)
	}
}
