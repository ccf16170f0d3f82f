package audio

import (
	"time"

	"bitfall/arcade"
)

// The folders of a theme.
const (
	effectsFolder = "sounds"
	musicFolder   = "music"
)

// Effects and layers are kept decoded, at up to 11 MB a minute. Tunes are streamed.
const (
	longestEffect = 30 * time.Second
	longestLayer  = 2 * time.Minute
	longestTune   = 10 * time.Hour
)

// part is one piece of sound that a theme may replace.
type part struct {
	folder, name string
	longest      time.Duration
	// builtIn is its path among the embedded files.
	builtIn string
	// streamed is true of tunes. The rest are kept decoded.
	streamed bool
}

func effectPart(sound arcade.Sound) part {
	return part{effectsFolder, sound.String(), longestEffect, "effects/" + sound.String() + ".wav", false}
}

func tunePart(tune arcade.Tune) part {
	p := musicPart(tune.String(), longestTune)
	p.streamed = true
	return p
}

// layerPart is what is added to a game tune while a stack is near the top.
func layerPart(tune arcade.Tune) part { return musicPart(tune.String()+"-urgent", longestLayer) }

// heartbeatPart is the layer for a theme's tune that has none of its own. It has no key to clash with.
func heartbeatPart() part { return musicPart("heartbeat", longestLayer) }

func musicPart(name string, longest time.Duration) part {
	return part{musicFolder, name, longest, "music/" + name + ".ogg", false}
}

func allParts() []part {
	var parts []part
	for sound := range arcade.Sounds {
		parts = append(parts, effectPart(sound))
	}
	parts = append(parts, tunePart(arcade.TuneTitle), heartbeatPart())
	for tune := arcade.TuneGame1; tune < arcade.AllTunes; tune++ {
		parts = append(parts, tunePart(tune), layerPart(tune))
	}
	return parts
}
