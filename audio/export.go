package audio

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"bitfall/assets/sounds"
)

// Export writes the built-in effects and music into a theme's folder. Files that are there already are kept.
func Export(dir string) error {
	for _, p := range allParts() {
		if err := exportPart(p, filepath.Join(dir, p.folder)); err != nil {
			return fmt.Errorf("export the sounds: %w", err)
		}
	}
	return nil
}

func exportPart(p part, dir string) error {
	data, err := fs.ReadFile(sounds.Files(), p.builtIn)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, path.Base(p.builtIn)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		// A second try would keep half a file.
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
