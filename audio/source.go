package audio

// #include <stdlib.h>
// #include <SDL_mixer.h>
import "C"

import (
	"bytes"
	"errors"
	"io"
	"time"
	"unsafe"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"

	"bitfall/assets/sounds"
)

var errEmpty = errors.New("it holds no sound")

// source is an encoded file that SDL_mixer can read.
type source struct {
	reader *sdl.RWops
	length time.Duration
	// memory backs a built-in file. It is C's, because SDL keeps a pointer to it.
	memory unsafe.Pointer
}

func openFile(file themeFile) (source, error) {
	reader := sdl.RWFromFile(file.path, "rb")
	if reader == nil {
		return source{}, sdl.GetError()
	}
	return source{reader: reader, length: file.length}, nil
}

func openBuiltIn(p part) (source, error) {
	file, err := sounds.Files().Open(p.builtIn)
	if err != nil {
		return source{}, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return source{}, err
	}
	s := source{memory: C.malloc(C.size_t(info.Size()))}
	data := unsafe.Slice((*byte)(s.memory), info.Size())
	if _, err = io.ReadFull(file, data); err == nil {
		s.length, err = measure(bytes.NewReader(data), info.Size())
	}
	if err == nil {
		s.reader, err = sdl.RWFromMem(data)
	}
	if err != nil {
		C.free(s.memory)
		return source{}, err
	}
	return s, nil
}

func (s source) close() {
	_ = s.reader.Close() // It was only read.
	C.free(s.memory)
}

// loadPart decodes the theme's file for a part or, failing that, the built-in one. The decoder takes over the source.
func loadPart[T clip | *stream](from *theme, p part, decode func(source) (T, error)) T {
	load := func(s source, err error) (loaded T, _ error) {
		if err != nil {
			return loaded, err
		}
		return decode(s)
	}
	if file, ok := from.files[p]; ok {
		loaded, err := load(openFile(file))
		if err == nil {
			return loaded
		}
		from.reject(p, err)
	}
	loaded, err := load(openBuiltIn(p))
	if err != nil {
		from.warn("The built-in sound " + p.name + " cannot be played: " + err.Error() + ". Reinstall SDL_mixer.")
	}
	return loaded
}

// decodeClip has SDL_mixer decode a source and convert it to the device's format.
func decodeClip(s source) (clip, error) {
	defer s.close()
	chunk, err := mix.LoadWAVRW(s.reader, false)
	if err != nil {
		return clip{}, err
	}
	defer chunk.Free()
	// The binding hides a chunk's samples.
	raw := (*C.Mix_Chunk)(unsafe.Pointer(chunk))
	if raw.alen == 0 {
		return clip{}, errEmpty
	}
	return newClip(unsafe.Slice((*int16)(unsafe.Pointer(raw.abuf)), raw.alen/2)), nil
}

// stream is a tune that SDL_mixer decodes as it plays.
type stream struct {
	source
	music *mix.Music
}

func openStream(s source) (*stream, error) {
	const keepSource = 0
	music, err := mix.LoadMUSRW(s.reader, keepSource)
	if err != nil {
		s.close()
		return nil, err
	}
	return &stream{s, music}, nil
}

func (s *stream) close() {
	s.music.Free()
	s.source.close()
}
