// Package sounds embeds the built-in effects and music. All of it is made by the code under internal.
package sounds

import (
	"embed"
	"io/fs"
)

// Encoding the music needs sox.
//go:generate go run ./internal/generate

//go:embed effects music
var files embed.FS

// Files holds effects/NAME.wav and music/NAME.ogg, all at 48 kHz.
func Files() fs.FS { return files }
