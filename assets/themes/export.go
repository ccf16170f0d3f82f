package themes

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"bitfall/assets/art"
)

// exportSizes are the sizes of the parts on a 1920x1080 screen.
type exportSizes struct {
	block, wellCorner, panelCorner int
	logo, screen                   image.Point
}

func (t *Theme) exportSizes() exportSizes {
	if t.Style == art.Pixel {
		return exportSizes{10, 9, 7, image.Pt(360, 117), image.Pt(480, 270)}
	}
	return exportSizes{84, 36, 27, image.Pt(1440, 468), image.Pt(1920, 1080)}
}

// Export writes a built-in theme into a folder, for an operator to start from. It overwrites nothing.
func Export(name, dir string) error {
	t, err := loadBuiltIn(name)
	if err != nil {
		return err
	}
	pictures := t.pictures()
	files := []string{settingsFile}
	for _, p := range slices.Sorted(maps.Keys(pictures)) {
		files = append(files, p.exportedName())
	}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file)); err == nil {
			return fmt.Errorf("%s already holds %s; export to a new folder", dir, file)
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for p, picture := range pictures {
		file := p.exportedName()
		var encoded bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture()); err != nil {
			return fmt.Errorf("encode %s: %w", file, err)
		}
		if err := os.WriteFile(filepath.Join(dir, file), encoded.Bytes(), 0o644); err != nil {
			return err
		}
	}
	source, err := builtInFiles.ReadFile(name + ".toml")
	if err != nil {
		return err
	}
	const header = "# A Bitfall theme. Every key and every file is optional: what is missing comes from the base.\n" +
		"# A picture wins over the colours that it was drawn in. Delete it to have it drawn from them again.\n"
	settings := fmt.Appendf(nil, "%sbase = %q\n\n%s", header, name, source)
	return os.WriteFile(filepath.Join(dir, settingsFile), settings, 0o644)
}

// pictures gives each part's painter.
func (t *Theme) pictures() map[part]func() *image.RGBA {
	size := t.exportSizes()
	pictures := map[part]func() *image.RGBA{
		blocksPart: func() *image.RGBA { return t.blockSheet(size.block) },
		logoPart:   t.Wordmark(art.GameName, size.logo.X, size.logo.Y).Paint,
		panelPart:  t.SharedPanelFrame(t.Colors.Accent, size.panelCorner, size.panelCorner).Paint,
		panel1Part: t.SeatPanelFrame(0, size.panelCorner, size.panelCorner).Paint,
		panel2Part: t.SeatPanelFrame(1, size.panelCorner, size.panelCorner).Paint,
		well1Part:  t.WellFrame(0, size.wellCorner, size.wellCorner).Paint,
		well2Part:  t.WellFrame(1, size.wellCorner, size.wellCorner).Paint,
	}
	for i, background := range t.Backgrounds {
		pictures[backgroundPart(i)] = func() *image.RGBA {
			var backdrop art.Backdrop
			img := image.NewRGBA(image.Rectangle{Max: size.screen})
			backdrop.Plan(background.Sky, t.Style, size.screen.X, size.screen.Y)
			backdrop.Paint(img)
			return img
		}
	}
	return pictures
}

func (t *Theme) blockSheet(side int) *image.RGBA {
	sheet := image.NewRGBA(image.Rect(0, 0, art.Tiles*side, art.BlockStates*side))
	for state := range art.BlockState(art.BlockStates) {
		for tile := range art.Tiles {
			block := t.Block(tile, state, side).Paint()
			draw.Draw(sheet, block.Rect.Add(image.Pt(tile*side, int(state)*side)), block, image.Point{}, draw.Src)
		}
	}
	return sheet
}
