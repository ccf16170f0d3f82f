package audio

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"bitfall/assets/sounds"
)

// embedded is a built-in file where it lies in the program. It is read-only and never moves, so C may point to it.
type embedded []byte

// loadEmbedded reads a file in from the disk, so that the audio thread need not wait for that.
func loadEmbedded(p part) embedded {
	content := sounds.Content(p.builtIn)
	e := embedded(unsafe.Slice(unsafe.StringData(content), len(content)))
	_ = unix.Madvise(e.wholePages(), unix.MADV_POPULATE_READ) // Before Linux 5.14, they are read as they are played.
	return e
}

// unload leaves a file's memory to the system's cache. Otherwise every tune that has played would stay in the process.
func (e embedded) unload() {
	_ = unix.Madvise(e.wholePages(), unix.MADV_DONTNEED) // If it fails, they stay.
}

func (e embedded) wholePages() []byte {
	size := os.Getpagesize()
	before := int(-uintptr(unsafe.Pointer(unsafe.SliceData(e))) % uintptr(size))
	rest := e[min(before, len(e)):]
	return rest[:len(rest)/size*size]
}
