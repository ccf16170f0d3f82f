package synth

import (
	"encoding/binary"
	"math"
)

// WAV encodes channels of one length as a 16-bit WAV file.
func WAV(channels ...Signal) []byte {
	const pcm, formatSize, headerRest = 1, 16, 36
	le := binary.LittleEndian
	frameSize := 2 * len(channels)
	dataSize := uint32(frameSize * len(channels[0]))
	b := le.AppendUint32([]byte("RIFF"), headerRest+dataSize)
	b = le.AppendUint32(append(b, "WAVEfmt "...), formatSize)
	b = le.AppendUint16(le.AppendUint16(b, pcm), uint16(len(channels)))
	b = le.AppendUint32(le.AppendUint32(b, Rate), uint32(Rate*frameSize))
	b = le.AppendUint16(le.AppendUint16(b, uint16(frameSize)), 16)
	b = le.AppendUint32(append(b, "data"...), dataSize)
	for i := range channels[0] {
		for _, channel := range channels {
			b = le.AppendUint16(b, uint16(int16(math.Round(min(1, max(-1, channel[i]))*math.MaxInt16))))
		}
	}
	return b
}
