package themes

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"bitfall/arcade/spelling"
	"bitfall/arcade/text"
)

// part is what one file of a theme replaces. It is the file's name without its extension.
type part string

// The parts, apart from the numbered backgrounds.
const (
	settingsPart part = "theme"
	fontPart     part = "font"
	blocksPart   part = "blocks"
	logoPart     part = "logo"
	panelPart    part = "panel"
	panel1Part   part = "panel1"
	panel2Part   part = "panel2"
	well1Part    part = "well1"
	well2Part    part = "well2"
)

const (
	settingsFile   = "theme.toml"
	maxBackgrounds = 32
)

func backgroundPart(index int) part { return part(fmt.Sprint("background", index+1)) }

// exportedName is the name that Export gives a part's file. Of several files for one part, that one is used.
func (p part) exportedName() string {
	switch p {
	case settingsPart:
		return settingsFile
	case fontPart:
		return "font.ttf"
	default:
		return string(p) + ".png"
	}
}

func allParts() []part {
	parts := []part{settingsPart, fontPart, blocksPart, logoPart, panelPart, panel1Part, panel2Part, well1Part, well2Part}
	for i := range maxBackgrounds {
		parts = append(parts, backgroundPart(i))
	}
	return parts
}

// stem is a file's name as a part would have it: "Background 01.png.jpg" gives "background1".
func stem(name string) string {
	name = strings.ToLower(path.Base(name))
	name = strings.TrimSuffix(name, path.Ext(name))
	// A desktop that hides extensions leads people to add a second.
	for hasExtension(name, partExtensions+" .toml") {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	name = strings.TrimSpace(name)
	word := strings.TrimRight(name, "0123456789")
	if number, err := strconv.Atoi(name[len(word):]); err == nil {
		return strings.TrimRight(word, "-_ ") + strconv.Itoa(number)
	}
	if name == "background" {
		return string(backgroundPart(0))
	}
	return name
}

// partNamed finds the part that a file's name asks for, wherever the file lies.
func partNamed(name string, parts []part) (part, bool) {
	p, lower := part(stem(name)), strings.ToLower(path.Base(name))
	if p == settingsPart {
		return p, slices.Contains([]string{settingsFile, settingsFile + ".txt", settingsFile + ".toml"}, lower)
	}
	return p, slices.Contains(parts, p) && !isSetAside(lower)
}

// isSetAside recognises a file that was renamed to keep it out of use, or has not finished downloading.
func isSetAside(name string) bool {
	inner := strings.TrimSuffix(name, path.Ext(name))
	return strings.HasSuffix(name, "~") || hasExtension(name, ".bak .old .orig .off .disabled .tmp") ||
		hasExtension(inner, partExtensions) && !hasExtension(name, partExtensions)
}

func hasExtension(name, extensions string) bool {
	return slices.Contains(strings.Fields(extensions), strings.ToLower(path.Ext(name)))
}

const (
	pictureExtensions = ".png .jpg .jpeg .jfif .webp .bmp .gif .avif .heic .tif .tiff .jxl .tga"
	fontExtensions    = ".ttf .otf .ttc .woff .woff2"
	partExtensions    = pictureExtensions + " " + fontExtensions
	soundExtensions   = ".wav .ogg .oga .mp3 .flac .opus .m4a"
	archiveExtensions = ".zip .7z .rar .tar .gz .tgz .xz"
)

// whyNoPart explains a file that replaces nothing. It is meant for the game unless it is such as a readme.
func whyNoPart(name string, parts []part) (reason text.Message, meant bool) {
	_, named := partNamed(name, parts)
	switch {
	case strings.HasPrefix(name, "../"):
		return text.New("theme.file.outside"), named
	case strings.Contains(name, "/") && !hasExtension(name, soundExtensions):
		return text.New("theme.file.in_subfolder"), named
	case hasExtension(name, soundExtensions):
		return text.New("theme.file.stray_sound"), true
	case hasExtension(name, archiveExtensions):
		return text.New("theme.file.archive"), false
	case hasExtension(name, fontExtensions):
		return text.New("theme.file.rename", text.Word("name", string(fontPart)+strings.ToLower(path.Ext(name)))), true
	case hasExtension(name, ".toml"):
		return text.New("theme.file.rename", text.Word("name", settingsFile)), false
	case !hasExtension(name, pictureExtensions):
		return text.New("theme.file.foreign"), false
	}
	if number, ok := strings.CutPrefix(stem(name), "background"); ok && strings.Trim(number, "0123456789") == "" {
		return text.New("theme.file.background_number", text.Digits("limit", maxBackgrounds)), true
	}
	var names []string
	for _, p := range parts[slices.Index(parts, blocksPart):] {
		names = append(names, string(p))
	}
	if near, ok := spelling.Nearest(stem(name), names, strings.ToLower); ok {
		return text.New("theme.file.misspelled", text.Word("name", near+path.Ext(name))), true
	}
	return text.New("theme.file.no_part", text.Digits("limit", maxBackgrounds)), true
}
