package model

import "bitfall/arcade/text"

// StickState is how the latest job on a USB stick stands.
type StickState struct {
	Busy bool
	// Report says how it ended.
	Report text.Message
	// Backups are the files that it found, the newest first.
	Backups []string
}
