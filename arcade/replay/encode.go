package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"

	"bitfall/arcade/engine"
)

const (
	magic   = "BFREPLAY"
	version = 1

	// The preamble is the magic, then the version, the file's size, the body's size and the width of a check.
	versionAt    = len(magic)
	fileSizeAt   = versionAt + 2
	bodySizeAt   = fileSizeAt + 4
	widthAt      = bodySizeAt + 4
	preambleSize = widthAt + 1

	// A file may take budgetSize bytes for every budgetTicks, and a shorter one that much too.
	budgetSize  = 49_000
	budgetTicks = 10 * 60 * engine.TicksPerSecond
)

// Encode returns the file of the match so far. Recording may go on afterwards.
// It reads nothing of the match but its setup, so it is safe after a panic in Step.
func (r *Recorder) Encode(info Info) []byte {
	head := newHeader(info, r.match)
	head.Ticks, head.Interrupted = r.ticks, r.interrupted()
	sections := [][]byte{mustJSON(head)}
	for _, t := range r.tracks {
		sections = append(sections, t.buttons, t.lengths)
	}
	body := deflate(sections...)

	checked := len(r.lowBytes)
	fixed := preambleSize + len(body) + checkpointsSize(checked) + crc32.Size
	width := checkWidth(checked, fixed)
	size := fixed + packedSize(checked, width)

	file := append(make([]byte, 0, size), magic...)
	file = binary.BigEndian.AppendUint16(file, version)
	file = binary.BigEndian.AppendUint32(file, uint32(size))
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	file = append(file, byte(width))
	file = append(file, body...)
	file = appendPacked(file, r.lowBytes, width)
	file = append(file, r.checkpoints...)
	if checked%checkpointTicks != 0 {
		file = binary.BigEndian.AppendUint32(file, uint32(r.sum))
	}
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

// checkWidth gives each tick as many check bits as the budget has left, and at least one.
func checkWidth(ticks, used int) int {
	budget := int(budgetSize * int64(max(ticks, budgetTicks)) / budgetTicks)
	width := maxCheckBits
	for width > 1 && used+packedSize(ticks, width) > budget {
		width--
	}
	return width
}

// deflate compresses sections, each after its length. Huffman coding alone is quick
// enough for the frame loop, and the flushes give each section a code of its own.
func deflate(sections ...[]byte) []byte {
	var body bytes.Buffer
	// The level is valid and a Buffer takes every write, so none of these calls can fail.
	w, _ := flate.NewWriter(&body, flate.HuffmanOnly)
	for _, section := range sections {
		_, _ = w.Write(binary.BigEndian.AppendUint32(nil, uint32(len(section))))
		_, _ = w.Write(section)
		_ = w.Flush()
	}
	_ = w.Close()
	return body.Bytes()
}

func mustJSON[T header | storedRules](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // These types hold only numbers, strings and booleans.
	}
	return text
}
