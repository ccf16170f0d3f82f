// Package doctor reports what a machine offers a cabinet, what is wrong with it, and how to mend that.
// It needs no display and changes nothing.
package doctor

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"bitfall/arcade/input"
)

// ErrFaults is wrapped by the error of a report that holds a fault.
var ErrFaults = errors.New("this machine is not ready to run a cabinet")

// Findings is what the caller learned by trying SDL and the config.
type Findings struct {
	Version     string
	Video       Video
	Audio       Audio
	Controllers Controllers
	Config      Config
	// DataDir is the data folder, which need not exist yet.
	DataDir string
	Damage  Damage
	// MissingCharacters are those that the cabinet would show, and no font has.
	MissingCharacters []rune
	// ClockDoubt, unless empty, says why the cabinet does not believe its clock.
	ClockDoubt string
	Venue      Venue
}

// Damage is what is wrong with the data folder's contents, a line each.
type Damage struct {
	// Losses are those that the operator has yet to acknowledge.
	Losses []string
	// Settings says why the cabinet would not take its settings as they stand.
	Settings []string
	// Err is why the books cannot be read.
	Err error
}

// Video is the result of opening the picture.
type Video struct {
	// Driver and Renderer are SDL's names.
	Driver, Renderer string
	Accelerated      bool
	Displays         []Display
	// Monitor is the one that the config asks for, counting from 1.
	Monitor int
	Err     error
	// Warnings name the theme's pictures and settings that cannot be used.
	Warnings []string
}

// Display is one monitor. RefreshRate is in hertz, and 0 if unknown.
type Display struct {
	Name                       string
	Width, Height, RefreshRate int
}

// Audio is the result of opening the sound.
type Audio struct {
	Driver  string
	Devices []string
	Buffer  time.Duration
	Err     error
	// Warnings name the theme's sound files that cannot be used.
	Warnings []string
	// Device is the one that opened. DeviceWarning is empty unless the config chooses another.
	Device, DeviceWarning string
}

// Controllers is the result of looking for joysticks.
type Controllers struct {
	// Joysticks leaves out the keyboard.
	Joysticks []input.DeviceStatus
	Err       error
	// MenuWarning, unless empty, says that no joystick opens the operator menu, and after "; " what to do.
	MenuWarning string
}

// Config is the result of loading the config.
type Config struct {
	// Path is empty for the built-in default.
	Path string
	Err  error
}

// Run examines this machine and writes the report. Its error wraps ErrFaults if anything must be mended.
func Run(out io.Writer, findings Findings) error { return run(out, findings, thisMachine{}) }

func run(out io.Writer, findings Findings, m machine) error {
	report := report{
		{"Picture", slices.Concat(
			examineVideo(findings.Video, m), themeNotes(findings.Video.Warnings), examineFonts(findings.MissingCharacters))},
		{"Sound", append(examineAudio(findings.Audio, m), themeNotes(findings.Audio.Warnings)...)},
		{"Controllers", examineControllers(findings.Controllers)},
		{"Permissions", examinePermissions(findings, m)},
		{"Config", examineConfig(findings.Config)},
		{"Data folder", slices.Concat(
			examineData(findings.DataDir, m), examineDamage(findings.Damage), examineClock(findings.ClockDoubt))},
	}
	if findings.Venue != (Venue{}) {
		report = append(report, section{"Venue", []result{examineVenue(findings.Venue)}})
	}
	if _, err := fmt.Fprintf(out, "Bitfall %s\n%s", findings.Version, report); err != nil {
		return err
	}
	if report.count(faulty) > 0 {
		return fmt.Errorf("%w: apply the fix under each FAULT", ErrFaults)
	}
	return nil
}
