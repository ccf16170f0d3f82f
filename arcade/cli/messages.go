package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"bitfall/arcade/text"
	"bitfall/config"
)

func (a *app) messagesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "messages LANGUAGE [FILE]", Short: "Write a file to reword a language or add one; never overwrites",
		Args: cobra.RangeArgs(1, 2),
	}
	cmd.Long = cmd.Short + ".\n\nLANGUAGE is a tag such as en, it or pt-BR. " +
		"The file goes beside the config, where the cabinet reads it.\nA FILE of - is the standard output."
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		tag, ok := text.ParseTag(args[0])
		if !ok {
			return usageErrorf("%q is not the tag of a language; use one such as en, it or pt-BR", args[0])
		}
		path, content := a.source.Beside(config.MessageFileName(tag)), config.StarterMessages(tag)
		if len(args) > 1 {
			path = args[1]
		}
		if path == "-" {
			_, err := a.out.Write(content)
			return err
		}
		if err := a.create(path, func(path string) error { return writeNew(path, content) }); err != nil {
			return err
		}
		fmt.Fprintf(a.out, "Wrote %s. Edit it, list %q in cabinet.languages, then run 'bitfall check'.\n", path, tag)
		return nil
	}
	return cmd
}

func writeNew(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already; edit it, or name another file", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
