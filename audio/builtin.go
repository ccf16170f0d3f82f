package audio

// #include <SDL_mixer.h>
import "C"

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"github.com/veandco/go-sdl2/mix"
	"github.com/veandco/go-sdl2/sdl"
)

// builtInFile is an embedded file, for SDL_mixer to decode in this process. A theme's files never come this way.
type builtInFile struct {
	reader *sdl.RWops
	data   embedded
}

func openBuiltIn(p part) (builtInFile, error) {
	data := loadEmbedded(p)
	reader, err := sdl.RWFromMem(data)
	return builtInFile{reader, data}, err
}

func (f builtInFile) close() {
	_ = f.reader.Close() // It was only read.
	f.data.unload()
}

// embeddedEffect plays from where it lies in the program. The generator writes mono WAV files at the mixer's rate.
func embeddedEffect(p part) clip {
	const headerSize = 44
	return borrowedClip(loadEmbedded(p)[headerSize:])
}

// builtInLayer needs an open device, to whose format SDL_mixer converts.
func builtInLayer(p part) (clip, error) {
	file, err := openBuiltIn(p)
	if err != nil {
		return clip{}, err
	}
	defer file.close()
	chunk, err := mix.LoadWAVRW(file.reader, false)
	if err != nil {
		return clip{}, err
	}
	defer chunk.Free()
	// The binding hides a chunk's samples.
	raw := (*C.Mix_Chunk)(unsafe.Pointer(chunk))
	return newClip(unsafe.Slice((*int16)(unsafe.Pointer(raw.abuf)), raw.alen/2)), nil
}

// builtInTune is a tune that SDL_mixer decodes as it plays.
type builtInTune struct {
	file  builtInFile
	music *mix.Music
}

func openBuiltInTune(p part) (*builtInTune, error) {
	const keepSource = 0
	file, err := openBuiltIn(p)
	if err != nil {
		return nil, err
	}
	music, err := mix.LoadMUSRW(file.reader, keepSource)
	if err != nil {
		file.close()
		return nil, err
	}
	return &builtInTune{file, music}, nil
}

func (t *builtInTune) play(output sampleMixer, layer clip) {
	const forever = -1
	_ = t.music.Play(forever) // If it fails, the player finds the tune stopped.
	// An Ogg file's last page has its length.
	const positionAt = 6
	lastPage := t.file.data[bytes.LastIndex(t.file.data, []byte("OggS\x00\x04")):]
	output.startTune(int(binary.LittleEndian.Uint64(lastPage[positionAt:])), noPipe, layer)
}

func (*builtInTune) stopped(sampleMixer) bool { return !mix.PlayingMusic() }

func (t *builtInTune) close() {
	mix.HaltMusic()
	t.music.Free()
	t.file.close()
}
