package audio

import "bitfall/arcade"

// bank is the sound that is kept decoded. It outlasts the device.
type bank struct {
	effects [arcade.Sounds]clip
	// The layers are decoded up front because SDL_mixer stops the audio thread while it decodes an OGG.
	layers    [arcade.Tunes]clip
	heartbeat clip
}

// loadBank needs an open device. It leaves the rest silent once cancelled.
func loadBank(from *theme, cancelled func() bool) *bank {
	load := func(p part) clip {
		if cancelled() {
			return clip{}
		}
		return loadPart(from, p, decodeClip)
	}
	b := &bank{heartbeat: load(heartbeatPart())}
	for sound := range arcade.Sounds {
		b.effects[sound] = load(effectPart(sound))
	}
	for tune := arcade.TuneGame1; tune < arcade.Tunes; tune++ {
		b.layers[tune] = load(layerPart(tune))
	}
	return b
}

// layerFor never puts a built-in layer over a theme's tune, whose key and tempo it would not share.
func (b *bank) layerFor(tune arcade.Tune, from *theme) clip {
	if from.replaces(tunePart(tune)) && !from.replaces(layerPart(tune)) {
		return b.heartbeat
	}
	return b.layers[tune]
}

func (b *bank) free() {
	for _, effect := range b.effects {
		effect.free()
	}
	for _, layer := range b.layers {
		layer.free()
	}
	b.heartbeat.free()
}
