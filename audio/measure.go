package audio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"
)

var (
	errFormat    = errors.New("it is not a WAV or Ogg Vorbis file")
	errTruncated = errors.New("it is cut short")
	errDamaged   = errors.New("it is damaged")
)

// measure checks that a file is a whole WAV or Ogg Vorbis file, whatever its name, and returns how long it plays.
// SDL_mixer would play what there is of a broken file, and decode a long one whatever memory that took.
func measure(file io.ReaderAt, size int64) (length time.Duration, err error) {
	var head [12]byte
	n, _ := file.ReadAt(head[:], 0)
	switch {
	case n == len(head) && string(head[:4]) == "RIFF" && string(head[8:]) == "WAVE":
		length, err = measureWAV(file, int64(n), size)
	case string(head[:4]) == "OggS":
		length, err = measureOgg(bufio.NewReader(io.NewSectionReader(file, 0, size)))
	default:
		err = errFormat
	}
	if err == nil && length < time.Millisecond {
		err = errEmpty
	}
	return length, err
}

func duration(units int64, perSecond uint32) (time.Duration, error) {
	const absurd = 1e9 // seconds, and still within a Duration
	if perSecond == 0 {
		return 0, errDamaged
	}
	return time.Duration(math.Round(min(float64(units)/float64(perSecond), absurd) * float64(time.Second))), nil
}

// measureWAV walks the chunks from an offset until it comes to the samples.
func measureWAV(file io.ReaderAt, at, size int64) (time.Duration, error) {
	const (
		headerSize, byteRateAt = 8, 16
		// A program that writes to a pipe cannot know the size, and puts a huge one.
		unknownSize = 0x7f000000
	)
	var bytesPerSecond uint32
	var chunk [byteRateAt + 4]byte
	for {
		if n, _ := file.ReadAt(chunk[:], at); n < headerSize {
			return 0, errTruncated
		}
		at += headerSize
		chunkSize := int64(binary.LittleEndian.Uint32(chunk[4:]))
		switch string(chunk[:4]) {
		case "\x00\x00\x00\x00":
			return 0, errDamaged
		case "fmt ":
			bytesPerSecond = binary.LittleEndian.Uint32(chunk[byteRateAt:])
		case "data":
			if chunkSize > size-at && chunkSize < unknownSize {
				return 0, errTruncated
			}
			return duration(min(chunkSize, size-at), bytesPerSecond)
		}
		at += chunkSize + chunkSize%2
	}
}

// The layout of an Ogg page's header.
const (
	oggFlagsAt, oggPositionAt, oggChecksumAt, oggSegmentsAt = 5, 6, 22, 26

	oggHeaderSize = 27
	oggLastPage   = 4
)

// measureOgg checks every page. The first has the sample rate, and the last the count of samples.
func measureOgg(file io.Reader) (time.Duration, error) {
	const rateAt = 12
	pages := oggReader{file: file, table: oggChecksumTable()}
	header, body, err := pages.next()
	if err != nil {
		return 0, err
	}
	if !bytes.HasPrefix(body, []byte("\x01vorbis")) || len(body) < rateAt+4 {
		return 0, errFormat
	}
	rate := binary.LittleEndian.Uint32(body[rateAt:])
	for header[oggFlagsAt]&oggLastPage == 0 {
		if header, _, err = pages.next(); err != nil {
			return 0, err
		}
	}
	return duration(int64(binary.LittleEndian.Uint64(header[oggPositionAt:])), rate)
}

type oggReader struct {
	file  io.Reader
	table [256]uint32
	page  [oggHeaderSize + 255 + 255*255]byte
}

// next returns a page, which is valid until the next call.
func (r *oggReader) next() (header, body []byte, err error) {
	size := 0
	read := func(n int) []byte {
		piece := r.page[size : size+n]
		size += n
		if err == nil {
			_, err = io.ReadFull(r.file, piece)
		}
		return piece
	}
	header = read(oggHeaderSize)
	if err == nil && string(header[:4]) != "OggS" {
		return nil, nil, errDamaged
	}
	bodySize := 0
	for _, segment := range read(int(header[oggSegmentsAt])) {
		bodySize += int(segment)
	}
	if body = read(bodySize); err != nil {
		return nil, nil, errTruncated
	}
	stated := binary.LittleEndian.Uint32(header[oggChecksumAt:])
	clear(header[oggChecksumAt:oggSegmentsAt])
	var sum uint32
	for _, b := range r.page[:size] {
		sum = sum<<8 ^ r.table[byte(sum>>24)^b]
	}
	if sum != stated {
		return nil, nil, errDamaged
	}
	return header, body, nil
}

// oggChecksumTable is for a CRC-32 that takes the high bit first, which hash/crc32 does not offer.
func oggChecksumTable() (table [256]uint32) {
	const polynomial = 0x04c11db7
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*polynomial
		}
		table[i] = sum
	}
	return table
}
