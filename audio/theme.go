package audio

import (
	"context"
	"slices"

	"bitfall/arcade/text"
	"bitfall/assets/themes/folder"
	"bitfall/audio/internal/decode"
)

// clipBudget is the most memory, in bytes, that a theme's effects and layers may take together.
const clipBudget = 100 << 20

// theme is the files that replace built-in parts, and what is wrong with the others. It needs no sound device.
type theme struct {
	listing      folder.Listing
	replacements map[part]replacement
	faults       []fault

	// Tunes are decoded from end to end before they are trusted, which takes seconds and so is done aside.
	unchecked []part
	checked   chan choice
	cancel    context.CancelFunc
}

// replacement is a file that decodes. A tune has a length, and anything else a clip.
type replacement struct {
	file   folder.File
	frames int
	clip   clip
}

// choice is the outcome of trying the files that are named for one part.
type choice struct {
	part        part
	replacement replacement
	found       bool
	faults      []fault
}

// CheckTheme names every file in a theme's sound folders that the game would not use. It decodes them all.
func CheckTheme(dir string) []folder.Unused {
	var unused []folder.Unused
	for _, f := range faultsOf(dir) {
		unused = append(unused, folder.Unused{File: f.file, Reason: f.reason.String()})
	}
	return unused
}

func faultsOf(dir string) []fault {
	t := readTheme(context.Background(), folder.List(dir).Sounds(), func() {})
	defer t.close()
	for len(t.unchecked) > 0 {
		t.adopt(<-t.checked)
	}
	return t.faults
}

// readTheme decodes the effects and layers. It calls notify, from another goroutine, when there is a tune to collect.
func readTheme(ctx context.Context, listing folder.Listing, notify func()) *theme {
	files, faults := filesByPart(listing)
	t := &theme{listing: listing, replacements: map[part]replacement{}, faults: faults}
	ctx, t.cancel = context.WithCancel(ctx)
	parts := slices.DeleteFunc(allParts(), func(p part) bool { return len(files[p]) == 0 })
	tunes := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !p.streamed })
	t.unchecked, t.checked = slices.Clone(tunes), make(chan choice, len(tunes))
	go func() {
		for _, p := range tunes {
			t.checked <- choose(ctx, p, files[p], 0)
			notify()
		}
	}()
	room := clipBudget
	for _, p := range parts {
		if !p.streamed {
			chosen := choose(ctx, p, files[p], room)
			room -= chosen.replacement.clip.bytes()
			t.adopt(chosen)
		}
	}
	return t
}

// choose takes the first file that decodes, and that fits in the room left for clips.
func choose(ctx context.Context, p part, files []folder.File, room int) choice {
	c := choice{part: p}
	for _, file := range files {
		if c.found {
			c.faults = append(c.faults, fault{file: file.Name, reason: playedInstead(c.replacement.file)})
			continue
		}
		loaded, err := load(ctx, p, file, room)
		switch {
		case ctx.Err() != nil:
			loaded.clip.free()
			return choice{part: p}
		case err != nil:
			c.faults = append(c.faults, fault{file: file.Name, reason: reasonFor(err, p)})
		default:
			c.replacement, c.found = loaded, true
		}
	}
	for i := range c.faults {
		c.faults[i].builtInPlays = !c.found
	}
	return c
}

func load(ctx context.Context, p part, file folder.File, room int) (replacement, error) {
	opened, err := file.Open()
	if err != nil {
		return replacement{}, err
	}
	defer func() { _ = opened.Close() }()
	if p.streamed {
		frames, err := decode.Count(ctx, opened, p.longest)
		return replacement{file: file, frames: frames}, err
	}
	samples, err := decode.Whole(ctx, opened, p.longest)
	if err != nil {
		return replacement{}, err
	}
	loaded := newClip(samples)
	if loaded.bytes() > room {
		loaded.free()
		return replacement{}, errNoRoom
	}
	return replacement{file: file, clip: loaded}, nil
}

// collect takes in the tunes that have been checked since last time.
func (t *theme) collect() {
	for len(t.checked) > 0 {
		t.adopt(<-t.checked)
	}
}

func (t *theme) adopt(c choice) {
	t.unchecked = slices.DeleteFunc(t.unchecked, func(p part) bool { return p == c.part })
	t.faults = append(t.faults, c.faults...)
	if c.found {
		t.replacements[c.part] = c.replacement
	}
}

func (t *theme) isChecking(p part) bool { return slices.Contains(t.unchecked, p) }

func (t *theme) replaces(p part) bool {
	_, replaced := t.replacements[p]
	return replaced
}

// reject gives up a tune that passed the check but would not play.
func (t *theme) reject(p part, reason text.Message) {
	if r, replaced := t.replacements[p]; replaced {
		delete(t.replacements, p)
		t.faults = append(t.faults, fault{file: r.file.Name, reason: reason, builtInPlays: true})
	}
}

// builtInFailed notes that SDL_mixer cannot play one of our own files.
func (t *theme) builtInFailed(p part, err error) {
	if !slices.ContainsFunc(t.faults, func(f fault) bool { return f.builtIn && f.file == p.name }) {
		t.faults = append(t.faults, fault{file: p.name, reason: text.Verbatim(err.Error()), builtIn: true})
	}
}

// close frees the clips, so nothing may be playing them.
func (t *theme) close() {
	t.cancel()
	for _, r := range t.replacements {
		r.clip.free()
	}
}
