package audio

import (
	"context"

	"bitfall/audio/internal/decode"
)

// stream is a tune that is decoded as it plays.
type stream interface {
	// play needs the device to be locked.
	play(output sampleMixer, layer clip)
	stopped(output sampleMixer) bool
	close()
}

// openStream opens the theme's tune or, failing that, the built-in one. It is nil if neither will play.
func openStream(ctx context.Context, from *theme, p part) stream {
	if r, replaced := from.replacements[p]; replaced {
		tune, err := openThemeTune(ctx, r)
		switch {
		case err == nil:
			return tune
		case ctx.Err() != nil:
			return nil
		}
		from.reject(p, reasonFor(err, p))
	}
	tune, err := openBuiltInTune(p)
	if err != nil {
		from.builtInFailed(p, err)
		return nil
	}
	return tune
}

// themeTune is a tune that another process decodes, and the sample mixer reads from a pipe.
type themeTune struct {
	loop   *decode.Loop
	frames int
}

func openThemeTune(ctx context.Context, r replacement) (themeTune, error) {
	file, err := r.file.Open()
	if err != nil {
		return themeTune{}, err
	}
	defer func() { _ = file.Close() }()
	loop, err := decode.StartLoop(ctx, file)
	return themeTune{loop, r.frames}, err
}

func (t themeTune) play(output sampleMixer, layer clip) {
	output.startTune(t.frames, t.loop.Pipe(), layer)
}

func (themeTune) stopped(output sampleMixer) bool { return output.pipeFailed() }

func (t themeTune) close() { t.loop.Close() }
