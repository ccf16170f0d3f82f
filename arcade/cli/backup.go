package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"bitfall/arcade/durable"
	"bitfall/arcade/internal/backup"
	"bitfall/arcade/internal/kept"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use: "backup FILE", Short: "Save the books, scores, settings and theme in one file", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.backUp(args[0]) },
	}
}

func (a *app) backUp(path string) error {
	var summary backup.Summary
	write := func(w io.Writer) (err error) {
		summary, err = backup.Write(w, a.source, a.readClock().Now())
		return err
	}
	if err := a.overwrite(path, func(path string) error { return streamTo(path, write) }); err != nil {
		return err
	}
	for _, line := range summary.LeftOut {
		fmt.Fprintln(a.errOut, "bitfall: left out", line)
	}
	if !kept.IsDataFolder(a.source.DataDir) {
		fmt.Fprintf(a.errOut, "bitfall: no cabinet has run on %s, so the books are empty; check --data-dir\n",
			a.source.DataDir)
	}
	fmt.Fprintf(a.errOut, "Wrote %s, from %s and %s.\n", path, a.source.DataDir,
		cmp.Or(summary.Config, "the built-in config"))
	return nil
}

// streamTo replaces a plain file only once the new one is whole. A pipe or a device is written as it is.
func streamTo(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		return durable.Stream(kept.Resolve(path), write)
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
