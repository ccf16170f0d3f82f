// Package artwork paints the pages' pictures with the code that paints the game's, in its default colors.
package artwork

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"

	"bitfall/arcade/engine"
	"bitfall/assets/art"
	"bitfall/assets/paint"
	"bitfall/assets/typeface"
)

// blockSize is the side of a block in the sheet, in pixels.
const blockSize = 64

// colors are those of the tiles, in the order of a block sheet.
func colors() (bits [art.Tiles]paint.Color) {
	for kind, hex := range [art.Tiles]uint32{
		engine.I: 0xff2e55, engine.J: 0x00d2c0, engine.L: 0x9548ff, engine.O: 0x1a80ff, engine.S: 0xffab00,
		engine.T: 0x84e00c, engine.Z: 0xff5cd6, art.Tiles - 1: 0x56608a,
	} {
		bits[kind] = paint.RGB(hex)
	}
	return bits
}

// Logo is the wordmark, as a PNG of 720 by 240.
func Logo() []byte {
	return encode(art.Logo{
		Face: typeface.New(), Name: art.GameName, W: 720, H: 240,
		Cool: paint.RGB(0x4cc9ff), Warm: paint.RGB(0xffc233), Bits: colors(),
	}.Paint())
}

// Icon is one block, as a PNG.
func Icon() []byte {
	return encode(art.Block{Color: colors()[0], Size: blockSize, State: art.Live}.Paint())
}

// Blocks is a PNG with a column for each tile, and a row each for settled, live and ghost blocks.
func Blocks() []byte {
	sheet := image.NewRGBA(image.Rect(0, 0, art.Tiles*blockSize, art.BlockStates*blockSize))
	for tile, color := range colors() {
		for state := range art.BlockState(art.BlockStates) {
			block := art.Block{Color: color, Size: blockSize, Tile: uint8(tile), State: state}.Paint()
			draw.Draw(sheet, block.Rect.Add(image.Pt(tile*blockSize, int(state)*blockSize)), block, image.Point{}, draw.Src)
		}
	}
	return encode(sheet)
}

// City is the first level's landscape, as a JPEG.
func City() []byte {
	const width, height = 1600, 900
	var backdrop art.Backdrop
	backdrop.Plan(art.Sky{
		Land: art.City, High: paint.RGB(0x060622), Low: paint.RGB(0x5a1f8c), Sun: paint.RGB(0xff7a8c),
		Stone: paint.RGB(0x1a1850),
	}, art.Glossy, width, height)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	backdrop.Paint(picture)
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85}) // a buffer cannot fail
	return file.Bytes()
}

func encode(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer cannot fail
	return file.Bytes()
}
