package audio

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listing is what a theme's sound folders hold. It is cheap to take, and shows whether anything has changed.
type listing []entry

// entry is a file in a sound folder, or a folder that cannot be read.
type entry struct {
	// folder is effectsFolder or musicFolder, however the theme spells it.
	folder, path   string
	size, modified int64
	// fault says why it cannot be read.
	fault string
}

func (l listing) equal(other listing) bool { return slices.Equal(l, other) }

// listTheme finds nothing in a theme that is built in or missing. The renderer reports a missing one.
func listTheme(dir string) listing {
	if dir == "" {
		return nil
	}
	var found listing
	children, _ := os.ReadDir(dir)
	for _, child := range children {
		if folder := strings.ToLower(child.Name()); folder == effectsFolder || folder == musicFolder {
			found = append(found, listFolder(folder, filepath.Join(dir, child.Name()))...)
		}
	}
	return found
}

func listFolder(folder, dir string) listing {
	children, err := os.ReadDir(dir)
	if err != nil {
		return listing{{folder: folder, path: dir, fault: cause(err)}}
	}
	var found listing
	for _, child := range children {
		if isLitter(child.Name()) {
			continue
		}
		file := entry{folder: folder, path: filepath.Join(dir, child.Name())}
		switch info, err := os.Stat(file.path); {
		case err != nil:
			file.fault = cause(err)
		case !info.Mode().IsRegular():
			file.fault = "it is not a file"
		default:
			file.size, file.modified = info.Size(), info.ModTime().UnixNano()
		}
		found = append(found, file)
	}
	return found
}

// isLitter recognises what desktops leave in folders unasked.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.EqualFold(name, "thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// cause words an error without the path, which the warning already has.
func cause(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return err.Error()
}
