package render

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/veandco/go-sdl2/sdl"

	"bitfall/arcade"
	"bitfall/arcade/text"
	"bitfall/assets/themes"
	"bitfall/render/internal/glass"
)

const (
	windowTitle = "Bitfall"
	iconSide    = 64
)

// Window is the arcade.Display on a monitor.
type Window struct {
	picture
	log              *slog.Logger
	windowed, hidden bool
	// driver is empty once the window is closed.
	driver string
	link   link

	window       *sdl.Window
	opened       windowSettings
	rendererName string
	vsync        bool
	// target is what the software renderer draws on. It borrows the pixels of the window's surface.
	target *sdl.Surface

	// resized asks for a new renderer or size, and lost for a whole new window.
	resized, lost bool
	// fullscreenDue says that the window only covers the desktop so far.
	fullscreenDue bool
	// changed is what Draw has altered since the last Present.
	changed []sdl.Rect
	// faults are the ways in which this window falls short of its settings.
	faults []text.Message
}

// windowSettings are those that cannot change without a new window.
type windowSettings struct {
	fullscreen, vsync bool
	monitor           int
	backend           arcade.Backend
}

// Open shows a window, fullscreen if the settings say so and windowed is not set.
// From then on it follows the settings of the views that it draws.
func Open(settings arcade.DisplaySettings, windowed bool, log *slog.Logger) (*Window, error) {
	w := &Window{picture: newPicture(true, log), log: log, windowed: windowed}
	w.themeCache.request(settings.Theme)
	if err := w.start(settings); err != nil {
		w.Close()
		return nil, err
	}
	w.themeCache.await()
	return w, nil
}

// OpenOrWait is Open for a cabinet that nobody attends. With no monitor, its window draws nothing until one comes.
// The cabinet can run meanwhile, and count its coins.
func OpenOrWait(settings arcade.DisplaySettings, windowed bool, log *slog.Logger) *Window {
	w := &Window{picture: newPicture(true, log), log: log, windowed: windowed}
	w.themeCache.request(settings.Theme)
	if err := w.start(settings); err != nil {
		w.beginWaiting(err)
	}
	w.themeCache.await()
	return w
}

func (w *Window) start(settings arcade.DisplaySettings) error {
	w.display, w.changed = settings, make([]sdl.Rect, 0, 1024)
	w.takeConsole()
	return w.connect()
}

// Close removes the window, and stops SDL's video.
func (w *Window) Close() {
	w.disconnect()
	w.releaseConsole()
}

// VSync reports whether Present is meant to wait for the monitor. Some drivers do not.
func (w *Window) VSync() bool { return w.vsync }

// Faults says how the window falls short of its settings, for the operator. Callers must not change it.
func (w *Window) Faults() []text.Message { return w.faults }

func (w *Window) fallShort(fault text.Message) {
	// A window that is tried on the GPU first meets the same fault twice.
	if !slices.ContainsFunc(w.faults, func(known text.Message) bool { return known.ID == fault.ID }) {
		w.faults = append(w.faults, fault)
		w.log.Warn(fault.String())
	}
}

// HandleEvent notes changes to the window, the monitors and the render device. It ignores other events.
func (w *Window) HandleEvent(event sdl.Event) {
	switch e := event.(type) {
	case *sdl.WindowEvent:
		switch e.Event {
		case sdl.WINDOWEVENT_SIZE_CHANGED:
			w.resized = true
		case sdl.WINDOWEVENT_EXPOSED:
			if w.canvas != nil {
				w.canvas.Spoil()
			}
		}
	case *sdl.DisplayEvent:
		w.lost = w.lost || w.opened.fullscreen
	case *sdl.RenderEvent:
		w.lost = w.lost || e.Type == sdl.RENDER_DEVICE_RESET
		w.dropTextures()
	}
}

// Draw renders a view. If that fails, it tries once more in a new window. After an error it may be called again.
func (w *Window) Draw(v *arcade.View) error {
	w.follow(v.Settings)
	if err := w.tendLink(); err != nil || w.link.supervisor.Waiting() {
		return err
	}
	err := w.tryDraw(v)
	if err != nil && w.window != nil {
		w.log.Warn("opening the display again", "cause", err)
		w.lost = true
		err = w.tryDraw(v)
	}
	return err
}

func (w *Window) tryDraw(v *arcade.View) error {
	if w.lost || w.window == nil || w.opened != w.wanted() {
		if err := w.reopen(); err != nil {
			return err
		}
	}
	if w.resized {
		shown := w.canvas != nil
		if err := w.measure(); err != nil {
			return err
		}
		if shown && w.canvas == nil {
			// Mapping the memory of a new surface is one frame's work. The picture follows in the next.
			return errors.Join(w.renderer.Clear(), w.renderer.Flush())
		}
	}
	changed, err := w.draw(v)
	if len(w.changed) > 0 {
		// The last frame was never presented.
		w.changed = append(w.changed[:0], sdl.Rect{W: int32(w.width), H: int32(w.height)})
		return err
	}
	for _, b := range changed {
		w.changed = append(w.changed, sdl.Rect{X: int32(b.X), Y: int32(b.Y), W: int32(b.W), H: int32(b.H)})
	}
	return err
}

// Present shows what Draw has drawn.
func (w *Window) Present() {
	if w.renderer == nil {
		return
	}
	if w.vsync && len(w.changed) == 0 {
		// A frame with nothing new must wait for the monitor like any other, or the beat is lost.
		w.changed = append(w.changed, sdl.Rect{W: 1, H: 1})
	}
	switch {
	case !w.software:
		w.renderer.Present()
	case len(w.changed) > 0 && w.window.UpdateSurfaceRects(w.changed) != nil:
		w.resized = true
	}
	if w.link.flips != nil {
		w.link.supervisor.Flipped(w.link.flips.await(w.window))
	}
	w.changed = w.changed[:0]
	if w.fullscreenDue {
		w.fullscreenDue = false
		if err := w.window.SetFullscreen(sdl.WINDOW_FULLSCREEN_DESKTOP); err != nil {
			w.fallShort(text.New("display.no_fullscreen", text.Word("cause", err.Error())))
		}
	}
}

func (w *Window) wanted() windowSettings {
	d := &w.display
	return windowSettings{d.Fullscreen && !w.windowed, d.VSync || isKMSDRM(w.driver), d.Monitor, d.Backend}
}

func (w *Window) dropWindow() {
	w.dropRenderer()
	if w.window != nil {
		_ = w.window.Destroy() // It fails only for a window that is already gone.
	}
	w.window, w.changed = nil, w.changed[:0]
}

// reopen makes a window, on the GPU if there is a real one.
func (w *Window) reopen() error {
	w.dropWindow()
	w.opened, w.lost, w.faults = w.wanted(), false, nil
	backend := w.opened.backend
	if backend == arcade.GPUBackend || backend == arcade.AutoBackend && !invisible(w.driver) && mayHaveGPU() {
		err := w.openOnGPU()
		if err == nil && (backend == arcade.GPUBackend || !emulated(w.rendererName)) {
			return nil
		}
		if err != nil {
			w.fallShort(text.New("display.no_gpu", text.Word("cause", err.Error())))
		}
		w.dropWindow()
	}
	w.software, w.vsync, w.rendererName = true, isKMSDRM(w.driver), "software"
	if err := w.createWindow(); err != nil {
		return err
	}
	return w.measure()
}

func (w *Window) openOnGPU() (err error) {
	if err := w.createWindow(); err != nil {
		return err
	}
	flags := uint32(sdl.RENDERER_ACCELERATED)
	if w.opened.vsync {
		flags |= sdl.RENDERER_PRESENTVSYNC
	}
	if w.renderer, err = sdl.CreateRenderer(w.window, -1, flags); err != nil {
		return fmt.Errorf("create a renderer: %w", err)
	}
	w.software, w.vsync, w.rendererName = false, w.opened.vsync, describe(w.renderer)
	return w.measure()
}

// createWindow makes a fullscreen window at the desktop's size, as only a window manager would resize it.
func (w *Window) createWindow() error {
	monitor := max(w.opened.monitor-1, 0)
	if count, _ := sdl.GetNumVideoDisplays(); monitor >= count {
		w.fallShort(text.New("display.no_such_monitor", text.Digits("number", w.opened.monitor)))
		monitor = 0
	}
	at, err := sdl.GetDisplayBounds(monitor)
	if err != nil {
		return fmt.Errorf("%w (%w): %s", errNoDisplay, err, noDisplayAdvice)
	}
	flags := uint32(sdl.WINDOW_FULLSCREEN_DESKTOP)
	if !w.opened.fullscreen {
		width, height := min(at.W*5/6, 1280), min(at.H*5/6, 720)
		at = sdl.Rect{X: at.X + (at.W-width)/2, Y: at.Y + (at.H-height)/2, W: width, H: height}
		flags = sdl.WINDOW_RESIZABLE
	}
	// On X11, SDL waits 100 ms for a window manager's answer to going fullscreen. The first picture need not.
	if w.fullscreenDue = w.opened.fullscreen && w.driver == "x11"; w.fullscreenDue {
		flags = sdl.WINDOW_BORDERLESS
	}
	if w.hidden {
		flags |= sdl.WINDOW_HIDDEN
	}
	w.window, err = sdl.CreateWindow(windowTitle, at.X, at.Y, at.W, at.H, flags|sdl.WINDOW_ALLOW_HIGHDPI)
	if err != nil {
		return fmt.Errorf("%w (%w): %s", errNoDisplay, err, noDisplayAdvice)
	}
	if !w.opened.fullscreen {
		w.window.SetMinimumSize(glass.TubeLines, glass.TubeLines)
	}
	w.setIcon()
	_, _ = sdl.ShowCursor(sdl.DISABLE) // A driver with no cursor has none to hide.
	sdl.DisableScreenSaver()
	return nil
}

func (w *Window) setIcon() {
	img := themes.Icon(iconSide)
	surface, err := sdl.CreateRGBSurfaceWithFormat(0, iconSide, iconSide, 32, uint32(sdl.PIXELFORMAT_RGBA32))
	if err != nil {
		return
	}
	defer surface.Free()
	copy(surface.Pixels(), img.Pix)
	w.window.SetIcon(surface)
}

// measure reads the size of the output.
func (w *Window) measure() error {
	w.resized, w.changed = false, w.changed[:0]
	if w.software {
		if err := w.followSurface(); err != nil {
			return err
		}
	}
	width, height, err := w.renderer.GetOutputSize()
	w.width, w.height = max(int(width), 1), max(int(height), 1)
	return err
}
