package render

// static const char *glString(void *getString, unsigned name) {
//   return ((const char *(*)(unsigned))getString)(name);
// }
import "C"

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"
)

// errNoDisplay means that there is no monitor or desktop to show a picture on. One may yet appear.
var errNoDisplay = errors.New("no display")

const noDisplayAdvice = "switch the monitor on, and run from a desktop (DISPLAY or WAYLAND_DISPLAY set) " +
	"or from the console as a member of the video and render groups; SDL_VIDEODRIVER=dummy runs with no picture"

// startVideo starts SDL's video, and returns its driver. SDL falls back by itself to drivers that show nothing.
func startVideo() (string, error) {
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
	sdl.SetHint("SDL_VIDEO_DOUBLE_BUFFER", "1")
	sdl.SetHint("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
	sdl.SetHint("SDL_RENDER_BATCHING", "1")
	sdl.SetHint("SDL_APP_NAME", windowTitle)
	if err := initVideo(); err != nil {
		return "", fmt.Errorf("%w (%w): %s", errNoDisplay, err, noDisplayAdvice)
	}
	driver, _ := sdl.GetCurrentVideoDriver() // It fails only before video has started.
	if invisible(driver) && !slices.Contains(askedDrivers(), driver) {
		stopVideo()
		return "", fmt.Errorf("%w: %s", errNoDisplay, noDisplayAdvice)
	}
	// Left to itself, SDL sends a window's surface through OpenGL, emulated or not.
	// KMSDRM and Wayland have no other way.
	if driver == "x11" || invisible(driver) {
		sdl.SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0")
	}
	if isKMSDRM(driver) {
		// Without vsync SDL asks for flips in mid-refresh, and has no answer to a card that refuses them.
		// The hint also reaches the renderer that SDL makes for a window's surface.
		sdl.SetHint("SDL_RENDER_VSYNC", "1")
		// SDL's first choice is desktop OpenGL, which can leave the screen black.
		sdl.SetHint("SDL_RENDER_DRIVER", "opengles2")
		sdl.SetHint("SDL_FRAMEBUFFER_ACCELERATION", "opengles2")
	}
	return driver, nil
}

// pauseJoysticks keeps their thread out of SDL until resume. On a console, video shares their list of devices.
func pauseJoysticks() (resume func()) {
	runtime.LockOSThread()
	sdl.LockJoysticks()
	return func() {
		sdl.UnlockJoysticks()
		runtime.UnlockOSThread()
	}
}

func initVideo() error {
	defer pauseJoysticks()()
	return sdl.InitSubSystem(sdl.INIT_VIDEO)
}

func stopVideo() {
	defer pauseJoysticks()()
	sdl.QuitSubSystem(sdl.INIT_VIDEO)
}

// askedDrivers are those that the environment names.
func askedDrivers() []string {
	return strings.FieldsFunc(strings.ToLower(os.Getenv("SDL_VIDEODRIVER")), func(r rune) bool { return r == ',' })
}

// consoleLikely reports whether SDL will draw straight to a graphics card, if it draws at all.
func consoleLikely() bool {
	if asked := askedDrivers(); len(asked) > 0 {
		return isKMSDRM(asked[0])
	}
	return runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == ""
}

func isKMSDRM(driver string) bool { return strings.EqualFold(driver, "kmsdrm") }

func invisible(driver string) bool {
	return driver == "offscreen" || driver == "dummy" || driver == keyboardOnly
}

// mayHaveGPU looks for a graphics device, which is far cheaper than loading an emulated OpenGL to ask its name.
func mayHaveGPU() bool {
	for _, pattern := range []string{"/dev/dri/renderD*", "/dev/nvidia[0-9]*", "/dev/mali*", "/dev/dxg"} {
		if found, _ := filepath.Glob(pattern); len(found) > 0 {
			return true
		}
	}
	return runtime.GOOS != "linux"
}

// describe names a renderer that has just been created, with its graphics chip if it is OpenGL.
func describe(renderer *sdl.Renderer) string {
	info, err := renderer.GetInfo()
	if err != nil {
		return "unknown"
	}
	if !strings.HasPrefix(info.Name, "opengl") {
		return info.Name
	}
	const glRenderer = 0x1F01
	if getString := sdl.GLGetProcAddress("glGetString"); getString != nil {
		return fmt.Sprintf("%s (%s)", info.Name, C.GoString(C.glString(getString, glRenderer)))
	}
	return info.Name
}

// emulated reports whether a renderer's description is that of one which runs on the CPU.
func emulated(description string) bool {
	emulators := []string{"llvmpipe", "softpipe", "swrast", "software", "swiftshader"}
	return slices.ContainsFunc(emulators, func(name string) bool {
		return strings.Contains(strings.ToLower(description), name)
	})
}
