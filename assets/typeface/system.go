package typeface

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

// systemFonts finds fonts among those installed. It tries the likeliest file names first, so it needs no index,
// and it reads a glyph at a time, so a font of 20 MB takes little memory.
type systemFonts struct {
	listed bool
	paths  []string
	// open holds the fonts that have been of use. Only a collection differs by region.
	open [regions][]*fontFile
	// lacking counts the fruitless searches in each block of characters. Each reads every file, so a few are enough.
	lacking map[rune]int
}

// fontFolders follows the XDG base directories, as fontconfig does by default.
func fontFolders() (folders []string) {
	home, _ := os.UserHomeDir() // with none, the user's folders are simply not found
	roots := filepath.SplitList(cmp.Or(os.Getenv("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	for _, root := range append(roots, cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local/share"))) {
		folders = append(folders, filepath.Join(root, "fonts"))
	}
	return slices.DeleteFunc(append(folders, filepath.Join(home, ".fonts")), func(folder string) bool {
		return !filepath.IsAbs(folder)
	})
}

func (s *systemFonts) list() {
	s.listed, s.lacking = true, map[rune]int{}
	for _, folder := range fontFolders() {
		// The final separator follows a link. A folder that cannot be read has no fonts.
		_ = filepath.WalkDir(folder+"/", func(path string, _ fs.DirEntry, _ error) error {
			if slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(path))) {
				s.paths = append(s.paths, path)
			}
			return nil
		})
	}
}

// find returns a font that has every character of a text, or nil.
func (s *systemFonts) find(text []rune, region Region) *fontFile {
	const blockSize, patience = 128, 3
	if !s.listed {
		s.list()
	}
	for _, font := range s.open[region] {
		if (font.forWide || !isWide(text[0])) && font.covers(text) {
			return font
		}
	}
	block := text[0] / blockSize
	if isWide(text[0]) {
		block = -1
	}
	if s.lacking[block] >= patience {
		return nil
	}
	for _, path := range s.likeliest(text[0]) {
		if font := openSystemFont(path, text, region); font != nil {
			s.open[region] = append(s.open[region], font)
			return font
		}
	}
	s.lacking[block]++
	return nil
}

// likeliest puts first the bold, upright, sans-serif fonts that are named after a character's script.
func (s *systemFonts) likeliest(r rune) []string {
	script := "symbols"
	for name, table := range unicode.Scripts {
		if unicode.Is(table, r) && table != unicode.Common {
			script = strings.ToLower(strings.ReplaceAll(name, "_", ""))
		}
	}
	if isWide(r) {
		script = "cjk"
	}
	merits := map[string]int{script: 1600, "sans": 400, "bold": 200, "italic": -800, "oblique": -800, "mono": -300}
	scores := map[string]int{}
	for _, path := range s.paths {
		name := strings.ToLower(filepath.Base(path))
		scores[path] = -len(name) // A longer name is a variant.
		for word, merit := range merits {
			if strings.Contains(name, word) {
				scores[path] += merit
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(s.paths), func(a, b string) int { return scores[b] - scores[a] })
}

// openSystemFont returns nil unless the file has every character of a text. The file then stays open.
func openSystemFont(path string, text []rune, region Region) *fontFile {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	if font, err := regionalFont(file, region); err == nil && font.covers(text) {
		font.forWide = isWide(text[0])
		return font
	}
	_ = file.Close() // it was only read
	return nil
}

// regionalFont is the font of a collection that is named for a region, or else its first.
func regionalFont(file *os.File, region Region) (_ *fontFile, err error) {
	defer catch(&err)
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil, err
	}
	const mostFonts = 5
	var first *fontFile
	for i := range min(collection.NumFonts(), mostFonts) {
		font := &fontFile{content: file, index: i}
		if font.font, err = collection.Font(i); err != nil {
			return nil, err
		}
		family, _ := font.font.Name(nil, sfnt.NameIDFamily) // one with no name is for no region
		if strings.HasSuffix(family, [regions]string{Japan: " JP", Korea: " KR", China: " SC"}[region]) {
			return font, nil
		}
		first = cmp.Or(first, font)
	}
	return first, nil
}
