package audio

import (
	"context"
	"time"

	"github.com/veandco/go-sdl2/mix"

	"bitfall/arcade"
	"bitfall/arcade/text"
)

const (
	// A tune comes in just slowly enough not to click, so that its first beat is whole.
	startFade  = 4 * time.Millisecond
	pauseFade  = 40 * time.Millisecond
	changeFade = 350 * time.Millisecond
)

// player plays one tune at a time. The fades are the sample mixer's,
// as SDL_mixer's own block and move in audible steps.
type player struct {
	output sampleMixer
	device *device
	theme  *theme
	bank   *bank

	tune arcade.Tune
	// stream is nil if nothing is playing. fadeIn is how its next rise should go.
	stream stream
	fadeIn time.Duration
}

// follow moves toward the music that is wanted, and says whether it is there.
func (p *player) follow(ctx context.Context, tune arcade.Tune, paused bool) (settled bool) {
	if p.stream != nil && p.stream.stopped(p.output) {
		p.theme.reject(tunePart(p.tune), text.New("sound.reason.stopped"))
		p.stop()
	}
	if tune != p.tune {
		p.fadeIn = changeFade
		if !p.fadeOut(changeFade) {
			return false
		}
		p.stop()
		if p.theme.isChecking(tunePart(tune)) {
			return true // The worker is woken when that is done.
		}
		p.start(ctx, tune)
	}
	if p.stream == nil {
		return true
	}
	if paused {
		p.fadeIn = pauseFade
		return p.fadeOut(pauseFade)
	}
	p.device.lock()
	defer p.device.unlock()
	p.hold(false)
	p.output.fadeTune(1, p.fadeIn)
	return true
}

// fadeOut holds the tune once it is silent, and says whether it is.
func (p *player) fadeOut(length time.Duration) bool {
	p.device.lock()
	defer p.device.unlock()
	silent := p.output.fadeTune(0, length)
	if silent {
		p.hold(true)
	}
	return silent
}

// hold stops or starts the tune and the sample mixer's count of it together. The device must be locked.
func (p *player) hold(held bool) {
	if held {
		mix.PauseMusic()
	} else {
		mix.ResumeMusic()
	}
	p.output.holdTune(held)
}

// start leaves a tune held at its beginning.
func (p *player) start(ctx context.Context, tune arcade.Tune) {
	p.tune, p.fadeIn = tune, startFade
	if tune == arcade.NoTune {
		return
	}
	if p.stream = openStream(ctx, p.theme, tunePart(tune)); p.stream == nil {
		return
	}
	p.device.lock()
	defer p.device.unlock()
	p.stream.play(p.output, p.bank.layerFor(tune, p.theme))
	p.hold(true)
}

func (p *player) stop() {
	if p.stream != nil {
		p.device.lock()
		p.hold(true)
		p.device.unlock()
		p.stream.close()
	}
	p.tune, p.stream = arcade.NoTune, nil
}
