// Command generate renders the built-in effects and music into the current folder. It needs sox.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"bitfall/arcade"
	"bitfall/assets/sounds/internal/score"
	"bitfall/assets/sounds/internal/synth"
)

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate() error {
	for sound := range arcade.Sounds {
		// Effects stay uncompressed, since a lossy codec smears an attack.
		path := filepath.Join("effects", sound.String()+".wav")
		if err := os.WriteFile(path, synth.WAV(score.Effect(sound)), 0o644); err != nil {
			return err
		}
	}
	for tune := arcade.TuneTitle; tune < arcade.AllTunes; tune++ {
		sides := score.Tune(tune)
		if err := writeMusic(tune.String(), sides[:]...); err != nil {
			return err
		}
	}
	for tune := arcade.TuneGame1; tune < arcade.AllTunes; tune++ {
		if err := writeMusic(tune.String()+"-urgent", score.UrgentLayer(tune)); err != nil {
			return err
		}
	}
	return writeMusic("heartbeat", score.Heartbeat())
}

func writeMusic(name string, channels ...synth.Signal) error {
	// About 64 kbit/s, which keeps 17 minutes of music within 9 MB of the program.
	const quality = "0"
	// With -R the same sound gives the same bytes, so an unchanged tune is an unchanged file.
	sox := exec.Command("sox", "-R", "-t", "wav", "-", "-C", quality, "--comment", "",
		filepath.Join("music", name+".ogg"))
	sox.Stdin, sox.Stderr = bytes.NewReader(synth.WAV(channels...)), os.Stderr
	if err := sox.Run(); err != nil {
		return fmt.Errorf("encode %s with sox, which must be installed: %w", name, err)
	}
	return nil
}
