package render

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"bitfall/arcade"
	"bitfall/assets/themes"
)

// ExportTheme writes a built-in theme's theme.toml and pictures into a folder. It overwrites nothing.
func ExportTheme(name, dir string) error { return themes.Export(name, dir) }

// wardrobe holds the theme in use, and fetches the next.
type wardrobe struct {
	log   *slog.Logger
	theme *themes.Theme
	// stamp tells whether a theme, or a file in its folder, has changed.
	stamp string
	// fetched is not nil while another goroutine is reading. wanted is what to fetch after that.
	fetched chan outfit
	wanted  *arcade.Theme
}

// outfit has a nil theme if nothing has changed.
type outfit struct {
	theme *themes.Theme
	stamp string
}

// request asks for a theme. In the background, the old one stays until it has come.
func (w *wardrobe) request(choice arcade.Theme, background bool) {
	if background && w.theme != nil {
		w.wanted = &choice
		return
	}
	w.wear(fetch(choice, w.stamp))
}

func (w *wardrobe) current() *themes.Theme {
	select {
	case o := <-w.fetched:
		w.fetched = nil
		w.wear(o)
	default:
	}
	if w.fetched == nil && w.wanted != nil {
		fetched, choice, stamp := make(chan outfit, 1), *w.wanted, w.stamp
		w.fetched, w.wanted = fetched, nil
		go func() { fetched <- fetch(choice, stamp) }()
	}
	return w.theme
}

func (w *wardrobe) wear(o outfit) {
	if o.theme == nil {
		return
	}
	w.theme, w.stamp = o.theme, o.stamp
	for _, warning := range o.theme.Warnings {
		w.log.Warn(warning)
	}
}

func fetch(choice arcade.Theme, worn string) outfit {
	var stamp strings.Builder
	fmt.Fprintln(&stamp, choice)
	if choice.Dir != "" {
		entries, _ := os.ReadDir(choice.Dir) // Load reports a folder that cannot be read.
		for _, entry := range entries {
			// Stat follows a link, whose own size and time do not change with its target.
			if info, err := os.Stat(filepath.Join(choice.Dir, entry.Name())); err == nil {
				fmt.Fprintln(&stamp, info.Name(), info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	if stamp.String() == worn {
		return outfit{}
	}
	return outfit{themes.Load(choice.Name, choice.Dir), stamp.String()}
}
