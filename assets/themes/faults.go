package themes

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
	"bitfall/assets/themes/internal/picture"
	"bitfall/config/lenient"
)

// maxWarnings keeps a folder of the wrong files from filling the log and the operator menu.
const maxWarnings = 40

// Faults are the warnings about a theme, as messages and in English. Callers must not change them.
type Faults struct {
	Messages []text.Message
	English  []string
}

// Faults names what has proved unusable so far. It only ever grows. It neither waits nor allocates.
func (t *Theme) Faults() Faults {
	if t.faults != nil {
		if warnings := t.faults.warnings.Load(); warnings != nil {
			return *warnings
		}
	}
	return Faults{}
}

// faultList is safe for concurrent use, as a background's fault is found only when it is first shown.
type faultList struct {
	mu       sync.Mutex
	all      []folder.Unused
	known    map[folder.Unused]bool
	warnings atomic.Pointer[Faults]
}

// note records a file that is not used, but was not meant to be. It reports whether that is news.
func (l *faultList) note(file string, reason text.Message) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	unused := folder.Unused{File: file, Reason: reason.String()}
	if l.known[unused] {
		return false
	}
	if l.known == nil {
		l.known = map[folder.Unused]bool{}
	}
	l.all, l.known[unused] = append(l.all, unused), true
	return true
}

// add records a fault that the operator is warned of.
func (l *faultList) add(file string, reason text.Message) {
	if !l.note(file, reason) {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	before := cmp.Or(l.warnings.Load(), new(Faults))
	warning := text.New("theme.warning", text.Word("file", shown(file)), text.Phrase("reason", reason))
	switch {
	case len(before.Messages) > maxWarnings:
		return
	case len(before.Messages) == maxWarnings:
		warning = text.New("theme.more_warnings")
	}
	l.warnings.Store(&Faults{
		Messages: append(slices.Clip(before.Messages), warning),
		English:  append(slices.Clip(before.English), warning.String()),
	})
}

func (l *faultList) unused() []folder.Unused {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.all)
}

// shown makes a file's name safe to print.
func shown(name string) string { return lenient.Excerpt(name, 200) }

func reasonOf(err error) text.Message {
	if refusal, ok := errors.AsType[picture.Refusal](err); ok {
		return refusal.Message
	}
	switch {
	case errors.Is(err, folder.ErrNotPlain):
		return text.New("theme.file.not_plain")
	case errors.Is(err, folder.ErrTooLarge):
		return text.New("theme.file.too_large", text.Digits("megabytes", folder.MaxFileSize>>20))
	case errors.Is(err, fs.ErrNotExist):
		return text.New("theme.file.absent")
	case errors.Is(err, fs.ErrPermission):
		return text.New("theme.file.forbidden")
	default:
		return text.Verbatim(err.Error())
	}
}
