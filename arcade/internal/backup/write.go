package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"bitfall/arcade/internal/kept"
	"bitfall/arcade/store"
	"bitfall/assets/themes/folder"
	"bitfall/config"
)

// Summary is what went into a backup.
type Summary struct {
	// Config is the file that its settings came from, or empty for the defaults.
	Config string
	// LeftOut says, a line each, which of a theme's files could not be copied.
	LeftOut []string
}

// Write backs up the cabinet of source, which may be running. It changes nothing there.
func Write(out io.Writer, source config.Source, now time.Time) (Summary, error) {
	settings, err := config.Export(source)
	if err != nil {
		return Summary{}, err
	}
	scratch, err := os.MkdirTemp("", "bitfall-backup")
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := store.Copy(source.DataDir, scratch); err != nil {
		return Summary{}, err
	}
	c := contents{members: map[string]member{}}
	for name, data := range settings.Files {
		c.members[name] = inMemory(data)
	}
	if err := c.addFile(databaseName, scratch); err != nil {
		return Summary{}, err
	}
	for _, name := range []string{seatsName, venueName} {
		if data, err := os.ReadFile(filepath.Join(source.DataDir, name)); err == nil {
			c.members[name] = inMemory(data)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return Summary{}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Themes)) {
		c.addTheme(name, settings.Themes[name])
	}
	manifest := Manifest{Version: formatVersion, Cabinet: settings.Settings.Cabinet.Name, Made: now.Truncate(time.Second)}
	return Summary{Config: settings.From, LeftOut: c.leftOut}, c.write(out, manifest)
}

type member struct {
	size int64
	open func() (io.ReadCloser, error)
}

func inMemory(data []byte) member {
	return member{int64(len(data)), func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// contents is what is to go into a backup.
type contents struct {
	members map[string]member
	leftOut []string
}

func (c *contents) addFile(name, dir string) error {
	path := filepath.Join(dir, name)
	info, err := os.Stat(path)
	if err == nil {
		c.members[name] = member{info.Size(), func() (io.ReadCloser, error) { return os.Open(path) }}
	}
	return err
}

func (c *contents) addTheme(name, dir string) {
	listing := folder.List(dir)
	if listing.Err != nil {
		c.leftOut = append(c.leftOut, fmt.Sprintf("%q: %v", dir, listing.Err))
	} else if listing.Partial {
		c.leftOut = append(c.leftOut, fmt.Sprintf("part of %q: it has too many files", dir))
	}
	for _, file := range listing.Files {
		_, allowed := sizeLimit(name + "/" + file.Name)
		switch {
		// A theme's folder may have the data folder in it. The cabinet must never open its database as a plain file.
		case kept.IsName(filepath.Base(file.Path)), filepath.Ext(file.Name) == Extension:
		case file.Err != nil:
			c.leftOut = append(c.leftOut, fmt.Sprintf("%q: %v", file.Path, file.Err))
		case !allowed:
			c.leftOut = append(c.leftOut, fmt.Sprintf("%q: the theme cannot use it", file.Path))
		default:
			c.members[name+"/"+file.Name] = member{file.Size, func() (io.ReadCloser, error) { return file.Open() }}
		}
	}
}

// write refuses to make a file that a restore would refuse.
func (c *contents) write(out io.Writer, manifest Manifest) error {
	manifest.Files = slices.Sorted(maps.Keys(c.members))
	encoded, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	c.members[manifestName] = inMemory(encoded)
	archive, total := zip.NewWriter(out), int64(0)
	for _, name := range append([]string{manifestName}, manifest.Files...) {
		m := c.members[name]
		total += m.size
		if limit, allowed := sizeLimit(name); !allowed || m.size > limit || total > maxSize {
			return fmt.Errorf("%q does not fit in a backup", name)
		}
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: manifest.Made})
		if err == nil {
			err = m.copyTo(w)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return archive.Close()
}

func (m member) copyTo(w io.Writer) error {
	r, err := m.open()
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, r.Close())
}
