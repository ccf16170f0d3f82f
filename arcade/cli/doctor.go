package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"bitfall/arcade/devices"
	"bitfall/arcade/doctor"
	"bitfall/arcade/internal/link"
	"bitfall/arcade/internal/link/bus"
	"bitfall/arcade/internal/wire"
	"bitfall/arcade/store"
	"bitfall/audio"
	"bitfall/config"
	"bitfall/render"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Report what this machine offers, and what is wrong with it", Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return a.examineMachine() },
	}
}

func (a *app) examineMachine() error {
	c, configErr := config.Load(a.source)
	if configErr != nil {
		var err error
		if c, err = a.builtInConfig(); err != nil {
			return err
		}
	}
	picture, videoErr := render.Probe(c.Settings.Display)
	video := doctor.Video{
		Driver: picture.Driver, Renderer: picture.Renderer, Accelerated: picture.Accelerated,
		Monitor: c.Settings.Display.Monitor, Err: videoErr, Warnings: picture.Warnings,
	}
	for _, monitor := range picture.Displays {
		video.Displays = append(video.Displays, doctor.Display(monitor))
	}
	folders := devices.Options{ConfigDir: filepath.Dir(c.Path), DataDir: a.source.DataDir}
	pads, padErr := devices.Survey(folders, c.Settings.Controls)
	losses, booksErr := store.Damage(a.source.DataDir)
	return doctor.Run(a.out, doctor.Findings{
		Version: a.version, Video: video, Audio: doctor.Audio(audio.Probe(c.Settings)),
		Controllers: doctor.Controllers{Joysticks: pads.Joysticks, Err: padErr, MenuWarning: c.MenuWarning()},
		Config:      doctor.Config{Path: c.Path, Err: configErr}, DataDir: a.source.DataDir,
		Damage:            doctor.Damage{Losses: losses, Settings: c.Damage(), Err: booksErr},
		MissingCharacters: render.MissingCharacters(c.Settings),
		ClockDoubt:        a.clockDoubt(),
		Venue:             a.askHub(),
	})
}

// askHub uses the network only for a cabinet that has joined a venue.
func (a *app) askHub() doctor.Venue {
	saved, err := link.Load(a.source.DataDir)
	if err != nil || saved.Hub == "" {
		return doctor.Venue{Unreadable: err}
	}
	ctx, cancel := context.WithTimeout(context.Background(), bus.AskTimeout)
	defer cancel()
	conn, err := link.Reach(ctx, saved.Membership())
	if err != nil {
		return doctor.Venue{Unreachable: err}
	}
	defer conn.Close()
	directions, err := bus.Ask[wire.Directions](ctx, conn, wire.Locate{Dialed: conn.Address()})
	return doctor.Venue{
		Hub: conn.Address(), Pages: directions.Pages, Removed: wire.Refused(err, wire.NotAdmitted), Unreachable: err,
	}
}
