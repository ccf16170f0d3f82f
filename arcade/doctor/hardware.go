package doctor

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"bitfall/arcade/input"
)

const (
	// serviceRuntime exists while bitfall.service runs, and serviceData is its data folder.
	serviceRuntime = "/run/bitfall"
	serviceData    = "/var/lib/bitfall"

	stopService = "To try it, stop the cabinet first: sudo systemctl stop bitfall"
)

func serviceRuns(m machine) bool { return len(glob(m, serviceRuntime)) > 0 }

// onDesktop reports whether a display server, and not Bitfall, opens the keyboard and the graphics card.
func (v Video) onDesktop() bool {
	return v.Err == nil && !strings.EqualFold(v.Driver, "kmsdrm") && !v.invisible()
}

func (v Video) invisible() bool { return v.Driver == "dummy" || v.Driver == "offscreen" }

func examineVideo(video Video, m machine) []result {
	if video.Err != nil {
		if serviceRuns(m) && !monitorMissing(m) {
			return []result{note("The display was not tried, because the service is using it.", stopService)}
		}
		return []result{fault("No picture: "+video.Err.Error(), videoFix(m))}
	}
	processor := "CPU"
	if video.Accelerated {
		processor = "GPU"
	}
	results := []result{ok("Video driver: " + video.Driver), ok("Renderer: " + video.Renderer + ", on the " + processor)}
	if video.invisible() {
		results[0] = note("Video driver: "+video.Driver+", which shows nothing.", "Unset SDL_VIDEODRIVER.")
	}
	for i, display := range video.Displays {
		text := fmt.Sprintf("Display %d: %q, %dx%d", i+1, display.Name, display.Width, display.Height)
		if display.RefreshRate > 0 {
			text += fmt.Sprintf(" at %d Hz", display.RefreshRate)
		}
		results = append(results, ok(text))
	}
	if video.Monitor > len(video.Displays) {
		results = append(results, fault(
			fmt.Sprintf("The config asks for display %d, which is not there.", video.Monitor),
			"Connect it, or change monitor under [display]."))
	}
	return results
}

func videoFix(m machine) string {
	cards := glob(m, "/dev/dri/card*")
	switch {
	case len(cards) == 0:
		return "The kernel has no graphics card in /dev/dri. Run from a desktop, or load the card's driver.\n" +
			"On a Raspberry Pi, put dtoverlay=vc4-kms-v3d in /boot/firmware/config.txt and reboot."
	case monitorMissing(m) && len(sockets(m, "unknown")) > 0:
		name := sockets(m, "unknown")[0]
		return "No monitor is known to be connected: " + name + " cannot tell. If a tube is plugged into it, add\n" +
			"video=" + name + ":e to the kernel's command line (/boot/firmware/cmdline.txt on a Raspberry Pi)."
	case monitorMissing(m):
		return "No monitor is connected. Switch it on, and check its cable."
	case len(denied(m, cards, readWrite)) > 0:
		return "See Permissions, below."
	}
	return "If a desktop is running, run from a terminal on it. If not, close whatever else has the screen,\n" +
		"and run: sudo apt install libegl1 libgles2 libgl1-mesa-dri"
}

// monitorMissing reports whether there are video sockets, and none is sure of a monitor. SDL uses no other.
func monitorMissing(m machine) bool {
	return len(sockets(m, "connected")) == 0 && len(sockets(m, "disconnected"))+len(sockets(m, "unknown")) > 0
}

// sockets names the video sockets that have some status, as the kernel's video= option does.
func sockets(m machine, status string) (names []string) {
	for _, file := range glob(m, "/sys/class/drm/card*-*/status") {
		_, name, _ := strings.Cut(filepath.Base(filepath.Dir(file)), "-")
		found, _ := fs.ReadFile(m.files(), inRoot(file))
		// A Raspberry Pi lists Writeback, a way into memory, as a socket.
		if strings.TrimSpace(string(found)) == status && !strings.HasPrefix(name, "Writeback") {
			names = append(names, name)
		}
	}
	return names
}

func examineAudio(audio Audio, m machine) []result {
	if audio.Err != nil {
		outputs := glob(m, soundOutputs)
		if serviceRuns(m) && len(outputs) > 0 {
			return []result{note("The sound device would not open, probably because the service is using it.", stopService)}
		}
		return []result{fault("No sound: "+audio.Err.Error(), audioFix(m, outputs))}
	}
	driver := fmt.Sprintf("Audio driver: %s, with a buffer of %.1f ms", audio.Driver, audio.Buffer.Seconds()*1000)
	results := []result{ok(driver)}
	if audio.Driver == "dummy" || audio.Driver == "disk" {
		results[0] = note("Audio driver: "+audio.Driver+", which plays nothing.", "Unset SDL_AUDIODRIVER.")
	}
	for _, device := range audio.Devices {
		results = append(results, ok("Audio device: "+device))
	}
	if audio.Device != "" {
		results = append(results, ok("Sound goes to: "+audio.Device))
	}
	switch {
	case audio.Device != "" && serviceRuns(m):
		results = append(results, note("The service may hold a better device, which this could not open.", stopService))
	case audio.DeviceWarning != "":
		results = append(results, note(audio.DeviceWarning,
			"Plug it in, or choose another in the operator menu or as device under [audio]."))
	}
	return results
}

func themeNotes(warnings []string) (notes []result) {
	for _, warning := range warnings {
		notes = append(notes, note(warning, "Mend that part of the theme, or delete it."))
	}
	return notes
}

func audioFix(m machine, outputs []string) string {
	switch {
	case len(outputs) == 0:
		return "The kernel has no sound card in /dev/snd. Plug one in, or load its driver.\n" +
			"On a Raspberry Pi, put dtparam=audio=on in /boot/firmware/config.txt and reboot."
	case len(denied(m, outputs, readWrite)) > 0:
		return "See Permissions, below."
	}
	return "HDMI sound needs the monitor to be on. Every device was tried, so close any program that holds one,\n" +
		"and look for a mistake in /etc/asound.conf."
}

func examineControllers(controllers Controllers) []result {
	if controllers.Err != nil {
		return []result{fault("Cannot look for joysticks: "+controllers.Err.Error(),
			"Reinstall SDL: sudo apt install --reinstall libsdl2-2.0-0")}
	}
	if len(controllers.Joysticks) == 0 {
		return []result{note("No joystick or gamepad. A keyboard, or an encoder that acts as one, is not listed here.",
			"If the panel has a joystick encoder, check its cable, and see Permissions, below.")}
	}
	var results []result
	for _, joystick := range controllers.Joysticks {
		if joystick.Seat == input.NoSeat {
			results = append(results, note("No seat: "+describe(joystick),
				"If it is a keyboard or a mouse, leave it. To play with it, press one of its buttons while a seat is\n"+
					"free, or name it as device under [controls.player1] or [controls.player2]."))
		} else {
			results = append(results, ok(fmt.Sprintf("Player %d: %s", joystick.Seat+1, describe(joystick))))
		}
		if joystick.NoStart {
			results = append(results, note(
				fmt.Sprintf("Player %d's joystick lacks the button that Start is bound to.", joystick.Seat+1),
				"Any button starts a game meanwhile. Run the set-up wizard to choose Start and the coin switch."))
		}
	}
	if cause, fix, found := strings.Cut(controllers.MenuWarning, "; "); found && fix != "" {
		results = append(results, note("In this config, "+cause+".", strings.ToUpper(fix[:1])+fix[1:]+"."))
	}
	return results
}

func describe(joystick input.DeviceStatus) string {
	kind := "joystick"
	if joystick.Gamepad && !joystick.Encoder {
		kind = "gamepad"
	}
	text := fmt.Sprintf("%s %q\nGUID %s", kind, joystick.Name, joystick.GUID)
	if joystick.Port != "" {
		text += ", port " + joystick.Port
	}
	if joystick.Encoder {
		text += "\nSDL's gamepad mapping for it is another product's, so the plain joystick's defaults apply."
	}
	return text
}
