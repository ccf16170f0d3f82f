// Package cli is the bitfall command line.
//
// Each command has a file of its name, which holds its flags, its help and its work. The command without a name,
// which runs the cabinet, is in cabinet.go. To add a command, write its file and list it in rootCommand.
package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"bitfall/arcade/bot/trial"
	"bitfall/arcade/host"
	"bitfall/arcade/internal/command"
	"bitfall/arcade/showcase"
	"bitfall/arcade/sim"
	"bitfall/arcade/store"
	"bitfall/config"
)

const (
	exitFailure = 1
	exitUsage   = 2
	exitRestart = 75 // EX_TEMPFAIL, which bitfall.service expects
)

// Run carries out a command line, given without the program's name, and returns the exit status.
// defaults is the built-in cabinet.toml, and version may be empty. SDL needs it called from the main goroutine.
func Run(args []string, defaults []byte, version string) int {
	a := &app{source: config.Source{Defaults: defaults}, version: host.Version(version)}
	a.out, a.errOut = os.Stdout, os.Stderr
	a.log = slog.New(slog.NewTextHandler(a.errOut, nil))
	a.stopRelay = func() {}
	defer func() { a.stopRelay() }()
	root, parsed := a.rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, words []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		// Cobra's search for a command passes over an empty word, a dash, and all that follows two dashes.
		if cmd == root && err == nil {
			err = noArguments(cmd, words)
		}
		parsed = err == nil
		// The cabinet does this for itself, to show any fault on its screen.
		if parsed && cmd != root {
			err = a.finishRestore()
		}
		return err
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	if errors.Is(err, errRestart) {
		return exitRestart
	}
	if !errors.As(err, new(reportedError)) {
		fmt.Fprintln(a.errOut, "bitfall:", err)
	}
	if !parsed {
		fmt.Fprintf(a.errOut, "Usage: %s\nRun '%s --help' for more.\n", cmd.UseLine(), cmd.CommandPath())
	}
	if !parsed || isBadRequest(err) {
		return exitUsage
	}
	return exitFailure
}

// isBadRequest tells a fault in the command line or the config from a failure of the work.
func isBadRequest(err error) bool {
	return errors.As(err, new(*config.Error)) || errors.As(err, new(usageError)) ||
		errors.Is(err, sim.ErrScript) || errors.Is(err, trial.ErrGames) || errors.Is(err, showcase.ErrScene) ||
		errors.Is(err, trial.ErrOpponent)
}

// usageError is a flag or argument that parsed, but makes no sense.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// reportedError has been printed already.
type reportedError struct{ error }

func (r reportedError) Unwrap() error { return r.error }

// app is what every command shares.
type app struct {
	source      config.Source
	version     string
	out, errOut io.Writer
	log         *slog.Logger
	// stopRelay is set by a command that runs frames, which no reader of its log may hold up.
	stopRelay func()
}

func (a *app) rootCommand() *cobra.Command {
	root := a.cabinetCommand()
	root.Version, root.SilenceUsage, root.SilenceErrors = a.version, true, true
	flags := root.PersistentFlags()
	flags.StringVar(&a.source.File, "config", "",
		"read settings from `FILE` (default: ./cabinet.toml, the user's, /etc/bitfall's, the built-in)")
	flags.StringVar(&a.source.DataDir, "data-dir", store.DefaultDir(), "keep credits, scores and menu settings in `DIR`")
	root.AddCommand(
		a.auditCommand(),
		a.backupCommand(),
		a.botCommand(),
		a.checkCommand(),
		a.curveCommand(),
		a.doctorCommand(),
		a.initCommand(),
		a.joinCommand(),
		a.leaveCommand(),
		a.messagesCommand(),
		a.perftCommand(),
		a.replayCommand(),
		a.restoreCommand(),
		a.schemaCommand(),
		a.screenshotCommand(),
		a.simCommand(),
		a.themeCommand(),
	)
	command.AddHelp(root)
	return root
}

// withConfig loads the config, and hands it to a command's work.
func (a *app) withConfig(work func(c *config.Config, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		c, err := config.Load(a.source)
		if err != nil {
			return err
		}
		return work(c, args)
	}
}

// builtInConfig stands in where the operator's config cannot be read.
func (a *app) builtInConfig() (*config.Config, error) {
	return config.Parse(a.source.Defaults, nil, "")
}

func noArguments(cmd *cobra.Command, args []string) error { return command.NoArguments(cmd, args) }
