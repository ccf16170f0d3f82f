package store

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
)

// A mark is a few bytes beside the database that say how far it had got. SQLite takes a damaged log for one that a
// power cut left unfinished, and drops it without a word: only the mark then shows that commits are missing.
// It is written after each commit, so it is never ahead of a sound database.
type mark struct {
	Entries int64
	// Changes is the header's change counter, as this program last saw it.
	Changes uint32
}

// readMark returns the zero mark, which claims nothing, for a file that is missing or damaged.
func readMark(path string) mark {
	data, _ := os.ReadFile(path)
	var m mark
	size, err := binary.Decode(data, binary.BigEndian, &m)
	if err != nil || len(data) < size+crc32.Size ||
		binary.BigEndian.Uint32(data[size:]) != crc32.ChecksumIEEE(data[:size]) {
		return mark{}
	}
	return m
}

// write overwrites in place, which needs no free space. The checksum shows a torn write.
func (m mark) write(path string) error {
	data, err := binary.Append(nil, binary.BigEndian, m)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
	return errors.Join(err, file.Sync(), file.Close())
}
