// Package backup puts all that makes a cabinet itself into one file, and puts such a file into a data folder.
//
// The file is a zip archive. Its first member is a manifest, and the others are named as they will be in the folder.
package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"bitfall/assets/themes/folder"
)

// Extension is what the names of backups on a stick end with.
const Extension = ".bitfall"

const (
	manifestName  = "bitfall-backup.json"
	formatVersion = 1

	databaseName = "bitfall.db"
	editsName    = "menu-edits.json"
	seatsName    = "seats.json"
	venueName    = "venue.json"
	configFolder = "restored-config"
)

// Limits, in bytes but for the count. A million games make 87 MB.
const (
	maxSize     = 1 << 30 // of the file, and of all that it unpacks to
	maxTextSize = 8 << 20
	maxMembers  = 10_000
)

// Why a file is refused.
var (
	ErrUnusable = errors.New("it is not a whole Bitfall backup")
	ErrNewer    = errors.New("it is from a newer Bitfall; upgrade this one")
)

func unusable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnusable, fmt.Sprintf(format, args...))
}

// Manifest says what a backup is of.
type Manifest struct {
	Version int       `json:"version"`
	Cabinet string    `json:"cabinet"`
	Made    time.Time `json:"made"`
	// Files names every other member, since zip's checksums do not cover names.
	Files []string `json:"files"`
}

// sizeLimit is the most that a member may hold. A name that has no place in a backup is not allowed.
func sizeLimit(name string) (limit int64, allowed bool) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\\\x00") {
		return 0, false
	}
	below, inConfig := strings.CutPrefix(name, configFolder+"/")
	switch {
	case name == databaseName:
		return maxSize, true
	case inConfig && strings.HasPrefix(below, "themes/"):
		return folder.MaxFileSize, true
	case inConfig:
		return maxTextSize, !strings.Contains(below, "/")
	default:
		return maxTextSize, name == manifestName || name == editsName || name == seatsName || name == venueName
	}
}
