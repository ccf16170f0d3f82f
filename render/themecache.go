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

// themeCache holds the theme in use, and fetches the next.
type themeCache struct {
	log   *slog.Logger
	theme *themes.Theme
	// stamp tells whether a theme, or a file in its folder, has changed.
	stamp string
	// fetched is not nil while another goroutine is reading. wanted is what to fetch after that.
	fetched chan loadedTheme
	wanted  *arcade.Theme
}

// loadedTheme has a nil theme if nothing has changed.
type loadedTheme struct {
	theme *themes.Theme
	stamp string
}

// request asks for a theme. In the background, the old one stays until it has come.
func (c *themeCache) request(choice arcade.Theme, background bool) {
	if background && c.theme != nil {
		c.wanted = &choice
		return
	}
	c.take(fetch(choice, c.stamp))
}

func (c *themeCache) current() *themes.Theme {
	select {
	case loaded := <-c.fetched:
		c.fetched = nil
		c.take(loaded)
	default:
	}
	if c.fetched == nil && c.wanted != nil {
		fetched, choice, stamp := make(chan loadedTheme, 1), *c.wanted, c.stamp
		c.fetched, c.wanted = fetched, nil
		go func() { fetched <- fetch(choice, stamp) }()
	}
	return c.theme
}

func (c *themeCache) take(loaded loadedTheme) {
	if loaded.theme == nil {
		return
	}
	c.theme, c.stamp = loaded.theme, loaded.stamp
	for _, warning := range loaded.theme.Warnings {
		c.log.Warn(warning)
	}
}

func fetch(choice arcade.Theme, known string) loadedTheme {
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
	if stamp.String() == known {
		return loadedTheme{}
	}
	return loadedTheme{themes.Load(choice.Name, choice.Dir), stamp.String()}
}
