package audio

import (
	"cmp"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/audio/internal/alsa"
)

// finder chooses among the running driver's outputs. Its methods may block.
type finder struct {
	// outputs begins with the default. cards is ALSA's cards when they were listed.
	outputs []output
	cards   string
	onALSA  bool
}

// open opens the best output that will open. Its error is that of the first. No device may be open.
func (f *finder) open(chosen string, frames int) (*device, error) {
	f.cards, f.onALSA = alsa.Cards(), usingALSA()
	f.outputs = append([]output{defaultOutput()}, namedOutputs()...)
	var firstErr error
	for _, candidate := range ranked(f.outputs, chosen) {
		for _, route := range candidate.routes {
			opened, err := openDevice(route, frames)
			if err == nil {
				opened.output, opened.chosen = candidate, chosen
				return opened, nil
			}
			firstErr = cmp.Or(firstErr, err)
		}
	}
	return nil, firstErr
}

// shouldReopen says whether a better output than the open one has become available. added says that SDL has
// announced a device.
func (f *finder) shouldReopen(open *device, added bool) bool {
	switch {
	case f.onALSA && alsa.Cards() != f.cards:
		return true // ALSA must read its configuration again, which it cannot while a device is open.
	case open.isStandIn() || !f.onALSA && (added || sdl.GetNumAudioDevices(false) != len(f.outputs)-1):
		f.outputs = append(f.outputs[:1], namedOutputs()...)
	}
	if open.output.rank <= rankConfigured && !open.isStandIn() {
		return false
	}
	outputs := ranked(f.outputs, open.chosen)
	current := rankBroken
	if i := slices.IndexFunc(outputs, func(o output) bool { return o.name == open.output.name }); i >= 0 {
		current = outputs[i].rank
	}
	return slices.ContainsFunc(outputs, func(o output) bool {
		return o.rank < current && slices.ContainsFunc(o.routes, canOpen)
	})
}

// appendNames leaves out the default, which is one of the others.
func (f *finder) appendNames(names []string) []string {
	for _, o := range f.outputs[min(1, len(f.outputs)):] {
		names = append(names, o.name)
	}
	return names
}
