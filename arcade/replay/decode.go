package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

const (
	// maxFileSize holds maxTicks of buttons that do not compress at all.
	maxFileSize   = 16 << 20
	maxHeaderSize = 128 << 10
)

// The ways in which a file can fail to be a replay.
var (
	errForeign   = errors.New("this is not a Bitfall replay; export one with `bitfall audit`")
	errTruncated = errors.New("the replay is truncated; copy or export it again")
	errOversized = errors.New("the replay is too large to be one that Bitfall recorded")
	errNewer     = errors.New("the replay comes from a newer Bitfall; upgrade to play it")
	errDamaged   = errors.New("the replay is damaged; copy or export it again")
)

// Decode reads a replay file. Whatever it accepts can be played.
func Decode(source io.Reader) (*Replay, error) {
	file, err := readFile(source)
	if err != nil {
		return nil, err
	}
	rest := file[preambleSize : len(file)-crc32.Size]
	bodySize := binary.BigEndian.Uint32(file[bodySizeAt:])
	if bodySize > uint32(len(rest)) {
		return nil, fmt.Errorf("%w (its body runs past its end)", errDamaged)
	}
	r, err := decodeBody(flate.NewReader(bytes.NewReader(rest[:bodySize])))
	if err != nil {
		return nil, err
	}
	rest = rest[bodySize:]

	c := &r.checks
	c.width = int(file[widthAt])
	split := packedSize(c.ticks, c.width)
	if c.width < 1 || c.width > maxCheckBits || len(rest) != split+checkpointsSize(c.ticks) {
		return nil, fmt.Errorf("%w (its checks do not cover its %d ticks)", errDamaged, c.ticks)
	}
	c.packed, c.checkpoints = rest[:split], rest[split:]
	return r, nil
}

// readFile returns a whole file whose magic, version, size and checksum are right.
// It reads no further than the preamble of anything else.
func readFile(source io.Reader) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(source, int64(preambleSize)))
	if err != nil {
		return nil, fmt.Errorf("reading the replay: %w", err)
	}
	size, err := checkPreamble(file)
	if err != nil {
		return nil, err
	}
	rest, err := io.ReadAll(io.LimitReader(source, int64(size-preambleSize+1)))
	if err != nil {
		return nil, fmt.Errorf("reading the replay: %w", err)
	}
	file = append(file, rest...)
	switch {
	case len(file) < size:
		return nil, fmt.Errorf("%w (it has %d of its %d bytes)", errTruncated, len(file), size)
	case len(file) > size:
		return nil, fmt.Errorf("%w (it goes on past the %d bytes that it declares)", errOversized, size)
	case crc32.ChecksumIEEE(file[:size-crc32.Size]) != binary.BigEndian.Uint32(file[size-crc32.Size:]):
		return nil, fmt.Errorf("%w (its checksum is wrong)", errDamaged)
	}
	return file, nil
}

func checkPreamble(preamble []byte) (fileSize int, err error) {
	if !strings.HasPrefix(magic, string(preamble[:min(len(preamble), len(magic))])) {
		return 0, errForeign
	}
	if len(preamble) < preambleSize {
		return 0, fmt.Errorf("%w (it has only %d bytes)", errTruncated, len(preamble))
	}
	found, size := binary.BigEndian.Uint16(preamble[versionAt:]), binary.BigEndian.Uint32(preamble[fileSizeAt:])
	switch {
	case found > version:
		return 0, fmt.Errorf("%w (its format is version %d, and this program reads up to %d)", errNewer, found, version)
	case size > maxFileSize:
		return 0, fmt.Errorf("%w (it declares %d bytes, and the most is %d)", errOversized, size, maxFileSize)
	case found == 0 || int(size) < preambleSize+crc32.Size:
		return 0, fmt.Errorf("%w (it declares version %d and %d bytes)", errDamaged, found, size)
	}
	return int(size), nil
}

func decodeBody(body io.Reader) (*Replay, error) {
	text, err := readSection(body, "header", maxHeaderSize)
	if err != nil {
		return nil, err
	}
	r, err := decodeHeader(text)
	if err != nil {
		return nil, err
	}
	for side := range r.tracks {
		t := &r.tracks[side]
		if t.buttons, err = readSection(body, "list of buttons", r.ticks); err != nil {
			return nil, err
		}
		if t.lengths, err = readSection(body, "list of buttons", r.ticks); err != nil {
			return nil, err
		}
		if !t.lasts(r.ticks) {
			return nil, fmt.Errorf("%w (its buttons do not last its %d ticks)", errDamaged, r.ticks)
		}
	}
	if _, err := io.ReadFull(body, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w (its body does not end after the buttons)", errDamaged)
	}
	return r, nil
}

// readSection checks a section's size before inflating it.
func readSection(body io.Reader, name string, limit int) ([]byte, error) {
	var size uint32
	if err := binary.Read(body, binary.BigEndian, &size); err != nil {
		return nil, fmt.Errorf("%w (its %s: %w)", errDamaged, name, err)
	}
	if size > uint32(limit) {
		return nil, fmt.Errorf("%w (its %s has %d bytes, and the most is %d)", errOversized, name, size, limit)
	}
	section := make([]byte, size)
	if _, err := io.ReadFull(body, section); err != nil {
		return nil, fmt.Errorf("%w (its %s: %w)", errDamaged, name, err)
	}
	return section, nil
}

func decodeHeader(text []byte) (*Replay, error) {
	var head header
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("%w (its header: %w)", errDamaged, err)
	}
	// The text is sound, so all that a strict reading can object to is a field added since this version.
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(header)); err != nil {
		return nil, fmt.Errorf("%w (%w)", errNewer, err)
	}
	return head.replay()
}
