package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"bitfall/arcade/hub/internal/desk"
	"bitfall/arcade/hub/internal/guard"
	"bitfall/arcade/hub/internal/local"
	"bitfall/arcade/hub/internal/venue"
)

func (a *app) passwordCommand() *cobra.Command {
	return &cobra.Command{
		Use: "password", Short: "Print a link that sets the operator's password once", Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			link, err := local.Ask[venue.PasswordLink](cmd.Context(), a.dir, venue.AskPasswordLink{})
			if err != nil {
				return err
			}
			a.printCertificate(link.Fingerprint)
			a.printPasswordLink(link)
			return nil
		},
	}
}

// printWayIn tells the operator where to log in, or how to set the password if there is none yet.
func (a *app) printWayIn(ctx context.Context, hub *venue.Hub) error {
	set, err := hub.Guard.HasPassword(ctx)
	if err != nil {
		return err
	}
	if !set {
		link, err := hub.NewPasswordLink(ctx)
		if err != nil {
			return err
		}
		a.printPasswordLink(link)
		fmt.Fprintln(a.out)
	}
	a.printCertificate(hub.Certificate.Fingerprint())
	fmt.Fprintf(a.out, "Operator: %s%s\n", guard.Origin(hub.URL()), desk.Home)
	return nil
}

func (a *app) printCertificate(fingerprint string) {
	fmt.Fprintf(a.out, "HTTPS:    the certificate's SHA-256 is %s\n", fingerprint)
}

func (a *app) printPasswordLink(link venue.PasswordLink) {
	fmt.Fprintf(a.out, "Set the operator's password at this link. It works once, within %.0f hours:\n\n  %s\n",
		guard.LinkLife.Hours(), link.URL)
}
