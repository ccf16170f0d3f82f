package lenient

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// decode returns a file's text as UTF-8, with every line ended by a line feed.
func decode(data []byte) string {
	if order, ok := utf16Order(data); ok {
		// This decoder replaces what it cannot read, and never fails.
		data, _ = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	text := strings.TrimPrefix(mendAccents(data), "\uFEFF")
	// DOS tools end a file with Ctrl-Z.
	text = strings.TrimSuffix(text, "\x1a")
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text) + "\n"
}

// utf16Order goes by the byte-order mark, or else by the zero half of an ASCII first character.
func utf16Order(data []byte) (order unicode.Endianness, isUTF16 bool) {
	switch {
	case len(data) < 2:
		return order, false
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	default:
		return order, false
	}
}

// mendAccents reads each line that is not UTF-8 as Windows-1252. A file that two editors have saved can hold both.
func mendAccents(data []byte) string {
	var text strings.Builder
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\uFEFF"))) {
		if utf8.Valid(line) {
			text.Write(line)
			continue
		}
		for _, b := range line {
			text.WriteRune(charmap.Windows1252.DecodeByte(b))
		}
	}
	return text.String()
}
