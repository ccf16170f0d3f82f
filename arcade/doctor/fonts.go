package doctor

import (
	"fmt"
	"strings"
)

func examineFonts(missing []rune) []result {
	if len(missing) == 0 {
		return nil
	}
	names := make([]string, len(missing))
	for i, r := range missing {
		names[i] = fmt.Sprintf("%#U", r)
	}
	return []result{note("no font has these characters, so they show as question marks: "+strings.Join(names, ", "),
		"Install a font that has them (sudo apt install fonts-noto-core fonts-noto-cjk), or reword the text.")}
}
