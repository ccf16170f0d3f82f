// Package cli is the bitfall-hub command line.
//
// Each command has a file of its name, which holds its flags, its help and its work. The command without a name,
// which runs the hub, is in serve.go. To add a command, write its file and list it in rootCommand.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"bitfall/arcade/host"
	"bitfall/arcade/internal/command"
)

const exitFailure, exitUsage = 1, 2

// app is what every command shares. A command's Context ends on SIGINT or SIGTERM.
type app struct {
	dir, version string
	out, errOut  io.Writer
	log          *slog.Logger
	// simulated is how many simulated cabinets run beside the hub.
	simulated int
}

// usageError is a flag or argument that parsed, but makes no sense.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line, given without the program's name, and returns the exit status.
func Run(args []string, version string) int {
	a := &app{version: host.Version(version), out: os.Stdout, errOut: os.Stderr}
	a.log = slog.New(slog.NewTextHandler(a.errOut, nil))
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	root, parsed := a.rootCommand(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, words []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if cmd == root && err == nil {
			err = noArguments(cmd, words)
		}
		if a.dir == "" && err == nil {
			err = errors.New("--data-dir is empty")
		}
		parsed = err == nil
		return err
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(a.errOut, "bitfall-hub:", err)
	if !parsed {
		fmt.Fprintf(a.errOut, "Usage: %s\nRun '%s --help' for more.\n", cmd.UseLine(), cmd.CommandPath())
	}
	if !parsed || errors.As(err, new(usageError)) {
		return exitUsage
	}
	return exitFailure
}

func (a *app) rootCommand() *cobra.Command {
	root := a.serveCommand()
	root.Version, root.SilenceUsage, root.SilenceErrors = a.version, true, true
	root.PersistentFlags().StringVar(&a.dir, "data-dir", defaultDir(), "keep the venue's stream and database in `DIR`")
	root.AddCommand(
		a.inviteCommand(),
		a.simulateCommand(),
		a.auditCommand(),
		a.passwordCommand(),
	)
	command.AddHelp(root)
	return root
}

func noArguments(cmd *cobra.Command, args []string) error { return command.NoArguments(cmd, args) }

// serviceDir is the packaged service's data folder.
const serviceDir = "/var/lib/bitfall-hub"

// defaultDir lets root, and the service's own user, reach the packaged hub with no flag.
func defaultDir() string {
	if dir, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), ":"); dir != "" {
		return dir
	}
	if _, err := os.ReadDir(serviceDir); err == nil && os.Getenv("XDG_STATE_HOME") == "" {
		return serviceDir
	}
	return filepath.Join(xdg.StateHome, "bitfall-hub")
}
