package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

// pngChunks walks a PNG file. As a Reader, it gives the compressed pixels of all its IDAT chunks as one stream.
type pngChunks struct {
	file io.Reader
	name string
	// left is the bytes of the present chunk that have not been read, before its checksum.
	left int64
}

// readToPixels returns the chunks that say what colour a pixel is, whole, and stops at the first pixels.
func (c *pngChunks) readToPixels() (colours []byte, err error) {
	const checksum, longestPalette = 4, 3 * 256
	c.left = int64(len(pngSignature)) - checksum
	for c.name != "IDAT" {
		if err := c.next(); err != nil {
			return nil, err
		}
		if c.name != "PLTE" && c.name != "tRNS" {
			continue
		}
		if int64(len(colours))+c.left > 2*longestPalette {
			return nil, errors.New("the palette is too long")
		}
		content := make([]byte, c.left)
		if _, err := io.ReadFull(c.file, content); err != nil {
			return nil, err
		}
		colours, c.left = appendChunk(colours, c.name, content), 0
	}
	return colours, nil
}

// next moves to the content of the next chunk. Checksums are passed over, as the pixels have one of their own.
func (c *pngChunks) next() error {
	if _, err := io.CopyN(io.Discard, c.file, c.left); err != nil {
		return err
	}
	var between [12]byte
	if _, err := io.ReadFull(c.file, between[:]); err != nil {
		return err
	}
	c.left, c.name = int64(binary.BigEndian.Uint32(between[4:])), string(between[8:])
	return nil
}

func (c *pngChunks) Read(into []byte) (int, error) {
	for c.left == 0 && c.name == "IDAT" {
		if err := c.next(); err != nil {
			return 0, err
		}
	}
	if c.name != "IDAT" {
		return 0, io.EOF
	}
	length, err := c.file.Read(into[:min(int64(len(into)), c.left)])
	c.left -= int64(length)
	return length, err
}

// pngPacker makes PNG files, each in the memory of the one before.
type pngPacker struct {
	file       []byte
	pixels     bytes.Buffer
	compressor *zlib.Writer
}

func (p *pngPacker) pack(header, colours, rows []byte) io.Reader {
	if p.compressor == nil {
		p.compressor, _ = zlib.NewWriterLevel(nil, zlib.NoCompression) // The level is valid.
	}
	p.pixels.Reset()
	p.compressor.Reset(&p.pixels)
	_, _ = p.compressor.Write(rows) // A Buffer does not fail.
	_ = p.compressor.Close()
	p.file = append(appendChunk(append(p.file[:0], pngSignature...), "IHDR", header), colours...)
	p.file = appendChunk(appendChunk(p.file, "IDAT", p.pixels.Bytes()), "IEND", nil)
	return bytes.NewReader(p.file)
}

func appendChunk(file []byte, name string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, name...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
