package audio

import (
	"errors"
	"path"

	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
	"bitfall/audio/internal/decode"
	"bitfall/config/lenient"
)

const longestName = 200

var errNoRoom = errors.New("no room for the clip")

// fault is a file that is not used.
type fault struct {
	file   string
	reason text.Message
	// builtInPlays says that it leaves its part to the built-in sound. builtIn says that it is the built-in sound.
	builtInPlays, builtIn bool
}

func (f fault) warning() text.Message {
	file, reason := text.Word("file", lenient.Excerpt(f.file, longestName)), text.Phrase("reason", f.reason)
	switch {
	case f.builtIn:
		return text.New("sound.built_in_failed", file, reason)
	case f.builtInPlays:
		return text.New("sound.file_refused", file, reason)
	case f.reason.ID == "sound.reason.misspelled":
		return text.New("sound.file_queried", file, reason)
	}
	return text.New("sound.file_unused", file, reason)
}

func playedInstead(file folder.File) text.Message {
	return text.New("sound.reason.duplicate", text.Word("file", path.Base(file.Name)))
}

func reasonFor(err error, p part) text.Message {
	switch {
	case errors.Is(err, decode.ErrFormat):
		return text.New("sound.reason.format")
	case errors.Is(err, decode.ErrDamaged):
		return text.New("sound.reason.damaged")
	case errors.Is(err, decode.ErrCutShort):
		return text.New("sound.reason.cut_short")
	case errors.Is(err, decode.ErrEmpty):
		return text.New("sound.reason.empty")
	case errors.Is(err, decode.ErrUnsupported):
		return text.New("sound.reason.unsupported")
	case errors.Is(err, decode.ErrTooLong):
		return text.New("sound.reason.too_long", text.Count(int(p.longest.Seconds())))
	case errors.Is(err, errNoRoom):
		return text.New("sound.reason.no_room", text.Number("size", clipBudget>>20))
	case errors.Is(err, folder.ErrTooLarge):
		return text.New("sound.reason.too_large", text.Number("size", folder.MaxFileSize>>20))
	case errors.Is(err, folder.ErrNotPlain):
		return text.New("sound.reason.not_a_file")
	}
	return text.Verbatim(err.Error())
}
