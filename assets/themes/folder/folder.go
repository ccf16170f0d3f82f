// Package folder finds the files of a theme, however it was unzipped or copied, and tells when they have changed.
// The picture and the sound both read a theme through it.
package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"bitfall/config/lenient"
)

// MaxFileSize is the size of the largest file that is read, in bytes.
const MaxFileSize = 64 << 20

// Why a file cannot be read, apart from the system's own errors.
var (
	ErrNotPlain = errors.New("it is not a plain file")
	ErrTooLarge = fmt.Errorf("it is over %d MB", MaxFileSize>>20)
)

// File is a file of a theme, or a folder in it that cannot be read. It compares equal until it is changed.
type File struct {
	// Name is its place in the theme as spelled, such as "Sounds/Coin.WAV". Path is where it is opened.
	Name, Path string
	Size       int64
	// Err says why it cannot be read, and has no path in it.
	Err error

	// changed is the inode's time, which unzip and cp -p cannot set back. It is in nanoseconds.
	changed int64
}

// Listing is what a theme's folder holds, in order of name. It leaves out what desktops and archivers add unasked.
type Listing struct {
	Files []File
	// Err says why the folder cannot be read.
	Err error
	// Partial says that the folder holds more files than a theme could, and not all are listed.
	Partial bool
}

// Equal reports whether nothing has changed between two listings.
func (l Listing) Equal(other Listing) bool {
	return errors.Is(l.Err, other.Err) && l.Partial == other.Partial && slices.Equal(l.Files, other.Files)
}

// Sounds is the part of a listing that lies in the folders "sounds" and "music", at any depth and in any letter case.
func (l Listing) Sounds() Listing {
	l.Files = slices.DeleteFunc(slices.Clone(l.Files), func(f File) bool { return !isSound(f.Name) })
	return l
}

// Looks is all that Sounds leaves out.
func (l Listing) Looks() Listing {
	l.Files = slices.DeleteFunc(slices.Clone(l.Files), func(f File) bool { return isSound(f.Name) })
	return l
}

func isSound(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return strings.EqualFold(top, "sounds") || strings.EqualFold(top, "music")
}

// Open never waits, even if a pipe has taken the file's place since it was listed. Its errors have no path in them.
func (f File) Open() (*os.File, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	file, err := os.OpenFile(f.Path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, withoutPath(err)
	}
	info, err := file.Stat()
	if err == nil {
		err = refusal(info)
	}
	if err != nil {
		_ = file.Close() // Nothing was written.
		return nil, withoutPath(err)
	}
	return file, nil
}

// Read returns the start of the file, up to a number of bytes.
func (f File) Read(limit int64) ([]byte, error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content := make([]byte, min(f.Size, limit))
	length, err := io.ReadFull(file, content)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, withoutPath(err)
	}
	return content[:length], nil
}

func refusal(info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return ErrNotPlain
	case info.Size() > MaxFileSize:
		return ErrTooLarge
	default:
		return nil
	}
}

// withoutPath leaves an error that compares equal to another of the same cause.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Unused is a file that the game would not use, or use only in part.
type Unused struct {
	// File is a File's Name. Reason is in English, with no full stop: "it is damaged".
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// String is one line that is safe to print, whatever the file is called.
func (u Unused) String() string {
	return "theme file " + lenient.Excerpt(u.File, 200) + ": " + lenient.Excerpt(u.Reason, 400)
}
