package cli

import (
	"github.com/spf13/cobra"

	"bitfall/config"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print a JSON Schema of the config, for editors", Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return config.WriteSchema(a.out, a.source.Defaults) },
	}
}
