package usb

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"bitfall/arcade/internal/backup"
)

const (
	maxNameLetters = 20
	maxListed      = 100
)

// freeName is a name, less its extension, that any file system takes and that nothing in dir has.
func freeName(dir, cabinet string, now time.Time) string {
	words := strings.FieldsFunc(cabinet, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(cmp.Or(strings.Join(words, "-"), "BITFALL"))
	stem := string(letters[:min(len(letters), maxNameLetters)]) + now.Format("-2006-01-02-1504")
	taken := func(name string) bool {
		return slices.ContainsFunc([]string{backup.Extension, ".csv"}, func(extension string) bool {
			_, err := os.Lstat(filepath.Join(dir, name+extension))
			return err == nil
		})
	}
	name := stem
	for n := 2; taken(name); n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

// backupsIn lists the backups at the top of a stick, the newest first.
func backupsIn(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	var found []fs.FileInfo
	for _, entry := range entries {
		// A Mac leaves a hidden twin beside each file.
		if name := entry.Name(); !strings.EqualFold(filepath.Ext(name), backup.Extension) || name[0] == '.' {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			found = append(found, info)
		}
	}
	slices.SortFunc(found, func(a, b fs.FileInfo) int {
		return cmp.Or(b.ModTime().Compare(a.ModTime()), strings.Compare(b.Name(), a.Name()))
	})
	for _, info := range found[:min(len(found), maxListed)] {
		names = append(names, info.Name())
	}
	return names, err
}
