package picture

import (
	"bufio"
	"errors"
	"image"
	"image/jpeg"
	"io"

	"bitfall/arcade/text"
)

// Markers, each of which follows a byte 0xFF.
const (
	baselineFrame    = 0xC0
	progressiveFrame = 0xC2
	firstRestart     = 0xD0
	startOfImage     = 0xD8
	startOfScan      = 0xDA
)

// maxScans bounds the time: a scan of a few bytes can be a pass over the whole picture. Encoders write about ten.
const maxScans = 100

func inspectJPEG(file *io.SectionReader) (layout, error) {
	header, err := jpeg.DecodeConfig(from(file, 0))
	if unsupported, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return layout{}, refuse("theme.picture.rare_jpeg", text.Word("detail", string(unsupported)))
	}
	if err != nil {
		return layout{}, err
	}
	frame, err := findFrame(from(file, 0))
	if err != nil {
		return layout{}, err
	}
	l := whole(header, 0, func(file io.Reader) (image.Image, error) {
		return jpeg.Decode(&scanCounter{file: file, skip: frame.end})
	})
	l.memory = frame.memory(header.Width * header.Height)
	return l, nil
}

// jpegFrame is what image/jpeg reads in a header but does not tell.
type jpegFrame struct {
	progressive bool
	// components has three bytes for each. The second is its samples across and down, in four bits each.
	components []byte
	// end is the frame header's, as an offset in the file.
	end int
}

// findFrame steps over the segments before the frame header, and over any stray bytes between them.
func findFrame(file io.Reader) (frame jpegFrame, err error) {
	r := bufio.NewReader(file)
	for {
		next, err := r.Peek(4)
		if err != nil {
			return frame, err
		}
		marker, length := next[1], 2+int(next[2])<<8+int(next[3])
		switch {
		case next[0] != 0xFF, marker == 0xFF, marker == 0, marker >= firstRestart && marker <= startOfImage:
			length = 1
		case marker >= baselineFrame && marker <= progressiveFrame:
			const fixedPart = 10
			segment, err := r.Peek(length)
			return jpegFrame{marker == progressiveFrame, segment[min(fixedPart, len(segment)):], frame.end + length}, err
		}
		if _, err := r.Discard(length); err != nil {
			return frame, err
		}
		frame.end += length
	}
}

// memory counts a byte for each sample, and four more if all are held until the last scan.
func (f jpegFrame) memory(pixels int) int {
	all, most := 0, 1
	for i := 1; i < len(f.components); i += 3 {
		samples := int(f.components[i]>>4) * int(f.components[i]&15)
		all, most = all+samples, max(most, samples)
	}
	memory := pixels * all / most
	if f.progressive {
		memory *= 5
	}
	if len(f.components) == 4*3 {
		memory += 4 * pixels // CMYK is copied once more.
	}
	return memory
}

// scanCounter fails once a file has begun too many scans. It skips the metadata, where any bytes may stand.
type scanCounter struct {
	file        io.Reader
	skip, scans int
	previous    byte
}

func (c *scanCounter) Read(into []byte) (int, error) {
	length, err := c.file.Read(into)
	skipped := min(c.skip, length)
	c.skip -= skipped
	for _, b := range into[skipped:length] {
		if c.previous == 0xFF && b == startOfScan {
			c.scans++
		}
		c.previous = b
	}
	if c.scans > maxScans {
		return 0, errors.New("too many scans")
	}
	return length, err
}
