package outputs

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// ledsIn lists the LED devices. A machine with no such folder has none.
func ledsIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

var inputNumber = regexp.MustCompile(`^input\d+:`)

// lastingNames leaves out a keyboard's number, which changes whenever it is plugged in.
func lastingNames(devices []string) (names []string) {
	for _, device := range devices {
		names = append(names, inputNumber.ReplaceAllString(device, "input*:"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// An led is the devices that one name stands for.
type led struct {
	dir, name string
	devices   []string
	// known says that every device is as lit says. Otherwise err says why not.
	known, lit bool
	err        error
}

// find picks out its devices from those that are present.
func (l *led) find(present []string) {
	pattern := strings.NewReplacer(`\`, `\\`, "[", `\[`, "?", `\?`).Replace(l.name)
	devices := slices.DeleteFunc(slices.Clone(present), func(device string) bool {
		matches, _ := filepath.Match(pattern, device) // only * is left special, so the pattern is sound
		return !matches
	})
	if !slices.Equal(devices, l.devices) {
		l.devices, l.known = devices, false
	}
}

// set reports whether the devices are now as asked.
func (l *led) set(lit bool) bool {
	if l.known && l.lit == lit {
		return true
	}
	l.err = nil
	if len(l.devices) == 0 {
		l.err = fs.ErrNotExist
	}
	for _, device := range l.devices {
		dir := filepath.Join(l.dir, device)
		// Writing 0 also frees the device from any trigger of the kernel's, such as Caps Lock.
		if !l.known && lit {
			l.err = errors.Join(l.err, light(dir, false))
		}
		l.err = errors.Join(l.err, light(dir, lit))
	}
	l.known, l.lit = l.err == nil, lit
	return l.known
}

func light(dir string, lit bool) error {
	brightness := []byte("0")
	if lit {
		most, err := os.ReadFile(filepath.Join(dir, "max_brightness"))
		if err != nil {
			return err
		}
		brightness = bytes.TrimSpace(most)
	}
	file, err := os.OpenFile(filepath.Join(dir, "brightness"), os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(append(brightness, '\n'))
	return errors.Join(err, file.Close())
}
