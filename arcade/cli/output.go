package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"bitfall/arcade/internal/kept"
)

// create is how every command makes a file or folder that its user named. write does the making.
// It refuses any file that a cabinet keeps, by whatever path.
func (a *app) create(path string, write func(path string) error) error {
	if kept.Claims(a.source.DataDir, path) {
		return usageErrorf("%s is a file that a cabinet keeps in its data folder, and is not overwritten; "+
			"choose another name", path)
	}
	return write(path)
}

// overwrite is create for a write that would change a file that is there already. It spares the config too.
func (a *app) overwrite(path string, write func(path string) error) error {
	isTarget := func(config string) bool { return kept.Resolve(config) == kept.Resolve(path) || sameFile(config, path) }
	settings := a.source.Files()
	for _, config := range settings {
		settings = append(settings, filepath.Join(filepath.Dir(config), "gamecontrollerdb.txt"))
	}
	if slices.ContainsFunc(settings, isTarget) && !isDevice(path) {
		return usageErrorf("%s is where the cabinet reads its settings, and is not overwritten; choose another name", path)
	}
	return a.create(path, write)
}

// writeFile creates or replaces a file, and touches it only once its whole content is known.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	return a.overwrite(path, func(path string) error {
		var content bytes.Buffer
		if err := write(&content); err != nil {
			return err
		}
		if err := replaceFile(path, content.Bytes()); err != nil {
			return fmt.Errorf("%w; name a file in a folder that you may write to", err)
		}
		return nil
	})
}

// replaceFile leaves the other names of a hard-linked file as they are, since nothing tells whose they are.
func replaceFile(path string, content []byte) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Sys().(*syscall.Stat_t).Nlink > 1 {
		path = kept.Resolve(path)
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return os.WriteFile(path, content, 0o666)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// isDevice lets /dev/null be both the config and the output.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
