package decode

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Every file in testdata/formats is this long, with one tone on the left and, unless it is mono, another on the right.
const (
	sampleSeconds   = 0.25
	leftHz, rightHz = 440, 660
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func sample(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "formats", name))
	must(tb, err)
	return data
}

// fileOf has no name, so that only its content can tell its format.
func fileOf(tb testing.TB, data []byte) *os.File {
	tb.Helper()
	file, err := os.CreateTemp("", "sound")
	must(tb, err)
	must(tb, os.Remove(file.Name()))
	tb.Cleanup(func() { _ = file.Close() })
	_, err = file.Write(data)
	must(tb, err)
	return file
}

// chunk is a chunk of a WAV file, without the byte that pads an odd length.
func chunk(name, body string) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body...)
}

// withChunk puts bytes into a WAV file at an offset, and corrects the size in its header.
func withChunk(wav []byte, at int, extra []byte) []byte {
	wav = slices.Concat(wav[:at], extra, wav[at:])
	binary.LittleEndian.PutUint32(wav[4:], uint32(len(wav)-8))
	return wav
}

func id3(size int) []byte {
	header := []byte{'I', 'D', '3', 3, 0, 0, byte(size >> 21 & 127), byte(size >> 14 & 127), byte(size >> 7 & 127)}
	return append(append(header, byte(size&127)), make([]byte, size)...)
}

func patched(data []byte, at int, with ...byte) []byte {
	data = slices.Clone(data)
	copy(data[at:], with)
	return data
}

// strength is the amplitude of one frequency on one side, as a share of full scale.
func strength(stereo []int16, side int, hz float64) float64 {
	var x, y float64
	for i := side; i < len(stereo); i += 2 {
		sin, cos := math.Sincos(2 * math.Pi * hz * float64(i/2) / Rate)
		x, y = x+cos*float64(stereo[i]), y+sin*float64(stereo[i])
	}
	return 4 * math.Hypot(x, y) / float64(len(stereo)) / 32768
}
