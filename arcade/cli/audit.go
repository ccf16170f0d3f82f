package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"bitfall/arcade"
	"bitfall/arcade/ledger"
	"bitfall/arcade/store"
	"bitfall/config"
)

func (a *app) auditCommand() *cobra.Command {
	var asJSON, asCSV bool
	var id int64
	var out string
	cmd := &cobra.Command{Use: "audit", Short: "Print the books and the scores, or export a replay", Args: noArguments}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, for a spreadsheet")
	cmd.Flags().Int64Var(&id, "replay", 0, "export the replay of the game with this `ID`")
	cmd.Flags().StringVar(&out, "out", "", "write to `FILE` (default: standard output, or game-ID.replay)")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "replay")
	cmd.RunE = func(*cobra.Command, []string) error {
		format := store.Text
		if asJSON {
			format = store.JSON
		} else if asCSV {
			format = store.CSV
		}
		write := func(w io.Writer) error { return a.audit(w, format) }
		if cmd.Flags().Changed("replay") {
			write = func(w io.Writer) error { return store.ExportReplay(w, a.source.DataDir, ledger.ID(id)) }
			out = cmp.Or(out, fmt.Sprintf("game-%d.replay", id))
		}
		if out == "" {
			return write(a.out)
		}
		if err := a.writeFile(out, write); err != nil {
			return err
		}
		fmt.Fprintf(a.errOut, "Wrote %s.\n", out)
		return nil
	}
	return cmd
}

// audit prints the books even if the config is broken.
func (a *app) audit(w io.Writer, format store.Format) error {
	settings, err := config.Running(a.source)
	if err != nil {
		fmt.Fprintln(a.errOut, "bitfall: the config cannot be read, so the audit lacks the cabinet's name, time zone "+
			"and start of day; `bitfall check` says why")
		settings = new(arcade.Settings)
	}
	cabinet, now := auditedCabinet(settings.Cabinet, a.readClock())
	return cabinet.Audit(w, a.source.DataDir, format, now)
}
