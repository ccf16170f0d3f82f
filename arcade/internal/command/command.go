// Package command is what the command lines of bitfall and bitfall-hub share.
package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// AddHelp adds cobra's help and completion. Left alone, they answer a word they do not know with success.
func AddHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = namesACommand
		case "completion":
			cmd.Args = namesAShell
			// Cobra checks the arguments only of a command that runs.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func namesACommand(help *cobra.Command, args []string) error {
	found, rest, err := help.Root().Find(args)
	if err == nil && len(rest) > 0 {
		return fmt.Errorf("unknown command %q for %q", rest[0], found.CommandPath())
	}
	return err
}

func namesAShell(completion *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var shells []string
	for _, shell := range completion.Commands() {
		shells = append(shells, shell.Name())
	}
	return fmt.Errorf("there is no completion for %q; choose one of %s", args[0], strings.Join(shells, ", "))
}

// NoArguments is for a command that takes only flags. Cobra's own check would call the word an unknown command.
func NoArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected %q: %s takes only flags", args[0], cmd.CommandPath())
	}
	return nil
}
