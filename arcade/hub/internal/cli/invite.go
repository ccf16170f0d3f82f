package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"bitfall/arcade/hub/internal/joining"
	"bitfall/arcade/hub/internal/local"
)

func (a *app) inviteCommand() *cobra.Command {
	return &cobra.Command{
		Use: "invite", Short: "Print a code that lets one cabinet join", Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return a.invite() },
	}
}

func (a *app) invite() error {
	note, err := local.Read(a.dir)
	if errors.Is(err, fs.ErrNotExist) {
		note, err = a.firstNote()
	}
	if err != nil {
		return err
	}
	if !note.Bus.IsValid() {
		fmt.Fprintf(a.errOut, "bitfall-hub: no hub has run on %s yet; the code is for one with the default --bus\n", a.dir)
	}
	fmt.Fprintf(a.out, "On one cabinet, within %.0f hours, run:\n\n  bitfall join %s\n",
		joining.InvitationLife.Hours(), joining.Invite(note.Key, note.Addresses(), time.Now()))
	return nil
}

// firstNote makes the key that the hub will take up when it first starts.
func (a *app) firstNote() (local.Note, error) {
	unlock, err := local.Lock(a.dir)
	if errors.Is(err, local.ErrInUse) {
		return local.Note{}, errors.New("the hub is still starting; try again in a moment")
	} else if err != nil {
		return local.Note{}, err
	}
	defer unlock()
	note, err := local.Prepare(a.dir)
	if err != nil {
		return note, err
	}
	return note, local.Write(a.dir, note)
}
