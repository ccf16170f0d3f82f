package render

import (
	"log/slog"

	"bitfall/arcade"
	"bitfall/assets/themes"
	"bitfall/assets/themes/folder"
)

// ExportTheme writes a built-in theme's theme.toml and pictures into a folder. It overwrites nothing.
func ExportTheme(name, dir string) error { return themes.Export(name, dir) }

// themeCache holds the theme in use, and fetches the next on another goroutine.
type themeCache struct {
	log *slog.Logger
	loadedTheme
	// logged counts the theme's faults that are in the log.
	logged int
	// fetched is not nil while another goroutine is reading. wanted is what to fetch after that.
	fetched chan loadedTheme
	wanted  *arcade.Theme
}

// loadedTheme is a theme, and what it was read from.
type loadedTheme struct {
	theme  *themes.Theme
	choice arcade.Theme
	files  folder.Listing
}

// request asks for a theme. The old one stays until it has come.
func (c *themeCache) request(choice arcade.Theme) {
	c.wanted = &choice
	c.beginFetch()
}

func (c *themeCache) beginFetch() {
	if c.fetched == nil && c.wanted != nil {
		fetched, choice, held := make(chan loadedTheme, 1), *c.wanted, c.loadedTheme
		c.fetched, c.wanted = fetched, nil
		go func() { fetched <- held.updated(choice) }()
	}
}

// await returns once every request has been met.
func (c *themeCache) await() {
	for c.fetched != nil {
		c.take(<-c.fetched)
	}
}

// current never waits.
func (c *themeCache) current() *themes.Theme {
	select {
	case loaded := <-c.fetched:
		c.take(loaded)
	default:
		c.logFaults()
	}
	return c.theme
}

func (c *themeCache) take(loaded loadedTheme) {
	if loaded.theme != c.theme {
		c.loadedTheme, c.logged = loaded, 0
	}
	c.fetched = nil
	c.beginFetch()
	c.logFaults()
}

func (c *themeCache) faults() themes.Faults {
	if c.theme == nil {
		return themes.Faults{}
	}
	return c.theme.Faults()
}

// logFaults also catches up with those of backgrounds, which are found as they are shown.
func (c *themeCache) logFaults() {
	for warnings := c.faults().English; c.logged < len(warnings); c.logged++ {
		c.log.Warn(warnings[c.logged])
	}
}

// updated reads a theme, unless it is this one and its files are unchanged.
func (l loadedTheme) updated(choice arcade.Theme) loadedTheme {
	files := folder.List(choice.Dir).Looks()
	if l.theme != nil && choice == l.choice && files.Equal(l.files) {
		return l
	}
	return loadedTheme{themes.Open(choice.Name, choice.Dir, files), choice, files}
}
