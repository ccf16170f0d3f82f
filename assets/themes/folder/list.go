package folder

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// These bound the work on a folder that is no theme, such as a whole disk.
const (
	maxDepth   = 6
	maxEntries = 4000
)

// List looks through a folder without opening its files. With no folder, as for a built-in theme, it lists nothing.
// If unzipping has put the theme in a folder within dir, names start from there, and those outside it with "../".
func List(dir string) Listing {
	if dir == "" {
		return Listing{}
	}
	var w walk
	top, err := os.Stat(dir)
	if err == nil {
		err = w.read(subfolder{path: dir, trail: []fs.FileInfo{top}})
	}
	if err != nil {
		return Listing{Err: withoutPath(err)}
	}
	for len(w.waiting) > 0 && !w.Partial {
		next := w.waiting[0]
		w.waiting = w.waiting[1:]
		if err := w.read(next); err != nil {
			w.Files = append(w.Files, File{Name: next.name, Path: next.path, Err: withoutPath(err)})
		}
	}
	root := findRoot(w.Files)
	for i, f := range w.Files {
		if name, err := filepath.Rel(root, f.Name); err == nil {
			w.Files[i].Name = name
		}
	}
	slices.SortStableFunc(w.Files, func(a, b File) int { return cmp.Compare(a.Name, b.Name) })
	return w.Listing
}

// walk goes breadth first, so that a theme's own files are found before the limit is reached.
type walk struct {
	Listing
	waiting []subfolder
	entries int
}

type subfolder struct {
	name, path string
	// trail is the folder and those that lead to it, to recognise a link that leads back.
	trail []fs.FileInfo
}

func (w *walk) read(dir subfolder) error {
	opened, err := os.OpenFile(dir.path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	names, err := opened.Readdirnames(maxEntries - w.entries + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	w.entries += len(names)
	w.Partial = w.entries > maxEntries
	slices.Sort(names)
	for _, name := range names {
		w.add(dir, name)
	}
	return nil
}

func (w *walk) add(dir subfolder, name string) {
	// Some Windows archivers write backslashes, which unzip then keeps in one long name.
	parts := strings.Split(name, `\`)
	if slices.ContainsFunc(parts, isLitter) {
		return
	}
	file := File{Name: path.Join(dir.name, path.Join(parts...)), Path: filepath.Join(dir.path, name)}
	// Stat follows a link, whose own size and time do not change with its target.
	info, err := os.Stat(file.Path)
	switch {
	case err != nil:
		file.Err = withoutPath(err)
	case !info.IsDir():
		file.Size, file.changed, file.Err = info.Size(), changeTime(info), refusal(info)
	case slices.ContainsFunc(dir.trail, func(above fs.FileInfo) bool { return os.SameFile(above, info) }):
		file.Err = syscall.ELOOP
	case len(dir.trail) >= maxDepth, isPartName(name) && path.Ext(name) != "":
		file.Err = ErrNotPlain
	default:
		inner := subfolder{file.Name, file.Path, append(slices.Clone(dir.trail), info)}
		if isSound(name) {
			w.waiting = slices.Insert(w.waiting, 0, inner)
		} else {
			w.waiting = append(w.waiting, inner)
		}
		return
	}
	w.Files = append(w.Files, file)
}

func changeTime(info fs.FileInfo) int64 {
	if status, ok := info.Sys().(*syscall.Stat_t); ok {
		return status.Ctim.Nano()
	}
	return info.ModTime().UnixNano()
}

// isLitter recognises what desktops and archivers leave in folders unasked.
func isLitter(name string) bool {
	name = strings.ToLower(name)
	litter := [...]string{"", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "@eadir",
		"system volume information", "$recycle.bin", "lost+found"}
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, ":zone.identifier") || slices.Contains(litter[:], name)
}

var partName = regexp.MustCompile(`(?i)^(theme\.toml|blocks|logo|font|(panel|well|background)[-_ ]*\d*)(\.|$)`)

func isPartName(name string) bool { return partName.MatchString(name) }

// findRoot is the shallowest folder that holds a part of a theme. Of several, it is the first by name.
func findRoot(files []File) string {
	root, least := ".", maxEntries
	for _, f := range files {
		parts := strings.Split(f.Name, "/")
		depth := slices.IndexFunc(parts, isSound)
		if depth < 0 && isPartName(path.Base(f.Name)) {
			depth = len(parts) - 1
		}
		if depth >= 0 && depth < least {
			root, least = path.Join(".", path.Join(parts[:depth]...)), depth
		}
	}
	return root
}
