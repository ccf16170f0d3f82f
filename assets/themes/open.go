package themes

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"sync"
	"syscall"

	"bitfall/arcade/text"
	"bitfall/assets/art"
	"bitfall/assets/themes/folder"
	"bitfall/assets/themes/internal/picture"
	"bitfall/assets/typeface"
	"bitfall/config/lenient"
)

// The most pixels that are kept of a picture. Nothing is shown larger on a 4K screen.
const (
	keptLogoWidth, keptLogoHeight = 3072, 1536
	keptFrameSide                 = 768
	keptSheetSide                 = 2048
)

// folderReader builds a theme from a folder's files.
type folderReader struct {
	faults *faultList
	// candidates are the files that are named for each part, the preferred one first.
	candidates map[part][]folder.File
}

func openFolder(dir string, listing folder.Listing) *Theme {
	r := folderReader{faults: new(faultList), candidates: map[part][]folder.File{}}
	r.sortFiles(listing.Files)
	switch {
	case errors.Is(listing.Err, syscall.ENOTDIR) && hasExtension(dir, archiveExtensions):
		r.faults.add(dir, text.New("theme.file.archive"))
	case listing.Err != nil:
		r.faults.add(dir, text.New("theme.folder.unreadable", text.Phrase("reason", reasonOf(listing.Err))))
	case listing.Partial:
		r.faults.add(dir, text.New("theme.folder.crowded"))
	case len(r.candidates[settingsPart]) == 0:
		r.faults.add(settingsFile, text.New("theme.settings.missing"))
	}
	t := r.readSettings()
	r.use(fontPart, t.readFont)
	r.usePicture(blocksPart, &t.Blocks, sheetSize)
	r.usePicture(logoPart, &t.Logo, within(keptLogoWidth, keptLogoHeight))
	frameSize := within(keptFrameSide, keptFrameSide)
	r.usePicture(panelPart, &t.Panel, frameSize)
	r.usePicture(panel1Part, &t.SeatPanels[0], frameSize)
	r.usePicture(panel2Part, &t.SeatPanels[1], frameSize)
	r.usePicture(well1Part, &t.Wells[0], frameSize)
	r.usePicture(well2Part, &t.Wells[1], frameSize)
	r.findBackgrounds(t)
	return t
}

func (r folderReader) sortFiles(files []folder.File) {
	parts := allParts()
	for _, file := range files {
		if p, named := partNamed(file.Name, parts); named && !strings.Contains(file.Name, "/") {
			r.candidates[p] = append(r.candidates[p], file)
		} else if reason, meant := whyNoPart(file.Name, parts); meant {
			r.faults.add(file.Name, reason)
		} else {
			r.faults.note(file.Name, reason)
		}
	}
	for p, files := range r.candidates {
		slices.SortFunc(files, func(a, b folder.File) int {
			return cmp.Or(cmp.Compare(rank(p, a.Name), rank(p, b.Name)), cmp.Compare(b.Name, a.Name))
		})
	}
}

// The claims of a file to a part, the strongest first.
const (
	asExported = iota
	usualExtension
	// otherExtension is such as logo.psd or font.txt.
	otherExtension
)

func rank(p part, name string) int {
	switch {
	case strings.EqualFold(name, p.exportedName()):
		return asExported
	case hasExtension(name, partExtensions):
		return usualExtension
	default:
		return otherExtension
	}
}

// use offers a part's files to read until it takes one, and names the others.
func (r folderReader) use(p part, read func(folder.File) error) {
	used := ""
	for _, file := range r.candidates[p] {
		switch instead := text.New("theme.file.duplicate", text.Word("name", shown(used))); {
		case used == "":
			if err := read(file); err != nil {
				r.faults.add(file.Name, reasonOf(err))
			} else {
				used = file.Name
			}
		case rank(p, file.Name) == otherExtension:
			r.faults.note(file.Name, instead)
		default:
			r.faults.add(file.Name, instead)
		}
	}
}

// readSettings returns the base theme, with the colours and style of theme.toml.
func (r folderReader) readSettings() *Theme {
	settings := settingsReader{faults: r.faults}
	var root *lenient.Node
	r.use(settingsPart, func(file folder.File) error {
		source, err := file.Read(lenient.MaxSize + 1)
		if err == nil {
			settings.file = file.Name
			root = settings.parse(source)
		}
		return err
	})
	t := settings.base(root)
	t.faults = r.faults
	settings.apply(t, root)
	return t
}

func (t *Theme) readFont(file folder.File) error {
	content, err := file.Read(folder.MaxFileSize)
	if err != nil {
		return err
	}
	face, err := typeface.Parse(content)
	switch {
	case err == nil:
		t.Face = face
		return nil
	case errors.Is(err, typeface.ErrTooIntricate):
		return picture.Refusal{Message: text.New("theme.font.too_intricate")}
	case errors.Is(err, typeface.ErrNoLetters):
		return picture.Refusal{Message: text.New("theme.font.no_letters")}
	case strings.HasPrefix(string(content[:min(len(content), 4)]), "wOF"):
		return picture.Refusal{Message: text.New("theme.font.web_font")}
	default:
		return picture.Refusal{Message: text.New("theme.font.damaged")}
	}
}

// withPicture reads a file's header, and keeps the file open for the work on it.
func withPicture(file folder.File, work func(*picture.Picture) error) error {
	opened, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	// The file may have been replaced since it was listed.
	size, err := opened.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	p, err := picture.Inspect(io.NewSectionReader(opened, 0, size))
	if err != nil {
		return err
	}
	return work(p)
}

// sizeRule gives the size at which a picture is kept, or refuses its shape.
type sizeRule func(image.Point) (image.Point, error)

func (r folderReader) usePicture(p part, target **art.Picture, rule sizeRule) {
	r.use(p, func(file folder.File) error {
		return withPicture(file, func(source *picture.Picture) error {
			size, err := rule(source.Size())
			if err != nil {
				return err
			}
			img, err := source.Fill(context.Background(), size, false)
			if err == nil {
				*target = &art.Picture{Image: img}
			}
			return err
		})
	})
}

// within shrinks by a whole factor, which keeps the most detail.
func within(width, height int) sizeRule {
	return func(size image.Point) (image.Point, error) {
		size = size.Div(max((size.X+width-1)/width, (size.Y+height-1)/height))
		return image.Pt(max(size.X, 1), max(size.Y, 1)), nil
	}
}

// sheetSize keeps each block a whole number of pixels.
func sheetSize(size image.Point) (image.Point, error) {
	side := size.X / art.Tiles
	if size.X%art.Tiles != 0 || size.Y < side {
		return size, picture.Refusal{Message: text.New("theme.picture.not_a_sheet",
			text.Digits("width", size.X), text.Digits("height", size.Y), text.Digits("blocks", art.Tiles))}
	}
	kept := max(min(side, side*keptSheetSide/max(size.X, size.Y)), 1)
	return image.Pt(kept*art.Tiles, size.Y*kept/side), nil
}

// findBackgrounds reads only their headers. The highest number sets how many there are.
func (r folderReader) findBackgrounds(t *Theme) {
	var backgrounds [maxBackgrounds]Background
	count, decoding := 0, new(sync.Mutex)
	for i := range backgrounds {
		backgrounds[i].Sky = t.Backgrounds[i%len(t.Backgrounds)].Sky
		r.use(backgroundPart(i), func(file folder.File) error {
			err := withPicture(file, tryIfDoubtful)
			if err == nil {
				backgrounds[i].onDisk = &backgroundFile{file, r.faults, decoding}
			}
			if err == nil || hasExtension(file.Name, pictureExtensions) {
				count = i + 1
			}
			return err
		})
	}
	if count > 0 {
		t.Backgrounds = backgrounds[:count]
	}
}

func tryIfDoubtful(source *picture.Picture) error {
	if source.Doubtful() {
		return try(source)
	}
	return nil
}
