package backup

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// File is an open backup, every byte of which has been read once and found whole.
type File struct {
	Manifest
	file    *os.File
	members map[string]member
}

// Open refuses a file with ErrUnusable or ErrNewer. It writes nothing.
func Open(path string) (*File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a pipe must not make it wait
	if err != nil {
		return nil, err
	}
	f := &File{file: file, members: map[string]member{}}
	if err := f.read(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close frees the file.
func (f *File) Close() { _ = f.file.Close() }

func (f *File) read() error {
	info, err := f.file.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return unusable("it is not a plain file")
	case info.Size() > maxSize:
		return unusable("it is over %d MB", maxSize>>20)
	}
	archive, err := zip.NewReader(f.file, info.Size())
	if err != nil {
		return unusable("it is cut short, or is another kind of file")
	}
	// The manifest comes first, since a newer format may have other names and limits.
	if err := f.readManifest(archive.File); err != nil {
		return err
	}
	if err := f.list(archive.File); err != nil {
		return err
	}
	for _, name := range append([]string{databaseName, editsName}, f.Files...) {
		if _, present := f.members[name]; !present {
			return unusable("it lacks %q", name)
		}
	}
	for name, m := range f.members {
		if !slices.Contains(f.Files, name) {
			return unusable("%q is not in its list of files", name)
		}
		if err := m.copyTo(io.Discard); err != nil {
			return unusable("%q is damaged: %v", name, err)
		}
	}
	return nil
}

func (f *File) readManifest(files []*zip.File) error {
	i := slices.IndexFunc(files, func(z *zip.File) bool { return z.Name == manifestName })
	if i < 0 || files[i].UncompressedSize64 > maxTextSize {
		return unusable("it is some other zip archive")
	}
	var encoded bytes.Buffer
	if err := (member{open: files[i].Open}).copyTo(&encoded); err != nil {
		return unusable("%s is damaged: %v", manifestName, err)
	}
	err := json.Unmarshal(encoded.Bytes(), &f.Manifest)
	switch {
	case f.Version > formatVersion:
		return ErrNewer
	case err != nil || f.Version < 1 || len(f.Files) > maxMembers:
		return unusable("%s is damaged", manifestName)
	}
	return nil
}

// list goes by the sizes that the archive declares, which its reader holds each member to.
func (f *File) list(files []*zip.File) error {
	var total uint64
	for _, z := range files {
		limit, allowed := sizeLimit(z.Name)
		_, repeated := f.members[z.Name]
		total += z.UncompressedSize64
		switch {
		case !allowed || repeated || !z.Mode().IsRegular():
			return unusable("%q has no place in a data folder", z.Name)
		case z.UncompressedSize64 > uint64(limit) || total > maxSize || len(f.members) > maxMembers:
			return unusable("%q makes it too large", z.Name)
		case z.Name != manifestName:
			f.members[z.Name] = member{int64(z.UncompressedSize64), z.Open}
		}
	}
	return nil
}

// unpack keeps the files from other users, as some hold the PIN.
func (f *File) unpack(dir string, scope Scope) error {
	for name, m := range f.members {
		if (name == databaseName || name == venueName) && scope == SettingsOnly {
			continue
		}
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		mode := os.FileMode(0o600)
		if name == databaseName {
			mode = 0o644 // as the cabinet makes it
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return err
		}
		if err := errors.Join(m.copyTo(file), file.Close()); err != nil {
			return err
		}
	}
	return nil
}
