package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
)

// Offsets into a database's header, from https://sqlite.org/fileformat.html.
const (
	writeVersionAt = 18
	changesAt      = 24
	userVersionAt  = 60
	headerSize     = 100

	walFormat = 2 // the highest write version; SQLite only reads a file with a higher one
)

// nearVersions is how far ahead of this one a schema version is taken at its word.
const nearVersions = 8

var errUnwritable = fmt.Errorf("%w: its header forbids writing", errDamaged)

// A header holds the fields of a database's first bytes that none of SQLite's checks covers.
type header struct {
	writeVersion     byte
	changes, version uint32
}

// readHeader must not be called while this process has the database open: closing any descriptor of a file drops
// all of the process's locks on it.
func readHeader(path string) (header, error) {
	file, err := os.Open(path)
	if err != nil {
		return header{}, err
	}
	defer func() { _ = file.Close() }()
	var data [headerSize]byte
	if _, err := file.ReadAt(data[:], 0); errors.Is(err, io.EOF) {
		return header{}, fmt.Errorf("%w: %s is cut short", errDamaged, path)
	} else if err != nil {
		return header{}, err
	}
	return header{
		writeVersion: data[writeVersionAt],
		changes:      binary.BigEndian.Uint32(data[changesAt:]),
		version:      binary.BigEndian.Uint32(data[userVersionAt:]),
	}, nil
}

func (h header) writable() bool { return h.writeVersion <= walFormat }

// versionFlipped tells a damaged version number from a newer release's. It differs in a single bit from this one's
// or the backup's, and is either far ahead or was changed without SQLite, which counts its changes to the header.
func (h header) versionFlipped(last mark, backupVersion int) bool {
	oneBitFrom := func(version int) bool { return bits.OnesCount32(h.version^uint32(version)) == 1 }
	return (oneBitFrom(schemaVersion) || oneBitFrom(backupVersion)) &&
		(h.version > schemaVersion+nearVersions || last != mark{} && h.changes == last.Changes)
}

// allowWriting mends the write version of a copy that is otherwise sound.
func allowWriting(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt([]byte{walFormat}, writeVersionAt)
	return errors.Join(err, file.Close())
}
