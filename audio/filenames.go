package audio

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"bitfall/arcade/spelling"
	"bitfall/arcade/text"
	"bitfall/assets/sounds"
	"bitfall/assets/themes/folder"
)

// filesByPart sorts out a theme's files by their names. Those for one part are in the order in which to try them.
func filesByPart(listing folder.Listing) (map[part][]folder.File, []fault) {
	files := map[part][]folder.File{}
	var faults []fault
	for _, file := range listing.Files {
		p, reason := partNamed(file.Name)
		switch {
		case reason.IsZero() && isExported(file, p):
		case reason.IsZero():
			files[p] = append(files[p], file)
		case file.Err != nil:
			faults = append(faults, fault{file: file.Name, reason: reasonFor(file.Err, p)})
		default:
			faults = append(faults, fault{file: file.Name, reason: reason})
		}
	}
	for _, rivals := range files {
		slices.SortStableFunc(rivals, func(a, b folder.File) int { return endingOrder(a) - endingOrder(b) })
	}
	return files, faults
}

// endingOrder puts .ogg and .wav first: where there are two files, that one was made for the game from the other.
func endingOrder(file folder.File) int {
	if ending := strings.ToLower(path.Ext(file.Name)); ending == ".ogg" || ending == ".wav" {
		return 0
	}
	return 1
}

// partNamed finds the part that a file's name asks for, whatever its endings, or says why there is none.
func partNamed(fileName string) (_ part, reason text.Message) {
	dir, base := path.Split(strings.ToLower(fileName))
	name, _, _ := strings.Cut(base, ".")
	name = strings.TrimSpace(name)
	parts := allParts()
	names := make([]string, len(parts))
	for i, p := range parts {
		names[i] = p.name
	}
	meant, ok := spelling.Nearest(name, names, strings.ToLower)
	if !ok || name == "readme" { // That is near enough to "refuse" to get a silly suggestion.
		return part{}, text.New("sound.reason.unknown_name")
	}
	nearest := parts[slices.Index(names, meant)]
	switch {
	case name != nearest.name:
		return part{}, text.New("sound.reason.misspelled", text.Word("name", nearest.folder+"/"+nearest.name))
	case dir != nearest.folder+"/":
		return part{}, text.New("sound.reason.misplaced", text.Word("folder", nearest.folder))
	}
	return nearest, text.Message{}
}

// isExported recognises an unchanged copy of a built-in file. That replaces nothing, so it does
// not compete with the operator's own file, nor put a built-in layer over the operator's tune.
func isExported(file folder.File, p part) bool {
	if info, err := fs.Stat(sounds.Files(), p.builtIn); err != nil || info.Size() != file.Size {
		return false
	}
	ours, _ := fs.ReadFile(sounds.Files(), p.builtIn)
	theirs, err := file.Read(file.Size)
	return err == nil && bytes.Equal(ours, theirs)
}
