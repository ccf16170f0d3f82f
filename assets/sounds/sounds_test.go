package sounds

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"math"
	"testing"

	"bitfall/arcade"
	"bitfall/assets/sounds/internal/score"
	"bitfall/assets/sounds/internal/synth"
)

func decodeWAV(data []byte) synth.Signal {
	const headerSize = 44
	var s synth.Signal
	for at := headerSize; at < len(data); at += 2 {
		s = append(s, float64(int16(binary.LittleEndian.Uint16(data[at:])))/math.MaxInt16)
	}
	return s
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := fs.ReadFile(Files(), path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEffectsMatchTheGenerator(t *testing.T) {
	// Processors round floating point differently.
	const tolerance = 2.0 / math.MaxInt16
	for sound := range arcade.Sounds {
		stored, fresh := decodeWAV(read(t, "effects/"+sound.String()+".wav")), score.Effect(sound)
		if len(stored) != len(fresh) || synth.Mix(stored, fresh.Gain(-1)).Peak() > tolerance {
			t.Errorf("%v is stale: run go generate ./assets/sounds", sound)
		}
	}
}

func TestEffectsStartAtOnceAndEndInSilence(t *testing.T) {
	for sound := range arcade.Sounds {
		s := decodeWAV(read(t, "effects/"+sound.String()+".wav"))
		if attack := s[:synth.Samples(0.005)].Peak(); attack < s.Peak()/10 {
			t.Errorf("%v has reached only %.3f of %.3f after 5 ms", sound, attack, s.Peak())
		}
		if edge := max(s[:1].Peak(), s[len(s)-8:].Peak()); edge > 0.001 {
			t.Errorf("%v has a step of %.4f at an end", sound, edge)
		}
	}
}

// oggSamples reads the position stated by a file's last page.
func oggSamples(data []byte) int {
	const positionAt = 6
	return int(binary.LittleEndian.Uint64(data[bytes.LastIndex(data, []byte("OggS"))+positionAt:]))
}

func TestLayersDivideTheirTunes(t *testing.T) {
	for tune := arcade.TuneGame1; tune < arcade.AllTunes; tune++ {
		whole := oggSamples(read(t, "music/"+tune.String()+".ogg"))
		layer := oggSamples(read(t, "music/"+tune.String()+"-urgent.ogg"))
		if whole%layer != 0 {
			t.Errorf("%v has %d samples and its layer %d", tune, whole, layer)
		}
		if fresh := len(score.UrgentLayer(tune)); fresh != layer {
			t.Errorf("%v has changed tempo: run go generate ./assets/sounds", tune)
		}
	}
}
