package audio

import (
	"context"

	"bitfall/arcade"
)

// bank is the sound that is kept decoded, the theme's or else our own. It outlasts the device, but not the theme.
type bank struct {
	effects [arcade.Sounds]clip
	// The layers are decoded up front because SDL_mixer stops the audio thread while it decodes an OGG.
	layers    [arcade.AllTunes]clip
	heartbeat clip
	// decoded are the clips that the bank must free.
	decoded []clip
}

// loadBank needs an open device. It leaves the layers silent once cancelled.
func loadBank(ctx context.Context, from *theme) *bank {
	b := &bank{}
	loadLayer := func(p part) clip {
		if from.replaces(p) || ctx.Err() != nil {
			return from.replacements[p].clip
		}
		loaded, err := builtInLayer(p)
		if err != nil {
			from.builtInFailed(p, err)
		}
		b.decoded = append(b.decoded, loaded)
		return loaded
	}
	b.heartbeat = loadLayer(heartbeatPart())
	for sound := range arcade.Sounds {
		if p := effectPart(sound); from.replaces(p) {
			b.effects[sound] = from.replacements[p].clip
		} else {
			b.effects[sound] = embeddedEffect(p)
		}
	}
	for tune := arcade.TuneGame1; tune < arcade.AllTunes; tune++ {
		b.layers[tune] = loadLayer(layerPart(tune))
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
	for _, loaded := range b.decoded {
		loaded.free()
	}
}
