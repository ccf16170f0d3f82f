package audio

import (
	"errors"
	"time"

	"github.com/veandco/go-sdl2/mix"

	"bitfall/arcade"
)

const (
	// A tune comes in just slowly enough not to click, so that its first beat is whole.
	startFade  = 4 * time.Millisecond
	pauseFade  = 40 * time.Millisecond
	changeFade = 350 * time.Millisecond
)

var errStopped = errors.New("it stopped in the middle")

// player plays one tune at a time. The fades are the desk's, as SDL_mixer's own block and move in audible steps.
type player struct {
	desk   desk
	device *device
	theme  *theme
	bank   *bank

	tune arcade.Tune
	// stream is nil if nothing is playing. fadeIn is how its next rise should go.
	stream *stream
	fadeIn time.Duration
}

// follow moves toward the music that is wanted, and says whether it is there.
func (p *player) follow(tune arcade.Tune, paused bool) (settled bool) {
	if p.stream != nil && !mix.PlayingMusic() {
		p.theme.reject(tunePart(p.tune), errStopped)
		p.stop()
	}
	if tune != p.tune {
		p.fadeIn = changeFade
		if !p.fadeOut(changeFade) {
			return false
		}
		p.stop()
		p.start(tune)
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
	p.desk.fadeTune(1, p.fadeIn)
	return true
}

// fadeOut holds the tune once it is silent, and says whether it is.
func (p *player) fadeOut(length time.Duration) bool {
	p.device.lock()
	defer p.device.unlock()
	silent := p.desk.fadeTune(0, length)
	if silent {
		p.hold(true)
	}
	return silent
}

// hold stops or starts the tune and the desk's count of it together. The device must be locked.
func (p *player) hold(held bool) {
	if held {
		mix.PauseMusic()
	} else {
		mix.ResumeMusic()
	}
	p.desk.holdTune(held)
}

// start leaves a tune held at its beginning.
func (p *player) start(tune arcade.Tune) {
	const forever = -1
	p.tune, p.fadeIn = tune, startFade
	if tune == arcade.NoTune {
		return
	}
	if p.stream = loadPart(p.theme, tunePart(tune), openStream); p.stream == nil {
		return
	}
	p.device.lock()
	defer p.device.unlock()
	_ = p.stream.music.Play(forever) // If it fails, follow finds the tune stopped.
	p.desk.startTune(p.stream.length, p.bank.layerFor(tune, p.theme))
	p.hold(true)
}

func (p *player) stop() {
	if p.stream != nil {
		mix.HaltMusic()
		p.stream.close()
	}
	p.tune, p.stream = arcade.NoTune, nil
}
